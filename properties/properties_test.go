package properties_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/generators/rapidgen"
	"github.com/everyway-go/everyway/internal/seeded"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

func TestMain(m *testing.M) { seeded.Main(m) }

// accepted counts the vectors of outputs that an oracle accepts, out of all
// that the options make.
func accepted[I, O any](p properties.Problem[I, O], in *model.Instance, options []O) (count int) {
	for entities := range generators.Each(func(src properties.Source) (entities []properties.Seen[O]) {
		for range in.Nodes() {
			entities = append(entities, properties.Seen[O]{Decided: true, Output: options[src.Choose(len(options))]})
		}
		return entities
	}) {
		if p.Final(in, entities) == nil {
			count++
		}
	}
	return count
}

func TestOraclesAcceptOnlyTheRightOutputs(t *testing.T) {
	in := &model.Instance{Network: generators.Ring(3), IDs: []int{7, 4, 9}, Inputs: [][]int{{5}, {2}, {2}}, Initiators: []int{1}}
	var trees []task.Tree
	for _, ports := range [][]model.Port{{}, {0}, {1}, {0, 1}, {0, 2}} {
		for parent := model.NoPort; parent < 3; parent++ {
			trees = append(trees, task.Tree{Neighbours: model.PortsOf(ports...), Parent: parent})
		}
	}
	require.Equal(t, 3*3, accepted(properties.SpanningTree, in, trees), "three trees, each with three roots")
	require.Equal(t, 1, accepted(properties.Broadcast, in, []int{0, 2, 5}))
	require.Equal(t, 1, accepted(properties.MinFinding, in, []task.Minimum{{Value: 2}, {Value: 2, Mine: true}, {Value: 5}, {Value: 5, Mine: true}}))
	require.Equal(t, 3, accepted(properties.Elect, in, []task.Role{{}, {Leader: true}}))
	require.Equal(t, 1, accepted(properties.ElectMin, in, []task.Role{{}, {Leader: true}}))
	require.Equal(t, 1, accepted(properties.ElectMax, in, []task.Coordinator{{ID: 9}, {ID: 9, Leader: true}, {ID: 7}, {ID: 7, Leader: true}}))
}

func TestTheDiameterIsTheLargestEccentricity(t *testing.T) {
	d, _ := properties.Claim{}.Variable("d")
	rapid.Check(t, func(t *rapid.T) {
		for _, topology := range []properties.Topology{properties.AnyGraph, properties.Tree, properties.Ring, properties.Mesh, properties.Torus, properties.Hypercube} {
			g := rapidgen.Network(properties.Restrictions{Topology: topology}, 30).Draw(t, "network")
			var eccentricities []int
			for x := range g.Nodes() {
				eccentricities = append(eccentricities, g.Eccentricity(x))
			}
			require.Equal(t, slices.Max(eccentricities), d.Of(properties.Run{Instance: &model.Instance{Network: g}}))
		}
	})
}
