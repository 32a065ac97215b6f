package checker

import (
	"slices"

	"github.com/everyway-go/everyway/model"
)

// A component is a strongly connected set of configurations with a cycle in it.
// Impulses are used up, so every edge inside it is obligatory.
type component struct {
	*explicit
	members []spot
	inside  [][]edge // by member
	exits   []profile
}

// An edge leads to a member.
type edge struct {
	successor
	to uint32
}

// A duty is an obligatory event. Under weak fairness, one that stays enabled
// eventually happens.
type duty struct{ node, event int32 }

// component finishes a component, whose first member the current path leads to.
func (e *explicit) component(members []spot) {
	e.reserve(400 * len(members))
	c := component{e, members, make([][]edge, len(members)), make([]profile, len(members))}
	base := *e.seen.at(members[0])
	for i, member := range members {
		successors, _ := e.successorsOf(member)
		for _, next := range successors {
			if mark := *e.seen.at(next.spot); mark >= open {
				c.inside[i] = append(c.inside[i], edge{next, mark - base})
			} else {
				c.exits[i] = e.merge(c.exits[i], e.shift(profile(mark-1), next.weight))
			}
		}
	}
	if _, known := e.found[termination]; !known {
		if loop := c.fairLoop(); loop != nil {
			e.found[termination] = finding{property: termination, trace: model.Trace{Events: append(e.trail(), loop...), Loop: len(loop)}}
		}
	}
	for i, costs := range c.fold() {
		*e.seen.at(members[i]) = uint32(costs) + 1
	}
}

const recordedInCycle = "a cycle of configurations records the variable "

// fold gives each member's profile. A cost that an inner edge adds to has no
// upper limit, and the rest is a fixed point.
func (c *component) fold() []profile {
	costs, cycle := c.exits, weight(0)
	for _, edges := range c.inside {
		for _, next := range edges {
			if tally := c.tally(cycle); next.weight != 0 {
				for s, v := range c.weights.Get(next.weight) {
					tally[s] = max(tally[s], int(v))
				}
				cycle = c.weigh(tally)
			}
		}
	}
	// A sum could grow without limit. A highest value could hold the executions
	// that go round apart from those that do not.
	tally := c.tally(cycle)
	for s, v := range tally[:c.keys] {
		if v > 0 && slices.Max(costs) != 0 && (c.slots[s].kind == sumSlot || slices.Max(tally[c.keys:]) > 0) {
			panic(halt{recordedInCycle + c.slots[s].names[0], true})
		}
	}
	for i := range costs {
		costs[i] = c.pump(costs[i], cycle)
	}
	for changed := true; changed; {
		changed = false
		for i := len(costs) - 1; i >= 0; i-- {
			c.spend(len(c.inside[i]))
			for _, next := range c.inside[i] {
				merged := c.merge(costs[i], c.shift(costs[next.to], next.weight))
				changed, costs[i] = changed || merged != costs[i], merged
			}
		}
	}
	return costs
}

func (c *component) owes(member int, d duty) bool {
	moves := c.cellOf(c.members[member], d.node).moves
	return slices.ContainsFunc(moves, func(m move) bool { return m.event == d.event })
}

// fairLoop is a cycle from the first member on which every duty is done or
// disabled at some point, or nil if there is none.
func (c *component) fairLoop() (loop []model.Event) {
	at := 0
	for node := range int32(len(c.vector)) {
		for _, m := range c.cellOf(c.members[0], node).moves {
			d := duty{node, m.event}
			if d.event == impulse && c.in.Optional || !c.owes(at, d) {
				continue
			}
			leg, end := c.walk(at, func(from int, next edge) bool {
				return next.node == d.node && c.moveOf(c.members[from], next.successor).event == d.event || !c.owes(int(next.to), d)
			})
			if leg == nil {
				return nil
			}
			loop, at = append(loop, leg...), end
		}
	}
	if at != 0 {
		leg, _ := c.walk(at, func(_ int, next edge) bool { return next.to == 0 })
		loop = append(loop, leg...)
	}
	return loop
}

// walk is a shortest path inside the component that ends on a wanted edge.
func (c *component) walk(start int, wanted func(from int, next edge) bool) (events []model.Event, end int) {
	type arrival struct {
		from int
		by   successor
	}
	reached := map[int]arrival{start: {}}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		c.spend(len(c.inside[from]))
		for _, next := range c.inside[from] {
			if wanted(from, next) {
				events = append(events, c.eventOf(c.members[from], next.successor))
				for ; from != start; from = reached[from].from {
					events = append(events, c.eventOf(c.members[reached[from].from], reached[from].by))
				}
				slices.Reverse(events)
				return events, int(next.to)
			}
			if _, ok := reached[int(next.to)]; !ok {
				reached[int(next.to)], queue = arrival{from, next.successor}, append(queue, int(next.to))
			}
		}
	}
	return nil, start
}
