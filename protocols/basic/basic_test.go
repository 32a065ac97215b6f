package basic_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/protocols/basic"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func TestFloodingIsProvedOnLargeDenseGraphs(t *testing.T) {
	for graph, messages := range map[string]int{"mesh:30x30": 2581, "complete:16": 225, "hypercube:8": 256*7 + 1, "star:100": 99} {
		assert.Equal(t, measure.Exactly(messages), measure.Prove(t, basic.Flooding, measure.On{Graph: graph}).Messages, graph)
	}
}

// With n-1 messages and everyone informed, nobody receives twice.
func TestHyperFloodIsProvedInTenDimensions(t *testing.T) {
	report := measure.Prove(t, basic.HyperFlood, measure.On{Graph: "hypercube:10", Initiators: "613"})
	assert.Equal(t, measure.Exactly(1023), report.Messages)
	assert.Equal(t, measure.Exactly(10), report.Time)
}

// The book's 2r+1 is reached on the odd rings.
func TestTDCastTimes(t *testing.T) {
	for graph, time := range map[string]int{"path:2": 2, "complete:3": 3, "ring:4": 4, "ring:5": 5, "mesh:2x3": 6} {
		assert.Equal(t, measure.Exactly(time), measure.Prove(t, basic.TDCast, measure.On{Graph: graph}).Time, graph)
	}
}

// Equation 2.4: both ends are reached.
func TestWFloodCostsFromOneInitiatorToAll(t *testing.T) {
	assert.Equal(t, measure.Span(2*6-4+1, 2*6), measure.Prove(t, basic.WFlood, measure.On{Graph: "complete:4"}).Messages)
}

func TestShoutTimes(t *testing.T) {
	for graph, time := range map[string]int{"complete:3": 3, "ring:4": 4, "complete:4": 3} {
		assert.Equal(t, measure.Exactly(time), measure.Prove(t, basic.Shout, measure.On{Graph: graph}).Time, graph)
	}
}

// §2.5.3: Shout can build any spanning tree. Kirchhoff's theorem counts them,
// which checks from outside that the engines lose no execution.
func TestShoutBuildsEverySpanningTree(t *testing.T) {
	networks := []*model.Network{generators.Complete(7), generators.Mesh(3, 3), generators.Hypercube(3), generators.Ring(2), generators.Ring(30)}
	for n := 2; n <= depth.Pick(6, 7); n++ {
		networks = append(networks, generators.Connected(n)...)
	}
	for i, g := range networks {
		in := &model.Instance{Network: g, Initiators: []int{i % g.Nodes()}, FIFO: i%2 == 1}
		assert.Equal(t, spanningTrees(g), measure.ProveInstance(t, basic.Shout, in).Outcomes, generators.Format(g))
	}
	assert.Equal(t, 16_807, spanningTrees(networks[0]))
}

func TestShoutPlusAndWaveEchoBuildEverySpanningTree(t *testing.T) {
	for graph, trees := range map[string]int{"complete:3": 3, "ring:4": 4, "complete:4": 16, "complete:5": 125, "mesh:2x3": 15} {
		assert.Equal(t, trees, measure.Prove(t, basic.ShoutPlus, measure.On{Graph: graph}).Outcomes, graph)
		assert.Equal(t, trees, measure.Prove(t, basic.WaveEcho, measure.On{Graph: graph}).Outcomes, graph)
	}
}

// spanningTrees is the determinant of the Laplacian without its first row and
// column. That is positive definite, so elimination needs no pivoting.
func spanningTrees(g *model.Network) int {
	n := g.Nodes()
	matrix := make([][]big.Rat, n)
	for x := range matrix {
		matrix[x] = make([]big.Rat, n)
		matrix[x][x].SetInt64(int64(g.Degree(x)))
		for p := range model.Port(g.Degree(x)) {
			entry := &matrix[x][g.Neighbour(x, p)]
			entry.Sub(entry, big.NewRat(1, 1))
		}
	}
	determinant := big.NewRat(1, 1)
	for i := 1; i < n; i++ {
		determinant.Mul(determinant, &matrix[i][i])
		for row := i + 1; row < n; row++ {
			factor := new(big.Rat).Quo(&matrix[row][i], &matrix[i][i])
			for column := i; column < n; column++ {
				matrix[row][column].Sub(&matrix[row][column], new(big.Rat).Mul(factor, &matrix[i][column]))
			}
		}
	}
	return int(determinant.Num().Int64())
}
