package properties

import (
	"errors"
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// Broadcast is the problem of §2.1. The initiator's input is the information;
// the others' inputs are not used.
var Broadcast = Problem[task.Information, int]{
	Name:    "broadcast",
	Summary: "every entity outputs the value that only the initiator had",
	Inputs: &Inputs{
		Draw: func(src Source, in *model.Instance) [][]int {
			inputs := slices.Repeat([][]int{{0}}, in.Nodes())
			inputs[in.Initiators[0]] = []int{31*in.Nodes() + len(in.Links()) + src.Vary(1, 1000)}
			return inputs
		},
		Enumerated: "one value",
	},
	Input: func(in *model.Instance, node int) task.Information {
		if !in.Initiates(node) {
			return task.Information{}
		}
		return task.Information{Held: true, Value: information(in)}
	},
	Final: func(in *model.Instance, entities []Seen[int]) error {
		return each(entities, func(int) int { return information(in) })
	},
	Invariants: []Invariant[int]{WriteOnce[int]()},
}

func information(in *model.Instance) int { return in.Inputs[in.Initiators[0]][0] }

// each compares every entity's output with the one wanted.
func each[O comparable](entities []Seen[O], want func(node int) O) error {
	for x, e := range entities {
		if e.Output != want(x) {
			return fmt.Errorf("node %d outputs %s instead of %s", x, model.Describe(e.Output), model.Describe(want(x)))
		}
	}
	return nil
}

// WakeUp is the problem of §2.2. An entity gives its output when it is awake.
var WakeUp = Problem[task.None, task.None]{
	Name:    "wake-up",
	Summary: "every entity wakes up, and stays awake",
	Invariants: []Invariant[task.None]{
		WriteOnce[task.None](),
		Local("nobody is awake while asleep", func(_ *model.Instance, node int, _, after Seen[task.None]) error {
			if after.Decided && after.Status == model.Asleep {
				return fmt.Errorf("node %d says that it is awake, but its status is asleep", node)
			}
			return nil
		}),
	},
}

// SpanningTree is the problem of §2.5, with the tree rooted anywhere.
var SpanningTree = Problem[task.None, task.Tree]{
	Name:    "spanning-tree",
	Summary: "the entities' tree neighbours form a spanning tree, and their parents lead to its root",
	Final: func(in *model.Instance, entities []Seen[task.Tree]) error {
		return checkTree(in.Network, func(x int) task.Tree { return entities[x].Output })
	},
	Invariants: []Invariant[task.Tree]{WriteOnce[task.Tree]()},
}

// checkTree walks down from the root, and must meet each node once.
func checkTree(g *model.Network, output func(node int) task.Tree) error {
	queue := make([]int, 0, g.Nodes())
	for x := range g.Nodes() {
		tree := output(x)
		for p := range tree.Neighbours.All() {
			if int(p) >= g.Degree(x) {
				return fmt.Errorf("node %d has no port %d to put in the tree", x, p)
			}
			if y, back := g.Peer(x, p); !output(y).Neighbours.Has(back) {
				return fmt.Errorf("node %d has link %d-%d in the tree, but node %[3]d does not", x, x, y)
			}
		}
		if tree.Parent == model.NoPort {
			queue = append(queue, x)
		} else if !tree.Neighbours.Has(tree.Parent) {
			return fmt.Errorf("the parent of node %d is not among its tree neighbours", x)
		}
	}
	if len(queue) != 1 {
		return fmt.Errorf("%d nodes have no parent: a tree has one root", len(queue))
	}
	for i := 0; i < len(queue); i++ {
		x := queue[i]
		for p := range output(x).Neighbours.Without(output(x).Parent).All() {
			y, back := g.Peer(x, p)
			if output(y).Parent != back {
				return fmt.Errorf("link %d-%d is in the tree, but is the way to the parent for neither end", x, y)
			}
			queue = append(queue, y)
		}
	}
	if len(queue) < g.Nodes() {
		return errors.New("the parents of some nodes do not lead to the root")
	}
	return nil
}

// Values gives each node one number. They may repeat, and may be negative.
var Values = &Inputs{
	Draw: func(src Source, in *model.Instance) [][]int {
		least, step := 2*in.Nodes()-src.Vary(1, 100), 3+src.Vary(1, 10)
		spread := 3 + src.Vary(1, 2*in.Nodes())
		inputs := make([][]int, in.Nodes())
		for x := range inputs {
			inputs[x] = []int{least + step*src.Choose(spread)}
		}
		return inputs
	},
	Enumerated: "every assignment of three values",
}

// MinFinding is the problem of §2.6.2.
var MinFinding = Problem[int, task.Minimum]{
	Name:    "min-finding",
	Summary: "every entity outputs the smallest input, and whether its own is that small",
	Inputs:  Values,
	Input:   func(in *model.Instance, node int) int { return in.Inputs[node][0] },
	Final: func(in *model.Instance, entities []Seen[task.Minimum]) error {
		least := slices.MinFunc(in.Inputs, slices.Compare)[0]
		return each(entities, func(x int) task.Minimum { return task.Minimum{Value: least, Mine: in.Inputs[x][0] == least} })
	},
	Invariants: []Invariant[task.Minimum]{WriteOnce[task.Minimum]()},
}
