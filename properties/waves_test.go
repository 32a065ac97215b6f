package properties_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// The two ends of a single link, as a root and as its child.
var (
	rootEnd  = task.Tree{Neighbours: model.PortsOf(0), Parent: model.NoPort}
	childEnd = task.Tree{Neighbours: model.PortsOf(0), Parent: 0}
)

func singleLink() *model.Instance {
	return &model.Instance{Network: generators.Path(2), IDs: []int{7, 4}, Initiators: []int{1}, Inputs: [][]int{{1}, {1}}}
}

// bothEnds is the end of a run in which node 0 initiated, and node 1 perhaps.
func bothEnds[O any](first, second O, both bool) []properties.Seen[O] {
	return []properties.Seen[O]{{Decided: true, Initiated: true, Output: first}, {Decided: true, Initiated: both, Output: second}}
}

func TestMinInitiatorTreeNeedsTheRightRoot(t *testing.T) {
	final := properties.MinInitiatorTree.Final
	assert.NoError(t, final(singleLink(), bothEnds(rootEnd, childEnd, false)))
	assert.NoError(t, final(singleLink(), bothEnds(childEnd, rootEnd, true)))
	assert.Error(t, final(singleLink(), bothEnds(childEnd, rootEnd, false)), "the smallest id did not initiate")
	assert.Error(t, final(singleLink(), bothEnds(rootEnd, childEnd, true)))
	assert.Error(t, final(singleLink(), bothEnds(rootEnd, rootEnd, true)))
}

func TestTreePerInitiatorNeedsEveryTree(t *testing.T) {
	final := properties.TreePerInitiator.Final
	first := []task.InitiatorTree{{Root: 4, Tree: childEnd}, {Root: 7, Tree: rootEnd}}
	second := []task.InitiatorTree{{Root: 4, Tree: rootEnd}, {Root: 7, Tree: childEnd}}
	assert.NoError(t, final(singleLink(), bothEnds(first, second, true)))
	assert.NoError(t, final(singleLink(), bothEnds(first[1:], second[1:], false)))
	assert.Error(t, final(singleLink(), bothEnds(first, second, false)), "a tree too many")
	assert.Error(t, final(singleLink(), bothEnds(first, second[:1], true)), "a tree too few")
	assert.Error(t, final(singleLink(), bothEnds(first, nil, true)), "no output")
	assert.Error(t, final(singleLink(), bothEnds(second, first, true)), "the roots are swapped")
	assert.Error(t, final(singleLink(), bothEnds(first, []task.InitiatorTree{second[0], first[1]}, true)), "two roots in the second tree")
}

func TestSharedSpanningTreeNeedsTheTrueParentsEverywhere(t *testing.T) {
	var options []task.SharedTree
	for _, tree := range []task.Tree{rootEnd, childEnd, {Parent: model.NoPort}} {
		for _, parents := range [][]task.ParentLink{nil, {{Child: 7, Parent: 4}}, {{Child: 4, Parent: 7}}, {{Child: 4, Parent: 7}, {Child: 7, Parent: 4}}} {
			options = append(options, task.SharedTree{Tree: tree, Parents: parents})
		}
	}
	assert.Equal(t, 1, accepted(properties.SharedSpanningTree, singleLink(), options))
}

func TestBroadcastDetectLetsTheInitiatorEndOnlyLast(t *testing.T) {
	last := properties.BroadcastDetect.SolvedBy(model.Protocol[task.Information, int]{}, properties.Spec{}).Problem.Invariants[1].Global
	ended, informed := model.Observation{Terminal: true, Decided: true}, model.Observation{Decided: true}
	assert.NoError(t, last(singleLink(), []model.Observation{ended, informed}))
	assert.NoError(t, last(singleLink(), []model.Observation{ended, ended}))
	assert.Error(t, last(singleLink(), []model.Observation{informed, ended}))
	assert.Error(t, last(singleLink(), []model.Observation{{Terminal: true}, ended}))
	assert.Equal(t, 1, accepted(properties.BroadcastDetect, singleLink(), []int{0, 1}))
}

func TestMaxElection(t *testing.T) {
	assert.Equal(t, 1, accepted(properties.MaxElection, singleLink(), []int{0, 4, 7, 8}))

	rises := properties.MaxElection.SolvedBy(model.Protocol[int, int]{}, properties.Spec{}).Problem.Invariants[0].Local
	low, high := model.Observation{Decided: true, Output: 4}, model.Observation{Decided: true, Output: 7}
	assert.NoError(t, rises(singleLink(), 0, low, high))
	assert.Error(t, rises(singleLink(), 0, high, low))

	check := func(inputs ...[]int) error {
		return properties.MaxElection.Inputs.Check(&model.Instance{Network: generators.Path(3), Inputs: inputs})
	}
	assert.NoError(t, check([]int{2}, []int{2}, []int{2}))
	assert.Error(t, check([]int{1}, []int{1}, []int{1}), "fewer rounds than the diameter")
	assert.Error(t, check([]int{2}, []int{3}, []int{2}))
	assert.Error(t, check(nil, []int{2}, []int{2}))
	assert.Error(t, check([]int{2}, []int{2}, []int{2, 2}))
	assert.Error(t, check())
}
