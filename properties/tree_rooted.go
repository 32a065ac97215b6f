package properties

import (
	"errors"
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// rootedAt is a node's part of a tree network that hangs from root.
func rootedAt(g *model.Network, root, node int) task.Tree {
	tree, depth := task.Tree{Parent: model.NoPort}, g.Distances(root)
	for p := range model.Port(g.Degree(node)) {
		if tree.Neighbours = tree.Neighbours.With(p); depth[g.Neighbour(node, p)] < depth[node] {
			tree.Parent = p
		}
	}
	return tree
}

// preorder lists the nodes of a tree from root, children by ascending port.
func preorder(g *model.Network, root int) (order []int) {
	var visit func(x, parent int)
	visit = func(x, parent int) {
		order = append(order, x)
		for p := range model.Port(g.Degree(x)) {
			if y := g.Neighbour(x, p); y != parent {
				visit(y, x)
			}
		}
	}
	visit(root, -1)
	return order
}

// SubtreeSums is the convergecast of §2.6.7 on a tree network. Each node has
// one number, and the root is marked by a second one, which is not used.
var SubtreeSums = Problem[task.Rooted, int]{
	Name:    "subtree-sums",
	Summary: "every entity outputs the sum of the inputs in its subtree, and so the root that of all",
	Inputs: &Inputs{
		Draw: func(src Source, in *model.Instance) [][]int {
			inputs := make([][]int, in.Nodes())
			for x := range inputs {
				inputs[x] = []int{drawOperand(src)}
			}
			root := src.Choose(in.Nodes())
			inputs[root] = append(inputs[root], 0)
			return inputs
		},
		Check: func(in *model.Instance) error {
			root := markedRoot(in)
			for x, input := range in.Inputs {
				if root < 0 || x != root && len(input) != 1 {
					return errors.New("each node takes one input, and exactly one node a second, which marks it as the root")
				}
				if err := checkOperand(x, input[0]); err != nil {
					return err
				}
			}
			return nil
		},
		Enumerated: "every root, and every assignment of two values",
	},
	Input: func(in *model.Instance, node int) task.Rooted {
		return task.Rooted{Tree: rootedAt(in.Network, markedRoot(in), node), Value: in.Inputs[node][0]}
	},
	Final: func(in *model.Instance, entities []Seen[int]) error {
		depth := in.Distances(markedRoot(in))
		return each(entities, func(x int) (sum int) {
			for y, distance := range in.Distances(x) {
				if depth[y] == depth[x]+distance {
					sum += in.Inputs[y][0]
				}
			}
			return sum
		})
	},
	Invariants: []Invariant[int]{WriteOnce[int]()},
}

// RootHeight is the variable height, for a claim of [SubtreeSums].
var RootHeight = OfInstance("height", "the distance from the root to the farthest node", func(in *model.Instance) int {
	return in.Eccentricity(markedRoot(in))
})

func markedRoot(in *model.Instance) int {
	return slices.IndexFunc(in.Inputs, func(input []int) bool { return len(input) == 2 })
}

// PreorderNaming is Exercise 2.9.49, on a tree network whose root is the unique
// initiator.
var PreorderNaming = Problem[task.Tree, int]{
	Name:    "preorder-naming",
	Summary: "every entity outputs its place in preorder, from 1, with children taken by ascending port",
	Input:   func(in *model.Instance, node int) task.Tree { return rootedAt(in.Network, in.Initiators[0], node) },
	Final: func(in *model.Instance, entities []Seen[int]) error {
		order := preorder(in.Network, in.Initiators[0])
		return each(entities, func(x int) int { return 1 + slices.Index(order, x) })
	},
	Invariants: []Invariant[int]{WriteOnce[int]()},
}

// maxItems bounds an entity's set, since a search tries every item.
const maxItems = 1000

// RandomSelection is the plug-in of Exercises 2.9.50 and 2.9.52, on a tree
// network whose root is the unique initiator. An input is the number of items
// that the entity has; with 1 everywhere, an entity is selected. The oracle sees
// one execution, so uniformity is left to bounds on [SelectedRank].
var RandomSelection = Problem[task.Rooted, int]{
	Name:    "random-selection",
	Summary: "exactly one entity outputs one of its items, which are numbered from 1",
	PlugIn:  true,
	Inputs: &Inputs{
		Draw: func(src Source, in *model.Instance) [][]int {
			inputs := make([][]int, in.Nodes())
			for x := range inputs {
				inputs[x] = []int{(1 + src.Choose(3)) % 3 * (1 + src.Vary(1, 4))}
			}
			if itemsIn(inputs) == 0 {
				inputs[0][0] = 1
			}
			return inputs
		},
		Check: func(in *model.Instance) error {
			for x, input := range in.Inputs {
				if len(input) != 1 || input[0] < 0 || input[0] > maxItems {
					return fmt.Errorf("node %d takes one input: its number of items, 0 to %d", x, maxItems)
				}
			}
			if itemsIn(in.Inputs) == 0 {
				return errors.New("there is no item to select")
			}
			return nil
		},
		Enumerated: "0, 1 or 2 items at each node",
	},
	Input: func(in *model.Instance, node int) task.Rooted {
		return task.Rooted{Tree: PreorderNaming.Input(in, node), Value: in.Inputs[node][0]}
	},
	Final: func(in *model.Instance, entities []Seen[int]) error {
		owners := decidedNodes(entities)
		if len(owners) != 1 {
			return fmt.Errorf("%d nodes select an item", len(owners))
		}
		if x := owners[0]; entities[x].Output < 1 || entities[x].Output > in.Inputs[x][0] {
			return fmt.Errorf("node %d selects item %d, but has %d", x, entities[x].Output, in.Inputs[x][0])
		}
		return nil
	},
	Invariants: []Invariant[int]{
		AtMost("at most one is selected", 1, func(e Seen[int]) bool { return e.Decided }),
		WriteOnce[int](),
	},
}

func itemsIn(inputs [][]int) int { return sumOf(slices.Concat(inputs...)) }

// The variables items and rank, for a claim of [RandomSelection]. The selection
// is uniform if the rank is always the result of one fair draw from 1 to items.
var (
	SelectableItems = OfInstance("items", "the number of items in the network", func(in *model.Instance) int { return itemsIn(in.Inputs) })
	SelectedRank    = OfRun("rank", "the place of the selected item among all, taken in preorder", func(r Run) (rank int) {
		for _, x := range preorder(r.Network, r.Initiators[0]) {
			if item, selected := r.Entities[x].Output.(int); selected {
				return rank + item
			}
			rank += r.Inputs[x][0]
		}
		return 0
	})
)
