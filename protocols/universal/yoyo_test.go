package universal

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

// fibonacciTree has 8 sources among its 15 nodes, and takes 5 iterations.
const fibonacciTree = "edges:0-8,7-8,1-9,6-9,2-10,5-10,6-11,4-11,4-12,5-12,5-13,3-13,3-14,7-14"

func TestTheFibonacciTreeIsHardlyPruned(t *testing.T) {
	var links, sources []int
	for _, d := range playYoYo(measure.On{Graph: fibonacciTree}.Instance(t, YoYo)) {
		links, sources = append(links, len(d.arcs)), append(sources, len(d.sources()))
	}
	assert.Equal(t, []int{14, 14, 14, 14, 12}, links)
	assert.Equal(t, []int{8, 5, 3, 2, 1}, sources)
}

func TestTheBoundOnIterationsIsTight(t *testing.T) {
	for _, c := range []struct {
		graph, ids          string
		sources, iterations int
	}{
		{"path:2", "", 1, 1},
		{"path:3", "1,3,2", 2, 2},
		{"path:5", "1,4,3,5,2", 3, 3},
		{"path:7", "4,5,1,6,3,7,2", 4, 3},
		{"path:9", "1,6,4,7,3,8,5,9,2", 5, 4},
		{"path:11", "6,7,1,8,4,9,3,10,5,11,2", 6, 4},
		{"path:13", "6,8,1,9,4,10,3,11,5,12,2,13,7", 7, 4},
		{fibonacciTree, "", 8, 5},
	} {
		on := measure.On{Graph: c.graph, IDs: c.ids, Initiators: "all"}
		assert.Len(t, orient(on.Instance(t, YoYo)).sources(), c.sources)
		run := measure.Run(t, YoYo, on)
		assert.Equal(t, c.iterations, run.Variables["iterations"], c.sources)
		assert.Equal(t, c.iterations, run.Variables["K"], c.sources)
	}
}

// Properties 3.8.14 and 3.8.15, and the recurrence behind the bound on iterations.
func TestSourcesFallLikeFibonacciNumbers(t *testing.T) {
	instances := slices.Collect(generators.Enumerate(YoYo, depth.Pick(5, 6)))
	for seed := range uint64(depth.Pick(2000, 100_000)) {
		instances = append(instances, generators.Draw(generators.Seeded(seed, 0), YoYo, 6+int(seed%60)))
	}
	for _, in := range instances {
		s := countSources(in)
		why := fmt.Sprint(generators.Format(in.Network), in.IDs, s)
		require.Equal(t, len(s)-1, slices.Index(s, 1), "one source takes one iteration: %s", why)
		s = append(s, 1)
		for i := range len(s) - 2 {
			require.GreaterOrEqual(t, s[i], s[i+1]+s[i+2], why)
		}
	}
}

func countSources(in *model.Instance) (counts []int) {
	for _, d := range playYoYo(in) {
		counts = append(counts, len(d.sources()))
	}
	return counts
}

// The proof of Property 3.8.16 has each iteration halve it.
func TestTheDiameterNeedNotHalve(t *testing.T) {
	on := measure.On{Graph: "edges:3-14,12-14,12-15,15-16,5-16,10-16,4-16,10-13,1-13,1-17,7-13,1-9,7-8,2-8,0-8,0-6,0-11"}
	var diameters []int
	for _, d := range playYoYo(on.Instance(t, YoYo)) {
		diameters = append(diameters, d.sourceDiameter())
	}
	assert.Equal(t, []int{4, 3, 1, 0}, diameters)
}
