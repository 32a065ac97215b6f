package properties

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// MinimalLinks is the name of the invariant that no entity ever marks a link
// outside the minimum spanning tree.
const MinimalLinks = "marked links are in the minimum spanning tree"

// MinSpanningTree is the problem of §3.8.1. An entity may give its output from
// the start, to show the links that it has marked so far. The parent counts
// once the status is terminal.
var MinSpanningTree = Problem[task.None, task.Tree]{
	Name:    "min-spanning-tree",
	Summary: "one entity becomes leader, and the followers' parents form the minimum spanning tree, rooted at the leader",
	Final:   checkMinTree,
	Invariants: []Invariant[task.Tree]{
		AtMost(OneLeader, 1, func(e Seen[task.Tree]) bool { return e.Status == task.Leader }),
		Local(MinimalLinks, marksMinimalLinks),
		Local("marks and terminal outputs are final", func(_ *model.Instance, node int, before, after Seen[task.Tree]) error {
			if !before.Output.Neighbours.Minus(after.Output.Neighbours).Empty() || before.Terminal && before.Output != after.Output {
				return fmt.Errorf("node %d changes its output from %s to %s", node, model.Describe(before.Output), model.Describe(after.Output))
			}
			return nil
		}),
	},
}

// checkMinTree compares sorted weights, on which all minimum spanning trees agree.
func checkMinTree(in *model.Instance, entities []Seen[task.Tree]) error {
	if err := checkTree(in.Network, func(x int) task.Tree { return entities[x].Output }); err != nil {
		return err
	}
	var weights []int
	for x, e := range entities {
		role := task.Leader
		if e.Output.Parent != model.NoPort {
			role, weights = task.Follower, append(weights, in.Link(x, e.Output.Parent).Weight)
		}
		if e.Status != role {
			return fmt.Errorf("node %d is %s, but its place in the tree makes it %s", x, e.Status, role)
		}
	}
	slices.Sort(weights)
	if least := kruskalWeights(in.Network); !slices.Equal(weights, least) {
		return fmt.Errorf("the tree has the weights %v instead of %v", weights, least)
	}
	return nil
}

// kruskalWeights lists the weights of a minimum spanning tree, in ascending order.
func kruskalWeights(g *model.Network) (weights []int) {
	links, forest := slices.Clone(g.Links()), newKruskalForest(g)
	slices.SortFunc(links, func(a, b model.Link) int { return cmp.Compare(a.Weight, b.Weight) })
	for _, l := range links {
		if forest.join(l) {
			weights = append(weights, l.Weight)
		}
	}
	return weights
}

// marksMinimalLinks uses that Kruskal takes a link unless lighter ones join its ends.
func marksMinimalLinks(in *model.Instance, node int, before, after Seen[task.Tree]) error {
	marked := after.Output.Neighbours
	if before != after { // else this is the initial state, in which every mark is new
		marked = marked.Minus(before.Output.Neighbours)
	}
	for p := range marked.All() {
		if int(p) >= in.Degree(node) {
			return fmt.Errorf("node %d has no port %d to mark", node, p)
		}
		link, forest := in.Link(node, p), newKruskalForest(in.Network)
		for _, l := range in.Links() {
			if l.Weight < link.Weight {
				forest.join(l)
			}
		}
		if !forest.join(link) {
			return fmt.Errorf("node %d marks link %[1]d-%d of weight %d, whose ends lighter links connect", node, in.Neighbour(node, p), link.Weight)
		}
	}
	return nil
}

// A kruskalForest leads each node towards the representative of its component.
type kruskalForest []int

func newKruskalForest(g *model.Network) kruskalForest {
	f := make(kruskalForest, g.Nodes())
	for x := range f {
		f[x] = x
	}
	return f
}

func (f kruskalForest) find(x int) int {
	for ; f[x] != x; x = f[x] {
		f[x] = f[f[x]]
	}
	return x
}

// join adds a link, and reports whether its ends were apart.
func (f kruskalForest) join(l model.Link) bool {
	a, b := f.find(l.From.Node), f.find(l.To.Node)
	f[a] = b
	return a != b
}
