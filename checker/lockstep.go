package checker

import (
	"slices"

	"github.com/everyway-go/everyway/internal/intern"
	"github.com/everyway-go/everyway/model"
)

// lockstep searches the executions that ideal time counts: every message takes
// one tick, impulses come at tick 0, and simultaneous arrivals in any order.
// Entities cannot affect each other within a tick, so it works out each one's
// turns alone, and merges those that cannot matter before combining them.
type lockstep struct {
	*search
	drains map[*cell][]turn
	byCell [][]turn
	// A moment is a tick, the ticks of the last change of status and the last
	// delivery, and each entity's cell.
	moments  intern.Lists
	folded   []profile // by moment id-1
	stack    []tick
	path     trail
	maxTicks int
}

// A turn is what one entity can do in one tick.
type turn struct {
	rest               *cell
	sends              []letter
	posts              []post
	unheard            []post // to entities that will ignore them
	weight             weight
	changed, delivered bool
	moves              *chain
}

type chain struct {
	move *move
	next *chain
}

// A tick is the turns open to each entity at one moment, and one choice of them.
type tick struct {
	moment  []int32
	turns   [][]turn
	picks   []int
	several []int // the entities with more than one turn
	next    []int32
	vector  []*cell
}

const momentHeader = 3

// maxOptional is the most optional initiators whose subsets are enumerated.
const maxOptional = 22

func runLockstep(s *search) {
	if s.in.Optional && len(s.in.Initiators) > maxOptional {
		panic(halt{limit: "there are too many sets of initiators to prove the bounds on ideal time: name the initiators"})
	}
	l := &lockstep{search: s, maxTicks: min(maxDepth, s.judge.sendCap()), drains: map[*cell][]turn{}}
	l.path, l.moments.Reserve = l.trail, s.reserve
	root := make([]int32, momentHeader)
	for _, c := range s.initial() {
		root = append(root, c.id)
	}
	s.costs = l.visit(root, 0)
	s.witness = l.witnessOf
}

// turnsOf follows the book's precedence: the impulse, the alarm, then messages.
func (l *lockstep) turnsOf(c *cell) []turn {
	if int(c.id) < len(l.byCell) && l.byCell[c.id] != nil {
		return l.byCell[c.id]
	}
	var turns []turn
	if l.locals[c.local].Alarm() {
		turns = l.then(nil, c, func(m *move) bool { return m.event == alarm })
	} else {
		turns = slices.Clone(l.drain(c))
	}
	for i := range turns {
		turns[i].posts = l.posts(c.node, turns[i].sends)
	}
	l.byCell = append(l.byCell, make([][]turn, len(l.cells.all)+1-len(l.byCell))...)
	l.byCell[c.id] = turns
	return turns
}

// drain takes the impulse, and then messages until none can be delivered.
func (l *lockstep) drain(c *cell) (turns []turn) {
	if turns, ok := l.drains[c]; ok {
		return turns
	}
	l.learn(c)
	switch first := slices.IndexFunc(c.moves, func(m move) bool { return m.event > alarm }); {
	case l.live(c):
		if l.in.Optional {
			turns = slices.Clone(l.drain(l.mute(c)))
		}
		turns = l.then(turns, c, func(m *move) bool { return m.event == impulse })
	case first < 0:
		turns = []turn{{rest: c}}
	case !slices.ContainsFunc(c.inbox, func(event int32) bool { return !l.idle(c.local, event) }):
		turns = l.then(nil, c, func(m *move) bool { return m == &c.moves[first] })
	default:
		turns = l.then(nil, c, func(m *move) bool { return m.event > alarm })
	}
	l.drains[c] = turns
	return turns
}

// then adds the turns that start with a wanted move and go on to drain.
func (l *lockstep) then(turns []turn, c *cell, wanted func(*move) bool) []turn {
	l.learn(c)
	for i := range c.moves {
		m := &c.moves[i]
		if !wanted(m) {
			continue
		}
		if m.outcome.fault != nil {
			panic(halt{limit: m.outcome.fault.Error()})
		}
		for _, t := range l.drain(m.rest) {
			l.spend(4 + len(turns)/4)
			if len(m.outcome.sends) > 0 {
				t.sends = slices.Concat(m.outcome.sends, t.sends)
				slices.SortStableFunc(t.sends, l.order)
			}
			t.weight, t.moves = l.sum(m.weight, t.weight), &chain{m, t.moves}
			t.changed = t.changed || statusChanged(l.observed[c.sight], l.observed[m.rest.sight])
			t.delivered = t.delivered || m.event > alarm
			if !slices.ContainsFunc(turns, func(old turn) bool { return old.like(&t) && slices.Equal(old.sends, t.sends) }) {
				turns = append(turns, t)
			}
		}
	}
	return turns
}

func (t *turn) like(u *turn) bool {
	return t.rest == u.rest && t.weight == u.weight && t.changed == u.changed && t.delivered == u.delivered
}

// open prepares the tick of a moment, and reports whether anything happens in it.
func (l *lockstep) open(t *tick, moment []int32) (busy bool) {
	n := len(moment) - momentHeader
	if t.turns == nil {
		*t = tick{turns: make([][]turn, n), picks: make([]int, n), next: make([]int32, len(moment)), vector: make([]*cell, n)}
	}
	t.moment, t.several = moment, t.several[:0]
	for x, id := range moment[momentHeader:] {
		c := l.cells.all[id-1]
		turns := l.turnsOf(c)
		t.vector[x], t.turns[x], t.picks[x], busy = c, turns, 0, busy || len(turns) > 1 || turns[0].moves != nil
		if len(turns) > 1 {
			t.several = append(t.several, x)
		}
	}
	if len(t.several) > 0 {
		l.deafen(t)
	}
	return busy
}

// deafen sets aside the messages to entities that will ignore all that they get
// in the next tick, whatever happens in this one, and merges the turns that
// then look alike.
func (l *lockstep) deafen(t *tick) {
	hears := make([]bool, len(t.turns))
	for _, turns := range t.turns {
		for i := range turns {
			for _, p := range turns[i].posts {
				l.spend(len(t.turns[p.to]))
				hears[p.to] = hears[p.to] || slices.ContainsFunc(t.turns[p.to], func(u turn) bool {
					return len(u.rest.inbox) > 0 || l.locals[u.rest.local].Alarm() ||
						slices.ContainsFunc(l.bundle(p), func(event int32) bool { return !l.idle(u.rest.local, event) })
				})
			}
		}
	}
	deaf := func(p post) bool { return !hears[p.to] }
	t.several = t.several[:0]
	for x, turns := range t.turns {
		if slices.ContainsFunc(turns, func(u turn) bool { return slices.ContainsFunc(u.posts, deaf) }) {
			t.turns[x] = nil
			for _, u := range turns {
				u.unheard = slices.DeleteFunc(slices.Clone(u.posts), func(p post) bool { return !deaf(p) })
				u.posts = slices.DeleteFunc(slices.Clone(u.posts), deaf)
				if !slices.ContainsFunc(t.turns[x], func(old turn) bool {
					return old.like(&u) && slices.Equal(old.posts, u.posts) && (len(old.unheard) > 0) == (len(u.unheard) > 0)
				}) {
					t.turns[x] = append(t.turns[x], u)
				}
			}
		}
		if len(t.turns[x]) > 1 {
			t.several = append(t.several, x)
		}
	}
}

// advance moves to the next choice of turns, and reports whether there is one.
func (t *tick) advance() bool {
	for _, x := range t.several {
		if t.picks[x]++; t.picks[x] < len(t.turns[x]) {
			return true
		}
		t.picks[x] = 0
	}
	return false
}

// play fills t.next with the moment after the chosen turns, and gives their weight.
func (l *lockstep) play(t *tick) (w weight) {
	now := t.moment[0]
	changed, delivered := t.moment[1], t.moment[2]
	for x, turns := range t.turns {
		u := &turns[t.picks[x]]
		if t.vector[x] = u.rest; u.moves != nil {
			w, changed = l.sum(w, u.weight), max(changed, now*bit(u.changed))
			delivered = max(delivered, now*bit(u.delivered), (now+1)*bit(len(u.unheard) > 0))
		}
	}
	for x, turns := range t.turns {
		for _, p := range turns[t.picks[x]].posts {
			t.vector[p.to] = l.receive(t.vector[p.to], p.bundle)
		}
	}
	t.next[0], t.next[1], t.next[2] = now+1, changed, delivered
	for x, c := range t.vector {
		t.next[momentHeader+x] = c.id
	}
	l.spend(4 + len(t.turns)/2)
	return w
}

func (l *lockstep) visit(moment []int32, depth int) (costs profile) {
	id, added := l.moments.Add(moment...)
	if !added {
		return l.folded[id-1]
	}
	if depth > l.maxTicks {
		panic(halt{limit: depthLimit})
	}
	l.folded = append(intern.Grow(l.reserve, l.folded, 1), 0)
	if depth == cap(l.stack) {
		l.stack = append(l.stack, tick{})
	}
	l.stack = l.stack[:depth+1]
	if t := &l.stack[depth]; !l.open(t, moment) {
		l.stack = l.stack[:depth]
		costs = l.end(t)
	} else {
		for more := true; more; more = l.stack[depth].advance() {
			w := l.play(&l.stack[depth])
			costs = l.merge(costs, l.shift(l.visit(l.stack[depth].next, depth+1), w))
		}
		l.stack = l.stack[:depth]
	}
	l.folded[id-1] = costs
	return costs
}

// end is the profile of a moment at which nothing happens.
func (l *lockstep) end(t *tick) profile {
	tally := make([]int, len(l.slots))
	for i, s := range l.slots {
		tally[i] = int(t.moment[1]*bit(s.kind == timeSlot) + t.moment[2]*bit(s.kind == lastDeliverySlot))
	}
	return l.shift(l.rest(t.vector, l.path), l.weigh(tally))
}

// eventsOf appends the chosen turns, and then the deliveries that were set aside.
func (l *lockstep) eventsOf(events []model.Event, t *tick) []model.Event {
	for x, turns := range t.turns {
		for c := turns[t.picks[x]].moves; c != nil; c = c.next {
			events = append(events, l.event(x, c.move.event, c.move.outcome))
		}
	}
	for x, turns := range t.turns {
		for _, p := range turns[t.picks[x]].unheard {
			for _, event := range l.bundle(p) {
				events = append(events, l.event(int(p.to), event, nil))
			}
		}
	}
	return events
}

func (l *lockstep) trail() (events []model.Event) {
	for i := range l.stack {
		events = l.eventsOf(events, &l.stack[i])
	}
	return events
}

func (l *lockstep) witnessOf(want goal) (trace model.Trace) {
	var t tick
	for _, h := range l.route(&l.meter, 1, want, func(id int32) (end profile, ways []way) {
		if !l.open(&t, l.moments.Get(id)) {
			return l.end(&t), nil
		}
		for more := true; more; more = t.advance() {
			w := l.play(&t)
			to := l.moments.ID(t.next...)
			ways = append(ways, way{to, w, l.folded[to-1], len(ways)})
		}
		return 0, ways
	}) {
		l.open(&t, l.moments.Get(h.from))
		for range h.label {
			t.advance()
		}
		trace.Events = l.eventsOf(trace.Events, &t)
	}
	return trace
}
