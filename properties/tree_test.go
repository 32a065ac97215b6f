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

// acceptsExactly requires that an oracle accepts want, and nothing that differs
// from it by one of the options at one node.
func acceptsExactly[I any, O comparable](t *testing.T, p properties.Problem[I, O], in *model.Instance, want []O, options ...O) {
	t.Helper()
	for x := range want {
		for _, output := range append(slices.Clone(want), options...) {
			entities := make([]properties.Seen[O], len(want))
			for y := range entities {
				entities[y] = properties.Seen[O]{Decided: true, Output: want[y]}
			}
			entities[x].Output = output
			assert.Equal(t, output == want[x], p.Final(in, entities) == nil, "%s: %v at node %d", p.Name, output, x)
		}
	}
}

func TestTreeOraclesAcceptOnlyTheRightOutputs(t *testing.T) {
	g, err := generators.Parse(nil, "edges:0-1,1-2,2-3,3-4,1-5,1-6,2-7,1-8")
	require.NoError(t, err)
	in := &model.Instance{Network: g, Initiators: []int{2}}
	only := func(nodes ...int) []bool {
		marked := make([]bool, g.Nodes())
		for _, x := range nodes {
			marked[x] = true
		}
		return marked
	}
	acceptsExactly(t, properties.Eccentricities, in, []int{4, 3, 2, 3, 4, 4, 4, 3, 4})
	acceptsExactly(t, properties.Center, in, only(2))
	acceptsExactly(t, properties.Median, in, only(1))
	acceptsExactly(t, properties.DiametralPath, in, only(0, 1, 2, 3, 4, 5, 6, 8))
	acceptsExactly(t, properties.PreorderNaming, in, []int{3, 2, 1, 7, 8, 4, 5, 9, 6})

	in = &model.Instance{Network: generators.Path(3), Inputs: [][]int{{1}, {2}, {4, 0}}}
	acceptsExactly(t, properties.SubtreeSums, in, []int{1, 3, 7})
	in.Inputs = [][]int{{-9}, nil, {3}}
	acceptsExactly(t, properties.Averaging, in, slices.Repeat([]task.Mean{{Numerator: -3, Denominator: 1}}, 3), task.Mean{Numerator: -2, Denominator: 1})
	acceptsExactly(t, properties.FunctionEvaluation(func(a, b int) int { return a * b }), in,
		slices.Repeat([]task.Operand{{Held: true, Value: -27}}, 3), task.Operand{}, task.Operand{Held: true})
}

// acceptedPlugIn is accepted where an entity may also have no output.
func acceptedPlugIn[I any, O ~int](p properties.Problem[I, O], in *model.Instance) (count int) {
	for entities := range generators.Each(func(src properties.Source) []properties.Seen[O] {
		entities := make([]properties.Seen[O], in.Nodes())
		for x := range entities {
			if output := src.Choose(6); output < 5 {
				entities[x] = properties.Seen[O]{Decided: true, Output: O(output - 1)}
			}
		}
		return entities
	}) {
		if p.Final(in, entities) == nil {
			count++
		}
	}
	return count
}

func TestTreePlugInsAcceptOneOutcomeForEachChoice(t *testing.T) {
	in := &model.Instance{Network: generators.Path(4), Inputs: [][]int{{2}, {0}, {1}, {2}}, Initiators: []int{0}}
	assert.Equal(t, 3, acceptedPlugIn(properties.EdgeElection, in), "one for each link")
	assert.Equal(t, 5, acceptedPlugIn(properties.RandomSelection, in), "one for each item")
}

func TestTreeProblemsRefuseBadInputs(t *testing.T) {
	for inputs, bad := range map[*properties.Inputs][][][]int{
		properties.Averaging.Inputs:       {{{1, 2}, {3}}, {{1 << 40}, nil}},
		properties.SubtreeSums.Inputs:     {{{1}, {2}}, {{1, 0}, {2, 0}}, {nil, {2, 0}}, {{-1 << 40}, {2, 0}}},
		properties.RandomSelection.Inputs: {{{0}, {0}}, {{-1}, {2}}, {nil, {2}}, {{1 << 20}, {2}}},
	} {
		for _, lists := range bad {
			assert.Error(t, inputs.Check(&model.Instance{Network: generators.Path(2), Inputs: lists}), "%v", lists)
		}
	}
}
