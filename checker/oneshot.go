package checker

import (
	"slices"

	"github.com/everyway-go/everyway/internal/intern"
)

// The one-shot rule settles flooding, where no two events commute. It lets one
// event of an entity stand for all its rivals if each leaves the entity in the
// same inert state at the same cost, and their sends differ only in messages to
// neighbours that are inert by then.
//
// Whether a state is inert, and whether a message shows that its sender is, are
// beliefs. They are formed from the strides seen so far, and checked again when
// the search ends. If one is wrong, the search starts again without it.
type beliefs struct {
	*walker
	recorded  int // the rows whose sends have been read
	letterIDs intern.Memo
	senders   [][]place // by letter: where sending it leaves the sender
	alphabets [][]int32 // by node: every event that some stride sends it
	held      map[belief]bool
	asked     []belief
}

// A belief is that a place is inert or, for a farewell, that every stride which
// sends a letter (a node and a delivery) leaves its sender inert.
type belief struct {
	farewell bool
	id       int32
}

func (b *beliefs) letter(node, event int32) int32 {
	if id, ok := b.letterIDs.Get(node, event); ok {
		return id
	}
	b.senders, b.alphabets[node] = append(b.senders, nil), append(b.alphabets[node], event)
	return b.letterIDs.Put(node, event, int32(len(b.senders)-1))
}

func (b *beliefs) record() {
	for ; b.recorded < len(b.rows); b.recorded++ {
		r := b.rows[b.recorded]
		for _, s := range r.strides {
			for _, send := range s.outcome.sends {
				id := b.letter(b.arrival(b.places[r.place].node, send))
				if !slices.Contains(b.senders[id], s.next) {
					b.senders[id] = append(b.senders[id], s.next)
				}
			}
		}
	}
}

func (b *beliefs) holds(claim belief) bool {
	if claim.farewell {
		return !slices.ContainsFunc(b.senders[claim.id], func(at place) bool { return !b.believe(belief{id: at}) })
	}
	p := b.places[claim.id]
	b.work += int64(len(b.alphabets[p.node]))
	return !b.locals[p.local].Impulse() && !b.locals[p.local].Alarm() &&
		!slices.ContainsFunc(b.alphabets[p.node], func(event int32) bool { return !b.idle(p.local, event) })
}

func (b *beliefs) believe(claim belief) bool {
	held, known := b.held[claim]
	if !known {
		b.record()
		held = b.holds(claim)
		b.held[claim], b.asked = held, append(b.asked, claim)
	}
	return held
}

// confirm checks every belief against all strides, and drops those that fail.
func (b *beliefs) confirm() bool {
	confirmed := true
	for i := 0; i < len(b.asked); i++ {
		if b.record(); b.held[b.asked[i]] && !b.holds(b.asked[i]) {
			b.held[b.asked[i]], confirmed = false, false
		}
	}
	return confirmed
}

// alike reports whether an outcome could stand for all moves of its cell, as
// far as the cell alone shows.
func alike(c *cell, o *outcome) bool {
	return !slices.ContainsFunc(c.moves, func(m move) bool { return m.outcome.next != o.next || m.weight != o.weights[0] })
}

// oneShot applies the rule to an event of a cell, given what can be sent to the
// entity after it. If the rule holds, it adds to out what the rivals would send.
func (b *beliefs) oneShot(c *cell, event int32, ahead future, out []future) bool {
	at := b.place(c.node, c.local)
	_, mine := b.row(at, event)
	if len(mine) != 1 || !mine[0].clean || !b.believe(belief{id: mine[0].next}) {
		return false
	}
	rivals := make([]int32, 0, 16)
	if b.live(c) {
		rivals = append(rivals, impulse)
	}
	if b.locals[c.local].Alarm() {
		rivals = append(rivals, alarm)
	}
	for ports := b.futures.lists.Get(b.futures.prependAll(c.inbox, ahead)); len(ports) > 0; ports = ports[2:] {
		for heads := b.futures.heads(ports[1]); len(heads) > 0; heads = heads[2:] {
			rivals = append(rivals, heads[0])
		}
	}
	for _, rival := range rivals {
		_, strides := b.row(at, rival)
		for _, s := range strides {
			if !s.clean || s.next != mine[0].next || s.outcome.weights[0] != mine[0].outcome.weights[0] ||
				!b.sameLive(c.node, [2]int32{event, rival}, mine[0].outcome.sends, s.outcome.sends) {
				return false
			}
		}
	}
	for _, rival := range rivals {
		_, strides := b.row(at, rival)
		for _, s := range strides {
			for _, p := range b.posts(c.node, s.outcome.sends) {
				out[p.to] = b.futures.union(out[p.to], b.futures.prependAll(b.bundle(p), 0))
			}
		}
	}
	return true
}

// sameLive compares two lists of sends, apart from the ports on which either of
// two events is a farewell.
func (b *beliefs) sameLive(node int32, events [2]int32, mine, theirs []letter) bool {
	dead := [2]int32{-1, -1}
	for i, event := range events {
		if b.record(); event > alarm && b.believe(belief{true, b.letter(node, event)}) {
			dead[i] = b.events[event].port
		}
	}
	live := func(buffer int, sends []letter) []letter {
		b.sent[buffer] = slices.DeleteFunc(append(b.sent[buffer][:0], sends...), func(s letter) bool { return s.port == dead[0] || s.port == dead[1] })
		return b.sent[buffer]
	}
	b.work += int64(len(mine))
	return slices.Equal(live(0, mine), live(1, theirs))
}
