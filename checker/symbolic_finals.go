package checker

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/everyway-go/everyway/internal/intern"
	"github.com/everyway-go/everyway/model"
)

// conclude reads the verdicts off the diagram. If saturation was frozen, the
// diagram is only part of the reachable set, and only violations can be read.
func (y *symbolic) conclude() {
	y.settled = y.suspects != nil
	for _, id := range y.suspects {
		f := y.firings[id]
		y.blame(f.node, f.event, f.outcome, y.broken(f.node, y.stations[f.from].local, f.outcome), func() []model.Event { return y.retrace(y.where(f)) })
	}
	for i, invariant := range y.invariants {
		if invariant.Counts != nil && y.everCounted(i) > invariant.Limit {
			most, vector := y.best(y.root, func(level int, value int32) int32 {
				return bit(y.levels[level].port < 0 && y.locals[y.stations[value].local].counted>>i&1 != 0)
			})
			if int(most) > invariant.Limit {
				y.note(firstInvariant+i, func() []model.Event { return y.retrace(vector) })
			}
		}
	}
	if y.frozen {
		panic(halt{})
	}
	f := &finals{symbolic: y, vertices: make([][]branch, 3), sights: make([]int32, len(y.starts))}
	f.top = f.filter(0, y.root, 0)
	var costs profile
	f.each(func(end int32, p profile) bool {
		costs = y.merge(costs, y.shift(p, f.weightOf(end, p)))
		return true
	})
	y.settled = true
	count := y.count(y.root, func(level int, value int32) int32 { // other engines keep tallies out of their configurations
		if y.levels[level].port < 0 {
			return y.stations[value].local
		}
		return value
	})
	y.costs, y.witness, y.configurations = costs, f.witnessOf, func() *big.Int { return count }
}

// everCounted is the number of entities that an invariant counts at some time.
func (y *symbolic) everCounted(invariant int) int {
	nodes := map[int32]bool{}
	for id := 1; id < len(y.stations); id++ {
		if y.locals[y.stations[id].local].counted>>invariant&1 != 0 {
			nodes[y.stationIDs.Get(int32(id))[0]] = true
		}
	}
	return len(nodes)
}

// finals is the part of the diagram that holds final configurations. Its
// vertices are nodes with a context, since whether a message may stay in a
// queue depends on the state of its receiver, further up.
type finals struct {
	*symbolic
	// A context is its flags, and then the closed levels that are still to come.
	contexts  intern.Lists
	vertexIDs intern.Memo
	vertices  [][]branch
	top       int32
	sights    []int32
}

// Vertex 0 leads to no final configuration, and these two end one.
const (
	cleanEnd = 1 + iota
	strandedEnd
)

const (
	strandedFlag = 1 << iota
	begunFlag
)

type branch struct {
	value, to int32
	sight     int32 // 0 at the level of a link
	weight    weight
}

func (f *finals) filter(level int32, at node, context int32) int32 {
	flags, closed := int32(0), []int32(nil)
	if list := f.contexts.Get(context); list != nil {
		flags, closed = list[0], list[1:]
	}
	if at == leaf {
		return bit(flags&begunFlag != 0) * (cleanEnd + flags&strandedFlag)
	}
	if vertex, ok := f.vertexIDs.Get(at, context); ok {
		return vertex
	}
	var branches []branch
	here := f.levels[level]
	for pairs := f.nodes.Get(at); len(pairs) > 0; pairs = pairs[2:] {
		f.spend(1)
		b, next := branch{value: pairs[0]}, append(append(make([]int32, 0, 16), flags), closed...)
		switch {
		case here.port < 0:
			st := f.stations[b.value]
			l := f.locals[st.local]
			if f.restless(l) {
				continue
			}
			b.sight, b.weight = l.sight, st.weight
			next[0] |= bit(l.Held() > 0)*strandedFlag | bit(f.begun(int(here.node), l))*begunFlag
			for p := range model.Port(f.in.Degree(int(here.node))) {
				if f.in.Receives(int(here.node), p) && !l.Accepts(f.in, p) {
					next = append(next, f.queueLevel[f.in.Arc(int(here.node), p)])
				}
			}
			slices.Sort(next[1:])
		case len(closed) > 0 && closed[0] == level:
			next = slices.Delete(next, 1, 2)
			next[0] |= bit(b.value != 0) * strandedFlag
		case b.value != 0:
			continue
		}
		if b.to = f.filter(level+1, pairs[1], f.contexts.ID(next...)); b.to != 0 {
			branches = append(branches, b)
		}
	}
	if branches == nil {
		return f.vertexIDs.Put(at, context, 0)
	}
	f.vertices = append(f.vertices, branches)
	return f.vertexIDs.Put(at, context, int32(len(f.vertices)-1))
}

// A reach is a vertex with the profile of some paths to it.
type reach struct {
	sight, vertex int32
	costs         profile
}

// each calls visit, until it returns false, for every distinct way in which a
// final configuration can look. It sets f.sights, and passes the end vertex and
// the profile of the configurations that look so.
func (f *finals) each(visit func(end int32, p profile) bool) {
	var walk func(level int, frontier []reach) bool
	walk = func(level int, frontier []reach) bool {
		if level == len(f.levels) {
			return !slices.ContainsFunc(frontier, func(r reach) bool { return !visit(r.vertex, r.costs) })
		}
		var next []reach
		for _, r := range frontier {
			for _, b := range f.vertices[r.vertex] {
				next = append(next, reach{b.sight, b.to, f.shift(r.costs, b.weight)})
			}
		}
		f.spend(2 + 2*len(next))
		slices.SortFunc(next, func(a, b reach) int { return cmp.Or(cmp.Compare(a.sight, b.sight), cmp.Compare(a.vertex, b.vertex)) })
		for len(next) > 0 {
			group := next[:1]
			for next = next[1:]; len(next) > 0 && next[0].sight == group[0].sight; next = next[1:] {
				if last := &group[len(group)-1]; last.vertex == next[0].vertex {
					last.costs = f.merge(last.costs, next[0].costs)
				} else {
					group = append(group, next[0])
				}
			}
			if f.levels[level].port < 0 {
				f.sights[f.levels[level].node] = group[0].sight
			}
			if !walk(level+1, group) {
				return false
			}
		}
		return true
	}
	walk(0, []reach{{vertex: f.top, costs: f.unit}})
}

// weightOf judges the current look, whose configurations have the profile p.
func (f *finals) weightOf(end int32, p profile) weight {
	return f.finish(f.sights, end == strandedEnd, func() []model.Event {
		return f.retrace(f.locate(end, 0, goal{keys: f.extents(p)[0].least[:f.keys], slot: f.keys, atLeast: true}))
	})
}

func (f *finals) witnessOf(want goal) (trace model.Trace) {
	f.each(func(end int32, p profile) bool {
		w := f.weightOf(end, p)
		if !f.attains(f.shift(p, w), want) {
			return true
		}
		trace.Events = f.retrace(f.locate(end, w, want))
		return false
	})
	return trace
}

// locate gives a configuration of the current look that meets the goal, once
// the weight of its ending is added.
func (f *finals) locate(end int32, ending weight, want goal) []int32 {
	ways, rests := map[int32][]way{}, map[int32]profile{end: f.shift(f.unit, ending)}
	var fold func(level int, vertex int32) profile
	fold = func(level int, vertex int32) profile {
		rest, known := rests[vertex]
		if known {
			return rest
		}
		for _, b := range f.vertices[vertex] {
			if b.sight == 0 || b.sight == f.sights[f.levels[level].node] {
				w := way{b.to, b.weight, fold(level+1, b.to), int(b.value)}
				ways[vertex], rest = append(ways[vertex], w), f.merge(rest, f.shift(w.rest, w.weight))
			}
		}
		rests[vertex] = rest
		return rest
	}
	fold(0, f.top)
	var vector []int32
	for _, h := range f.route(f.meter, f.top, want, func(vertex int32) (profile, []way) {
		return bit(vertex == end) * rests[end], ways[vertex]
	}) {
		vector = append(vector, int32(h.label))
	}
	return vector
}
