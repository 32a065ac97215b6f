package checker

import "slices"

// notes are what the search remembers about a cell.
type notes struct {
	known    bool
	noGroup  bool
	noDefer  bool
	hopefuls []hopeful
}

// A hopeful is an event that may be persistent alone, as far as its cell shows.
type hopeful struct {
	first int32 // of its moves
	id    int32
	row   int32 // the walker's
}

// choose explores a persistent set of the current configuration: the first of
// these that can be justified.
//
//  1. One delivery or alarm.
//  2. One impulse, alone or with the executions that never take it.
//  3. All events of one entity.
//  4. Every event.
//
// The notes on what has failed before only steer the order of trying.
func (r *reduced) choose(v *visit) {
	var busy bool
	var undecided *cell
	for x := r.nextActive(0); x >= 0; x = r.nextActive(x + 1) {
		c := r.vector[x]
		if busy = busy || c.traits&obliged != 0; c.moves[0].event == impulse && !r.notesOn(c).noDefer &&
			(undecided == nil || len(undecided.inbox) <= max(len(c.inbox), 1)) {
			undecided = c // the last one, unless messages pile up behind another
		}
		for _, h := range r.notesOn(c).hopefuls {
			if !r.walker.rows[h.row].lost && c.moves[h.first].event != impulse && r.alone(v, c, h) {
				return
			}
		}
	}
	if !busy {
		clear(v.out)
		if r.hasCounts {
			r.sights = sightsOf(r.sights, r.vector)
			r.crowd(r.sights, r.path)
		}
		r.link(v, arc{move: endingArc, below: subtree{costs: r.rest(r.vector, r.path)}}, 0)
	}
	if undecided != nil && r.nowOrNever(v, undecided) {
		return
	}
	for x := r.nextActive(0); x >= 0; x = r.nextActive(x + 1) {
		if c := r.vector[x]; !r.notesOn(c).noGroup && r.together(v, c) {
			return
		}
	}
	for x := r.nextActive(0); x >= 0; x = r.nextActive(x + 1) {
		c := r.vector[x]
		for i := range int32(len(c.moves)) {
			r.explore(v, c, i)
		}
		if slices.ContainsFunc(r.notesOn(c).hopefuls, func(h hopeful) bool { return r.alone(v, c, h) }) || r.together(v, c) {
			return
		}
	}
}

func (r *reduced) notesOn(c *cell) *notes {
	if int(c.id) >= len(r.notes) || !r.notes[c.id].known {
		r.study(c)
	}
	return &r.notes[c.id]
}

// study also shows the walker the strides of the cell's moves, from which
// beliefs are formed.
func (r *reduced) study(c *cell) {
	n := notes{known: true}
	for i, m := range c.moves {
		row, _ := r.row(r.place(c.node, c.local), m.event)
		if (i == 0 || c.moves[i-1].event != m.event) && (m.event != impulse || !r.in.Optional) &&
			(alike(c, m.outcome) || r.justified(c, aim{event: m.event}, 0)) {
			n.hopefuls, r.hopefuls = append(n.hopefuls, hopeful{int32(i), r.hopefuls, row}), r.hopefuls+1
		}
	}
	r.notes = append(r.notes, make([]notes, len(r.cells.all)+1-len(r.notes))...)
	r.notes[c.id] = n
}

// alone explores one obligatory event, and reports whether that is enough.
func (r *reduced) alone(v *visit, c *cell, h hopeful) bool {
	event, ahead := c.moves[h.first].event, r.explore(v, c, h.first)
	commutes, known := r.verdicts.Get(h.id, ahead)
	if !known {
		commutes = r.verdicts.Put(h.id, ahead, bit(r.justified(c, aim{event: event}, ahead)))
	}
	if commutes == 1 || r.oneShot(c, event, ahead, v.out) {
		return true
	}
	r.walker.rows[h.row].lost = true
	return false
}

// nowOrNever explores an impulse and, unless that alone is enough, the
// executions that never take it. Together they are enough if no execution gains
// by taking it later.
func (r *reduced) nowOrNever(v *visit, c *cell) bool {
	if hopefuls := r.notesOn(c).hopefuls; len(hopefuls) > 0 && hopefuls[0].first == 0 && r.alone(v, c, hopefuls[0]) {
		return true
	}
	r.explore(v, c, 0)
	ok := r.justified(c, aim{event: impulse, untilLapse: true}, r.descend(v, c, mutingArc))
	r.notesOn(c).noDefer = !ok
	return ok
}

// together explores the events of one entity, and reports whether that is enough.
func (r *reduced) together(v *visit, c *cell) bool {
	if c.moves[0].event == impulse || c.moves[0].event == c.moves[len(c.moves)-1].event {
		return false
	}
	for i, m := range c.moves {
		if !r.justified(c, aim{event: m.event, group: c}, r.explore(v, c, int32(i))) {
			r.notesOn(c).noGroup = true
			return false
		}
	}
	return true
}
