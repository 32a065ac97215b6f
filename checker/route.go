package checker

import "github.com/everyway-go/everyway/internal/intern"

// A way leads from one vertex of a search's graph to another.
type way struct {
	to     int32
	weight weight
	rest   profile // of the executions from there on
	label  int     // for the engine to tell what happens on the way
}

// A chart gives the ways out of a vertex, and the profile of ending there.
type chart func(vertex int32) (end profile, ways []way)

// A hop is a way taken.
type hop struct {
	from int32
	way
}

// route finds a path from the root that meets a goal which the root's profile
// attains. Profiles steer it, so it backtracks only out of cycles.
func (g *ledger) route(m *meter, root int32, want goal, at chart) []hop {
	type frame struct {
		vertex int32
		spent  weight
		ways   []way
	}
	var visited intern.Lists
	var stack []frame
	var path []hop
	for next := (frame{vertex: root}); ; {
		end, ways := at(next.vertex)
		if g.attains(g.shift(end, next.spent), want) {
			return path
		}
		next.ways = ways
		for stack = append(stack, next); ; {
			top := &stack[len(stack)-1]
			if len(top.ways) == 0 {
				stack, path = stack[:len(stack)-1], path[:len(path)-1]
				continue
			}
			m.spend(10)
			w := top.ways[0]
			top.ways, next = top.ways[1:], frame{vertex: w.to, spent: g.sum(top.spent, w.weight)}
			if !g.attains(g.shift(w.rest, next.spent), want) {
				continue
			}
			tally := g.tally(next.spent)
			cost := min(tally[want.slot], want.value)
			clear(tally[g.keys:])
			if _, fresh := visited.Add(w.to, g.weigh(tally), int32(cost)); fresh {
				path = append(path, hop{top.vertex, w})
				break
			}
		}
	}
}
