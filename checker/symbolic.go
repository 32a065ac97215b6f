package checker

import (
	"cmp"
	"slices"

	"github.com/everyway-go/everyway/internal/intern"
	"github.com/everyway-go/everyway/model"
)

// symbolic holds the reachable configurations as a decision diagram, and builds
// it by saturation (Ciardo, Lüttgen and Siminiceanu).
//
// Each entity has a level, whose values are stations. Each direction of a link
// has one, whose values are queues, just below the lower of its two ends. So an
// event is decided at its entity's level, and changes only queues below.
type symbolic struct {
	*search
	diagram
	levels     []level
	levelOf    []int32 // by node
	queueLevel []int32 // by the arc that messages arrive on
	lastInput  []int32 // by node: its lowest incoming level

	stationIDs intern.Lists
	stations   []station
	queues     intern.Lists  // of events
	edits      intern.Chains // a queue and an op's code
	opIDs      intern.Lists
	ops        []op
	firingIDs  intern.Chains
	firings    []firing // those of one station and event are adjacent
	fired      intern.Chains
	heads      intern.Chains
	eventSets  intern.Lists
	setUnions  intern.Chains

	suspects []int32 // firings that fault or break a local invariant
	freezeAt int64   // the work at which saturation stops, once there is a suspect
	frozen   bool
	root     node
}

// A level belongs to an entity or, if port is not negative, to the link that
// arrives on that port of it.
type level struct{ node, port int32 }

// A station is an entity's state with the tally of its own steps. The tally
// counts every step that uses up no message, so a finite diagram also proves
// that every execution ends.
type station struct {
	local    int32
	weight   weight
	activity int32
	slot     int32 // where it is on the stack, while its level is being saturated
	dirty    bool
}

// An op pushes or pops one message at a level, and is followed by the op rest.
// Its code is twice the event, plus one for a pop. Op 0 does nothing.
type op struct{ level, code, rest int32 }

// A firing is one outcome of an event at a station.
type firing struct {
	from, to int32 // stations; to is -1 after a fault
	ops      int32
	last     bool
	node     int32
	event    int32
	outcome  *outcome
}

func runSymbolic(s *search, order []int) {
	if s.hasGlobal {
		panic(halt{})
	}
	if s.in.Nodes()+s.in.Arcs() > maxDepth {
		panic(halt{limit: depthLimit})
	}
	y := &symbolic{search: s, ops: make([]op, 1), stations: make([]station, 1)}
	y.init(&s.meter)
	y.fired.Reserve, y.heads.Reserve = s.reserve, s.reserve
	y.layOut(order)
	y.root = leaf
	for i, value := range slices.Backward(y.start()) {
		y.stack = append(y.stack, value, y.root)
		y.root = y.saturate(int32(i), 0)
	}
	y.conclude()
}

func (y *symbolic) layOut(order []int) {
	g := y.in.Network
	y.levelOf, y.lastInput, y.queueLevel = slices.Repeat([]int32{-1}, len(order)), make([]int32, len(order)), make([]int32, g.Arcs())
	add := func(x int, p model.Port) {
		if g.Receives(x, p) {
			y.queueLevel[g.Arc(x, p)], y.lastInput[x] = int32(len(y.levels)), int32(len(y.levels))
			y.levels = append(y.levels, level{int32(x), int32(p)})
		}
	}
	for _, x := range order {
		y.levelOf[x], y.levels = int32(len(y.levels)), append(y.levels, level{int32(x), -1})
		for p := range model.Port(g.Degree(x)) {
			if other, back := g.Peer(x, p); other == x {
				add(x, p)
			} else if y.levelOf[other] >= 0 {
				add(other, back)
				add(x, p)
			}
		}
	}
}

// start is the vector of the initial configuration.
func (y *symbolic) start() []int32 {
	vector := make([]int32, len(y.levels))
	for x, level := range y.levelOf {
		vector[level] = y.station(int32(x), y.starts[x], 0, 0)
	}
	return vector
}

func (y *symbolic) station(node, local int32, w weight, activity int32) int32 {
	id, added := y.stationIDs.Add(node, local, w, activity)
	if added {
		y.stations = append(y.stations, station{local: local, weight: w, activity: activity})
	}
	return id
}

// opsOf lists what an outcome does to the queues, from the top down.
func (y *symbolic) opsOf(node, event int32, o *outcome) []op {
	ops := make([]op, 0, 8)
	if event > alarm {
		ops = append(ops, op{level: y.queueLevel[y.in.Arc(int(node), model.Port(y.events[event].port))], code: 2*event + 1})
	}
	for _, send := range o.sends {
		to, arrival := y.arrival(node, send)
		ops = append(ops, op{level: y.queueLevel[y.in.Arc(int(to), model.Port(y.events[arrival].port))], code: 2 * arrival})
	}
	slices.SortStableFunc(ops, func(a, b op) int { return cmp.Compare(a.level, b.level) })
	return ops
}

// firing gives the first firing of an event that can really happen at a station.
func (y *symbolic) firing(node, from, event int32) int32 {
	if id, ok := y.firingIDs.Get(from, event); ok {
		return id
	}
	st, first := y.stations[from], int32(len(y.firings))
	outcomes := y.outcomes(st.local, event)
	for i := range outcomes {
		o := &outcomes[i]
		f := firing{from: from, to: -1, last: i == len(outcomes)-1, node: node, event: event, outcome: o}
		if o.fault != nil || y.broken(node, st.local, o) != 0 {
			if y.suspects = append(y.suspects, int32(len(y.firings))); y.freezeAt == 0 {
				y.freezeAt = y.work + afterViolation
			}
			y.frozen = y.frozen || o.fault != nil
		}
		if o.fault == nil {
			activity := st.activity + int32(len(o.sends)) + o.free
			if int(activity) > 32+2*y.longest {
				if y.frozen = true; y.suspects == nil {
					panic(halt{})
				}
			}
			f.to = y.station(node, o.next, y.sum(st.weight, o.weights[0]), activity)
			for _, next := range slices.Backward(y.opsOf(node, event, o)) {
				next.rest = f.ops
				var added bool
				if f.ops, added = y.opIDs.Add(next.level, next.code, next.rest); added {
					y.ops = append(y.ops, next)
				}
			}
		}
		y.work += 8
		y.firings = append(y.firings, f)
	}
	return y.firingIDs.Put(from, event, first)
}

// edit applies an op's code to a queue. It is -1 if there is nothing to pop.
func (y *symbolic) edit(queue, code int32) int32 {
	if edited, ok := y.edits.Get(queue, code); ok {
		return edited
	}
	events, event := append(make([]int32, 0, 16), y.queues.Get(queue)...), code/2
	y.work += int64(2 + len(events)/4)
	switch i := slices.Index(events, event); {
	case code%2 == 0:
		if events = append(events, event); !y.in.FIFO {
			slices.Sort(events)
		}
	case i < 0 || i > 0 && y.in.FIFO:
		return y.edits.Put(queue, code, -1)
	default:
		events = slices.Delete(events, i, i+1)
	}
	return y.edits.Put(queue, code, y.queues.ID(events...))
}

// fire applies ops to a saturated node, and saturates each node that it builds.
func (y *symbolic) fire(level int32, at node, ops int32) node {
	if ops == 0 {
		return at
	}
	if result, ok := y.fired.Get(at, ops); ok {
		return result
	}
	base, pairs, edits := len(y.stack), y.nodes.Get(at), y.ops[ops].level == level
	y.spend(2 + len(pairs)/2)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		value, rest := pairs[0], ops
		for edits && value >= 0 && rest != 0 && y.ops[rest].level == level {
			value, rest = y.edit(value, y.ops[rest].code), y.ops[rest].rest
		}
		if value >= 0 {
			if child := y.fire(level+1, pairs[1], rest); child != 0 {
				y.stack = append(y.stack, value, child)
			}
		}
	}
	if edits {
		y.sort(base) // an edit never makes two queues equal
	}
	return y.fired.Put(at, ops, y.saturate(level, base))
}

// saturate closes the pairs from base up under the events of the level's
// entity, and seals them. Their children are saturated already.
func (y *symbolic) saturate(level int32, base int) node {
	x := y.levels[level].node
	if y.levels[level].port >= 0 {
		return y.seal(base)
	}
	for i := base; i < len(y.stack); i += 2 {
		y.stations[y.stack[i]].slot, y.stations[y.stack[i]].dirty = int32(i), true
	}
	for again := true; again; {
		again = false
		for i := base; i < len(y.stack); i += 2 {
			from := y.stack[i]
			if y.frozen = y.frozen || y.freezeAt != 0 && y.work > y.freezeAt; y.frozen || !y.stations[from].dirty {
				continue
			}
			y.stations[from].dirty = false
			l := y.locals[y.stations[from].local]
			if l.Impulse() {
				again = y.step(level, base, i, impulse) || again
			}
			if l.Alarm() {
				again = y.step(level, base, i, alarm) || again
			}
			for _, event := range y.eventSets.Get(y.deliverable(level+1, y.stack[i+1], x)) {
				if y.enabled(l, event) {
					again = y.step(level, base, i, event) || again
				}
			}
		}
	}
	y.sort(base)
	return y.seal(base)
}

// step fires an event from the pair at index i. It reports whether a pair that
// the current pass has left behind has grown.
func (y *symbolic) step(level int32, base, i int, event int32) (again bool) {
	if y.frozen {
		return false
	}
	y.spend(2)
	for id, before := y.firing(y.levels[level].node, y.stack[i], event), y.stack[i+1]; ; id++ {
		f := &y.firings[id]
		to, last := f.to, f.last
		if to >= 0 {
			child, slot := y.fire(level+1, before, f.ops), int(y.stations[to].slot)
			if slot < base || slot >= len(y.stack) || y.stack[slot] != to {
				y.stations[to].slot, y.stations[to].dirty = int32(len(y.stack)), true
				y.stack = append(y.stack, to, child)
			} else if joined := y.union(y.stack[slot+1], child); joined != y.stack[slot+1] {
				y.stack[slot+1], y.stations[to].dirty, again = joined, true, again || slot <= i
			}
		}
		if last {
			return again
		}
	}
}

// deliverable is the set of events that the links into entity x can deliver
// next, somewhere in a node.
func (y *symbolic) deliverable(level int32, at node, x int32) (set int32) {
	if level > y.lastInput[x] {
		return 0
	}
	if set, ok := y.heads.Get(at, x); ok {
		return set
	}
	pairs, own := y.nodes.Get(at), y.levels[level].node == x
	y.spend(1 + len(pairs)/2)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if own && pairs[0] != 0 {
			set = y.joinSets(set, y.next(pairs[0]))
		}
		set = y.joinSets(set, y.deliverable(level+1, pairs[1], x))
	}
	return y.heads.Put(at, x, set)
}

// next is the set of events that a queue can deliver next.
func (y *symbolic) next(queue int32) int32 {
	if set, ok := y.edits.Get(queue, -1); ok {
		return set
	}
	events := y.queues.Get(queue)
	if y.in.FIFO {
		events = events[:min(len(events), 1)]
	}
	return y.edits.Put(queue, -1, y.eventSets.ID(slices.Compact(slices.Clone(events))...))
}

func (y *symbolic) joinSets(a, b int32) int32 {
	if a == b || a == 0 || b == 0 {
		return max(a, b)
	}
	if set, ok := y.setUnions.Get(a, b); ok {
		return set
	}
	events := append(append(make([]int32, 0, 32), y.eventSets.Get(a)...), y.eventSets.Get(b)...)
	slices.Sort(events)
	return y.setUnions.Put(a, b, y.eventSets.ID(slices.Compact(events)...))
}
