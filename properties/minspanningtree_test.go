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

// weightedTriangle leaves link 0-2 out of its minimum spanning tree.
func weightedTriangle(t *testing.T) *model.Instance {
	g, err := generators.Parse(nil, "edges:0-1:4,1-2:2,0-2:7")
	require.NoError(t, err)
	return &model.Instance{Network: g}
}

func TestMinSpanningTreeAcceptsOneTreeForEachLeader(t *testing.T) {
	in := weightedTriangle(t)
	var accepted []model.Ports
	for entities := range generators.Each(func(src properties.Source) (entities []properties.Seen[task.Tree]) {
		for range 3 {
			entities = append(entities, properties.Seen[task.Tree]{
				Status: []model.Status{task.Leader, task.Follower, "other"}[src.Choose(3)],
				Output: task.Tree{Neighbours: model.PortsOf([][]model.Port{{0}, {1}, {0, 1}}[src.Choose(3)]...), Parent: model.Port(src.Choose(3) - 1)},
			})
		}
		return entities
	}) {
		if properties.MinSpanningTree.Final(in, entities) == nil {
			accepted = append(accepted, entities[1].Output.Neighbours)
		}
	}
	assert.Equal(t, slices.Repeat([]model.Ports{model.PortsOf(0, 1)}, 3), accepted)
}

func TestMinSpanningTreeWatchesTheMarks(t *testing.T) {
	marks := func(terminal bool, parent model.Port, ports ...model.Port) model.Observation {
		return model.Observation{Decided: true, Terminal: terminal, Output: task.Tree{Neighbours: model.PortsOf(ports...), Parent: parent}}
	}
	in, problem := weightedTriangle(t), properties.MinSpanningTree.SolvedBy(model.Protocol[task.None, task.Tree]{}, properties.Spec{}).Problem
	for _, c := range []struct {
		why           string
		before, after model.Observation
		broken        bool
	}{
		{"a link of the tree", marks(false, model.NoPort), marks(false, model.NoPort, 0), false},
		{"a parent at the end", marks(false, model.NoPort, 0), marks(true, 0, 0), false},
		{"the heaviest link of a cycle", marks(false, model.NoPort, 0), marks(false, model.NoPort, 0, 1), true},
		{"that link from the start", marks(false, model.NoPort, 1), marks(false, model.NoPort, 1), true},
		{"no such port", marks(false, model.NoPort), marks(false, model.NoPort, 2), true},
		{"a mark taken back", marks(false, model.NoPort, 0), marks(false, model.NoPort), true},
		{"a parent after the end", marks(true, model.NoPort, 0), marks(true, 0, 0), true},
	} {
		assert.Equal(t, c.broken, slices.ContainsFunc(problem.Invariants, func(i properties.Condition) bool {
			return i.Local != nil && i.Local(in, 0, c.before, c.after) != nil
		}), c.why)
	}
}
