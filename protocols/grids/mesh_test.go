package grids

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func TestElectMeshCosts(t *testing.T) {
	assert.Equal(t, measure.Span(25, 28), measure.Prove(t, ElectMesh, measure.On{Graph: "mesh:2x2"}).Messages)
	for why, ids := range map[string]string{"one corner survives the first stage": "ascending", "two do": "1,5,3,6,7,8,4,9,2"} {
		assert.Equal(t, measure.Exactly(64), measure.Prove(t, ElectMesh, measure.On{Graph: "mesh:3x3", IDs: ids, Initiators: "4"}).Messages, why)
		if depth.Deep() {
			assert.Equal(t, measure.Span(64, 72), measure.Prove(t, ElectMesh, measure.On{Graph: "mesh:3x3", IDs: ids}).Messages, why)
		}
	}
	assert.Equal(t, 5*600+7*50+600-24, measure.Run(t, ElectMesh, measure.On{Graph: "mesh:20x30", IDs: "random", Initiators: "all"}).Messages)
}

func TestOrientedMeshCosts(t *testing.T) {
	for graph, n := range map[string]int{"mesh:1x5": 5, "mesh:5x1": 5, "mesh:3x4": 12, "mesh:5x4": 20} {
		assert.Equal(t, measure.Span(n-1, 2*n-2), measure.Prove(t, ElectOrientedMesh, measure.On{Graph: graph}).Messages, graph)
		assert.Equal(t, measure.Exactly(n-1), measure.Prove(t, OrientedMeshBroadcast, measure.On{Graph: graph, Initiators: "3"}).Messages, graph)
	}
}

func TestExcludedShapesAreRefused(t *testing.T) {
	for _, c := range []struct {
		claim  properties.Claim
		graphs []string
	}{
		{ElectMesh, []string{"mesh:1x4", "mesh:2x3", "mesh:5x2"}},
		{MarkBoundary, []string{"torus:2x2", "torus:3x4"}},
		{MarkBoundaryUnoriented, []string{"torus:2x2", "torus:4x4", "torus:5x6"}},
	} {
		for _, graph := range c.graphs {
			_, err := generators.Named(generators.Seeded(0, 0), c.claim, properties.Example{Graph: graph})
			assert.ErrorContains(t, err, c.claim.Also.Says, "%s on %s", c.claim.Name, graph)
		}
	}
}
