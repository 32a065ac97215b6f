package properties

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// BroadcastDetect is the problem of §2.6.7: Broadcast, in which the initiator's
// terminal status means that the broadcast is over.
var BroadcastDetect = Problem[task.Information, int]{
	Name:    "broadcast-detect",
	Summary: Broadcast.Summary + ", and the initiator ends only after all others have",
	Inputs:  Broadcast.Inputs,
	Input:   Broadcast.Input,
	Final:   Broadcast.Final,
	Invariants: []Invariant[int]{
		WriteOnce[int](),
		whenInitiatorEnds[int](InitiatorEndsLast, "terminated with the value", func(o model.Observation) bool { return o.Terminal && o.Decided }),
	},
}

// MinInitiatorTree is SpanningTree, with the root that Theorem 2.5.7 names.
var MinInitiatorTree = Problem[task.None, task.Tree]{
	Name:    SpanningTree.Name,
	Summary: SpanningTree.Summary + ", the initiator with the smallest id",
	Final: func(in *model.Instance, entities []Seen[task.Tree]) error {
		return checkTreeFrom(in.Network, initiatorsByID(in, entities)[0], func(x int) task.Tree { return entities[x].Output })
	},
	Invariants:      SpanningTree.Invariants,
	NeedsInitiators: true,
}

// TreePerInitiator is the problem that the first strategy of §2.5.7 solves. No
// entity can know that no further tree will come, so none has to terminate.
var TreePerInitiator = Problem[task.None, []task.InitiatorTree]{
	Name:    "tree-per-initiator",
	Summary: "every entity outputs its part of a spanning tree rooted at each initiator, by ascending id",
	Final: func(in *model.Instance, entities []Seen[[]task.InitiatorTree]) error {
		roots := initiatorsByID(in, entities)
		for x, e := range entities {
			if !slices.EqualFunc(e.Output, roots, func(t task.InitiatorTree, root int) bool { return t.Root == in.IDs[root] }) {
				return fmt.Errorf("node %d does not output one tree for each of the nodes %v, in that order", x, roots)
			}
		}
		for i, root := range roots {
			if err := checkTreeFrom(in.Network, root, func(x int) task.Tree { return entities[x].Output[i].Tree }); err != nil {
				return fmt.Errorf("in the tree of node %d, %w", root, err)
			}
		}
		return nil
	},
	PlugIn:          true,
	NeedsInitiators: true,
}

// SharedSpanningTree is SpanningTree, rooted at the unique initiator and known
// to all as a parent array.
var SharedSpanningTree = Problem[task.None, task.SharedTree]{
	Name:    SpanningTree.Name,
	Summary: SpanningTree.Summary + ", the initiator; every entity also outputs the parents of all",
	Final: func(in *model.Instance, entities []Seen[task.SharedTree]) error {
		if err := checkTreeFrom(in.Network, in.Initiators[0], func(x int) task.Tree { return entities[x].Output.Tree }); err != nil {
			return err
		}
		var want []task.ParentLink
		for x, e := range entities {
			if e.Output.Parent != model.NoPort {
				want = append(want, task.ParentLink{Child: in.IDs[x], Parent: in.IDs[in.Neighbour(x, e.Output.Parent)]})
			}
		}
		slices.SortFunc(want, func(a, b task.ParentLink) int { return cmp.Compare(a.Child, b.Child) })
		for x, e := range entities {
			if !slices.Equal(e.Output.Parents, want) {
				return fmt.Errorf("node %d outputs the parents %v instead of %v", x, e.Output.Parents, want)
			}
		}
		return nil
	},
	Invariants: []Invariant[task.SharedTree]{WriteOnce[task.SharedTree]()},
}

func checkTreeFrom(g *model.Network, root int, output func(node int) task.Tree) error {
	if output(root).Parent != model.NoPort {
		return fmt.Errorf("node %d should be the root, but has a parent", root)
	}
	return checkTree(g, output)
}

// initiatorsByID lists the nodes whose impulse came, by ascending id.
func initiatorsByID[O any](in *model.Instance, entities []Seen[O]) (nodes []int) {
	for x, e := range entities {
		if e.Initiated {
			nodes = append(nodes, x)
		}
	}
	slices.SortFunc(nodes, func(x, y int) int { return cmp.Compare(in.IDs[x], in.IDs[y]) })
	return nodes
}

// MaxElection is the election of the wave-algorithms lab. Every entity's input
// is the same number of rounds, no less than the diameter. Its output is its
// estimate of the largest id, which it may raise.
var MaxElection = Problem[int, int]{
	Name:    "max-election",
	Summary: "given a bound on the diameter, every entity ends with the largest id as its estimate",
	Inputs: &Inputs{
		Draw: func(src Source, in *model.Instance) [][]int {
			rounds, inputs := diameter(in.Network)+src.Vary(1, 3), make([][]int, in.Nodes())
			for x := range inputs {
				inputs[x] = []int{rounds}
			}
			return inputs
		},
		Check: func(in *model.Instance) error {
			if len(in.Inputs) == 0 || slices.ContainsFunc(in.Inputs, func(input []int) bool { return len(input) != 1 || input[0] != in.Inputs[0][0] }) {
				return errors.New("every node needs the same one input, the number of rounds")
			}
			if rounds, d := in.Inputs[0][0], diameter(in.Network); rounds < d {
				return fmt.Errorf("the number of rounds is %d, less than the diameter %d", rounds, d)
			}
			return nil
		},
		Enumerated: "as many rounds as the diameter",
	},
	Input: func(in *model.Instance, node int) int { return in.Inputs[node][0] },
	Final: func(in *model.Instance, entities []Seen[int]) error {
		largest := slices.Max(in.IDs)
		return each(entities, func(int) int { return largest })
	},
	Invariants: []Invariant[int]{
		Local("estimates never fall", func(_ *model.Instance, node int, before, after Seen[int]) error {
			if after.Output < before.Output {
				return fmt.Errorf("node %d lowers its estimate from %d to %d", node, before.Output, after.Output)
			}
			return nil
		}),
	},
}
