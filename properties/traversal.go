package properties

import (
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// The invariants of a traversal, by name. [BroadcastDetect] has the last one too.
const (
	VisitsInTurn      = "visits come in turn"
	VisitsBeforeEnd   = "all are visited when the initiator terminates"
	InitiatorEndsLast = "the initiator terminates last"
)

// Traversal is the problem of §2.3, for a unique initiator. An entity is visited
// when it gives its output.
//
// The numbers alone would not show that the visits are sequential. The invariant
// does: if no schedule puts a visit before the one with the previous number, then
// a chain of messages leads from each visit to the next.
var Traversal = Problem[task.None, task.Visit]{
	Name:       "traversal",
	Summary:    "the entities are visited one at a time, from the initiator, and each outputs its place in that order",
	Final:      checkVisits,
	Invariants: traversalInvariants,
}

// DepthFirstTraversal is the problem of §2.3.1. Taking the lowest port first
// fixes the order.
var DepthFirstTraversal = Problem[task.None, task.Visit]{
	Name:    "depth-first-traversal",
	Summary: "the entities are visited one at a time, depth first and lowest port first, and each outputs its place in that order",
	Final: func(in *model.Instance, entities []Seen[task.Visit]) error {
		visits, _ := searchDepthFirst(in.Network, in.Initiators[0])
		return each(entities, func(x int) task.Visit { return visits[x] })
	},
	Invariants: append(slices.Clip(traversalInvariants),
		whenInitiatorEnds[task.Visit](InitiatorEndsLast, "terminated", func(o model.Observation) bool { return o.Terminal })),
}

// DepthFirstTree is [SpanningTree] for the df-tree of §2.5.2.
var DepthFirstTree = Problem[task.None, task.Tree]{
	Name:    "depth-first-tree",
	Summary: "the entities output the spanning tree of a depth-first search from the initiator, lowest port first",
	Final: func(in *model.Instance, entities []Seen[task.Tree]) error {
		if err := SpanningTree.Final(in, entities); err != nil {
			return err
		}
		root := slices.IndexFunc(entities, func(e Seen[task.Tree]) bool { return e.Output.Parent == model.NoPort })
		if !in.Initiates(root) {
			return fmt.Errorf("the root, node %d, is not an initiator", root)
		}
		_, tree := searchDepthFirst(in.Network, root)
		return each(entities, func(x int) task.Tree { return tree[x] })
	},
	Invariants: SpanningTree.Invariants,
}

// DepthFirstLeaves is the variable L, for a unique initiator.
var DepthFirstLeaves = OfInstance("L", "the number of leaves of the depth-first tree, other than its root", func(in *model.Instance) (leaves int) {
	_, tree := searchDepthFirst(in.Network, in.Initiators[0])
	for _, t := range tree {
		leaves += indicator(t.Neighbours.Without(t.Parent).Empty())
	}
	return leaves
})

// The global ones read the observations in place, since they run at every step.
var traversalInvariants = []Invariant[task.Visit]{
	WriteOnce[task.Visit](),
	{Condition{Name: VisitsInTurn, Global: checkTurns}},
	whenInitiatorEnds[task.Visit](VisitsBeforeEnd, "been visited", func(o model.Observation) bool { return o.Decided }),
}

// checkTurns refuses a number above the count of visits so far. Since outputs are
// final and end up distinct, those so far are then 1, 2 and so on without a gap.
func checkTurns(_ *model.Instance, entities []model.Observation) error {
	var count, highest task.Visit
	at := 0
	for x := range entities {
		if visit, visited := entities[x].Output.(task.Visit); visited {
			if count++; visit > highest {
				highest, at = visit, x
			}
		}
	}
	if highest > count {
		return fmt.Errorf("node %d has visit %d, but the visits so far number %d", at, highest, count)
	}
	return nil
}

func whenInitiatorEnds[O any](name, what string, has func(model.Observation) bool) Invariant[O] {
	return Invariant[O]{Condition{Name: name, Global: func(in *model.Instance, entities []model.Observation) error {
		if !entities[in.Initiators[0]].Terminal {
			return nil
		}
		for x, e := range entities {
			if !has(e) {
				return fmt.Errorf("the initiator has terminated, but node %d has not %s", x, what)
			}
		}
		return nil
	}}}
}

func checkVisits(in *model.Instance, entities []Seen[task.Visit]) error {
	taken := make([]bool, len(entities)+1)
	for x, e := range entities {
		switch visit := int(e.Output); {
		case visit < 1 || visit > len(entities):
			return fmt.Errorf("node %d has visit %d, which is not one of 1 to %d", x, visit, len(entities))
		case taken[visit]:
			return fmt.Errorf("node %d shares visit %d with another node", x, visit)
		case visit == 1 && !in.Initiates(x):
			return fmt.Errorf("node %d has the first visit, but is not the initiator", x)
		}
		taken[e.Output] = true
	}
	return nil
}

// searchDepthFirst is the sequential search. It gives each node's number in
// preorder, and its part of the tree.
func searchDepthFirst(g *model.Network, root int) ([]task.Visit, []task.Tree) {
	visits, tree := make([]task.Visit, g.Nodes()), make([]task.Tree, g.Nodes())
	var count task.Visit
	for stack := []model.End{{Node: root, Port: model.NoPort}}; len(stack) > 0; {
		x, entry := stack[len(stack)-1].Node, stack[len(stack)-1].Port
		if stack = stack[:len(stack)-1]; visits[x] != 0 {
			continue
		}
		count++
		visits[x], tree[x] = count, task.Tree{Parent: entry, Neighbours: model.PortsOf(entry)}
		if x != root {
			parent, down := g.Peer(x, entry)
			tree[parent].Neighbours = tree[parent].Neighbours.With(down)
		}
		for p := model.Port(g.Degree(x)) - 1; p >= 0; p-- {
			y, back := g.Peer(x, p)
			stack = append(stack, model.End{Node: y, Port: back})
		}
	}
	return visits, tree
}
