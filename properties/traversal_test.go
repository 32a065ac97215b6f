package properties_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

func TestTraversalOraclesAcceptOnlyTheRightOrders(t *testing.T) {
	in := &model.Instance{Network: generators.Ring(4), Initiators: []int{1}}
	visits := []task.Visit{-1, 0, 1, 2, 3, 4, 5}
	assert.Equal(t, 3*2*1, accepted(properties.Traversal, in, visits), "the initiator, then the others in any order")
	assert.Equal(t, 1, accepted(properties.DepthFirstTraversal, in, visits))
	assert.NoError(t, properties.DepthFirstTraversal.Final(in, []properties.Seen[task.Visit]{{Output: 2}, {Output: 1}, {Output: 4}, {Output: 3}}))
}

func TestTheDepthFirstTreeOfATriangleIsOnePath(t *testing.T) {
	in := &model.Instance{Network: generators.Complete(3), Initiators: []int{0}}
	var trees []task.Tree
	for i := range model.Port(9) {
		trees = append(trees, task.Tree{Neighbours: model.PortsOf(0, 1).Without(i/3 - 1), Parent: i%3 - 1})
	}
	assert.Equal(t, 1, accepted(properties.DepthFirstTree, in, trees))
	assert.NoError(t, properties.DepthFirstTree.Final(in, []properties.Seen[task.Tree]{
		{Output: task.Tree{Neighbours: model.PortsOf(0), Parent: model.NoPort}},
		{Output: task.Tree{Neighbours: model.PortsOf(0, 1), Parent: 0}},
		{Output: task.Tree{Neighbours: model.PortsOf(1), Parent: 1}},
	}))
}

func TestDepthFirstLeaves(t *testing.T) {
	leaves := func(g *model.Network, root int) int {
		return properties.DepthFirstLeaves.Of(properties.Run{Instance: &model.Instance{Network: g, Initiators: []int{root}}})
	}
	assert.Equal(t, 1, leaves(generators.Complete(9), 4), "§2.5.3: the tree is a path")
	assert.Equal(t, 5, leaves(generators.Star(6), 0))
	assert.Equal(t, 4, leaves(generators.Star(6), 2), "the root is no leaf")
}

func TestTraversalInvariantsNameWhatIsWrong(t *testing.T) {
	in := &model.Instance{Network: generators.Path(3), Initiators: []int{1}}
	invariants := properties.DepthFirstTraversal.SolvedBy(model.Protocol[task.None, task.Visit]{}, properties.Spec{}).Problem.Invariants
	for _, c := range []struct {
		visits   []task.Visit
		terminal []int
		broken   []string
	}{
		{[]task.Visit{0, 0, 0}, nil, nil},
		{[]task.Visit{2, 1, 0}, []int{0}, nil},
		{[]task.Visit{2, 1, 3}, []int{0, 1, 2}, nil},
		{[]task.Visit{0, 1, 3}, nil, []string{properties.VisitsInTurn}},
		{[]task.Visit{2, 0, 0}, nil, []string{properties.VisitsInTurn}},
		{[]task.Visit{2, 1, 3}, []int{0, 1}, []string{properties.InitiatorEndsLast}},
		{[]task.Visit{2, 1, 0}, []int{0, 1}, []string{properties.VisitsBeforeEnd, properties.InitiatorEndsLast}},
	} {
		entities := make([]model.Observation, len(c.visits))
		for x, visit := range c.visits {
			if entities[x].Terminal = slices.Contains(c.terminal, x); visit != 0 {
				entities[x].Decided, entities[x].Output = true, visit
			}
		}
		var broken []string
		for _, invariant := range invariants {
			if invariant.Global != nil && invariant.Global(in, entities) != nil {
				broken = append(broken, invariant.Name)
			}
		}
		require.Equal(t, c.broken, broken, "visits %v, terminal %v", c.visits, c.terminal)
	}
}
