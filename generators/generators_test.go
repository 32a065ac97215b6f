package generators_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/generators/rapidgen"
	"github.com/everyway-go/everyway/internal/seeded"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

func TestMain(m *testing.M) { seeded.Main(m) }

type restrictions = properties.Restrictions

func claim(r restrictions) properties.Claim {
	return properties.Claim{Spec: properties.Spec{Name: "it", Restrictions: r}}
}

// The counts are sequences A001349 and A000055 of the OEIS.
func TestGraphsAndTreesUpToIsomorphism(t *testing.T) {
	for i, count := range []int{1, 2, 6, 21, 112, 853, 11117} {
		assert.Len(t, generators.Connected(i+2), count)
	}
	for i, count := range []int{1, 1, 2, 3, 6, 11, 23, 47, 106, 235, 551, 1301, 3159} {
		assert.Len(t, generators.Trees(i+2), count)
	}
}

func TestEnumerationLeavesOutOnlyRenumberings(t *testing.T) {
	for _, c := range []struct {
		why      string
		r        restrictions
		n, count int
	}{
		{"7! cyclic arrangements", restrictions{Topology: properties.Ring, Oriented: true, IDs: true}, 8, 5040},
		{"2 arrangements, 8 labellings", restrictions{Topology: properties.Ring, Direction: properties.OneWay, IDs: true}, 3, 16},
		{"a path from its middle or either end, and 4 labellings of a triangle from a corner", restrictions{Start: properties.UniqueInitiator}, 3, 3 + 4},
		{"3! ids on a path, and 8 labellings of a triangle", restrictions{IDs: true}, 3, 6 + 8},
		{"2 by 3 and 3 by 2", restrictions{Topology: properties.Mesh, Oriented: true}, 6, 2},
		{"3 by 2 as well, since a claim may name the rows", restrictions{Topology: properties.Mesh}, 6, 2},
		{"the weights of a ring of 2 may tie", restrictions{Topology: properties.Ring, Oriented: true, IDs: true, Weights: properties.PositiveWeights}, 2, 4 * 3 * 3},
		{"no cube has 6 nodes", restrictions{Topology: properties.Hypercube}, 6, 0},
	} {
		assert.Len(t, slices.Collect(generators.Enumerate(claim(c.r), c.n)), c.count, c.why)
	}
}

func TestGeneratedInstancesMeetTheirRestrictions(t *testing.T) {
	all := []restrictions{
		{Weights: properties.DistinctWeights, IDs: true}, {Weights: properties.PositiveWeights}, {Topology: properties.Tree, Start: properties.UniqueInitiator},
		{Topology: properties.Ring, Direction: properties.OneWay}, {Topology: properties.Ring, Direction: properties.EitherWay, IDs: true},
		{Also: properties.MinNodes(4), Start: properties.AllInitiators, Simultaneous: true},
	}
	for _, topology := range []properties.Topology{properties.Ring, properties.Complete, properties.Mesh, properties.Torus, properties.Hypercube, properties.Chordal} {
		all = append(all, restrictions{Topology: topology}, restrictions{Topology: topology, Oriented: true})
	}
	for _, r := range all {
		for in := range generators.Enumerate(claim(r), 4) {
			require.NoError(t, generators.Admit(claim(r), in))
		}
		rapid.Check(t, func(t *rapid.T) {
			in := rapidgen.Instance(claim(r), 30).Draw(t, "instance")
			require.NoError(t, generators.Admit(claim(r), in))
			require.NotContains(t, in.IDs, 1, "a protocol could rely on that")
		})
	}
}

func TestDrawnRingsComeInEveryKind(t *testing.T) {
	kinds := map[string]bool{}
	c := claim(restrictions{Topology: properties.Ring, Direction: properties.EitherWay, IDs: true})
	for seed := range uint64(200) {
		in := generators.Draw(generators.Seeded(seed, 0), c, 9)
		unoriented := slices.ContainsFunc(in.Links(), func(l model.Link) bool { return l.From.Label == l.To.Label })
		kinds[fmt.Sprint(in.Links()[0].OneWay, unoriented, slices.IsSorted(in.IDs))] = true
	}
	assert.Len(t, kinds, 3*2)
}

func TestRandomGraphsAreSimpleAndOfTheSizeAsked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 14).Draw(t, "n")
		m := rapid.IntRange(n-1, n*(n-1)/2).Draw(t, "m")
		g := generators.Random(rapidgen.Source(t), n, m)
		require.Len(t, g.Links(), m)
		for x := range n {
			for p := model.Port(1); int(p) < g.Degree(x); p++ {
				require.Less(t, g.Neighbour(x, p-1), g.Neighbour(x, p))
			}
		}
		again, err := generators.Parse(nil, generators.Format(g))
		require.NoError(t, err)
		require.Equal(t, g, again)
	})
}

func TestNamedNetworks(t *testing.T) {
	for text, want := range map[string][3]int{ // nodes, links, eccentricity of node 0
		"ring:2": {2, 2, 1}, "ring:7": {7, 7, 3}, "path:4": {4, 3, 3}, "star:5": {5, 4, 1}, "complete:5": {5, 10, 1}, "hypercube:3": {8, 12, 3},
		"mesh:3x4": {12, 17, 5}, "Mesh: 3 × 4": {12, 17, 5}, "torus:3X4": {12, 24, 3}, "edges:0-1:5, 1 - 2;2-3,": {4, 3, 3}, "random:4,6": {4, 6, 1},
	} {
		g, err := generators.Parse(generators.Seeded(0, 0), text)
		require.NoError(t, err, text)
		assert.Equal(t, want, [3]int{g.Nodes(), len(g.Links()), g.Eccentricity(0)}, text)
	}
	ring := generators.Ring(5)
	for x := range 5 {
		assert.Equal(t, (x+1)%5, ring.Neighbour(x, ring.Labelled(x, model.Right)))
		assert.Less(t, ring.Neighbour(x, 0), ring.Neighbour(x, 1))
	}
}

func TestANetworkOfTheRightShapeGetsItsLabels(t *testing.T) {
	for graph, r := range map[string]restrictions{
		"edges:0-2,2-1,1-3,3-0": {Topology: properties.Ring, Direction: properties.OneWay},
		"complete:3":            {Topology: properties.Ring, Oriented: true},
		"ring:3":                {Topology: properties.Complete, Oriented: true},
		"mesh:2x2":              {Topology: properties.Hypercube, Oriented: true},
		"ring:5":                {Topology: properties.Chordal},
		"complete:6":            {Topology: properties.Chordal},
		"edges:0-1,1-2,2-3,3-0": {Topology: properties.Chordal},
		"chordal:6,1":           {Topology: properties.Ring, Oriented: true},
		"chordal:5,1,2":         {Topology: properties.Complete, Oriented: true},
		"hypercube:3":           {Weights: properties.DistinctWeights},
	} {
		_, err := generators.Named(generators.Seeded(0, 0), claim(r), properties.Example{Graph: graph})
		require.NoError(t, err, graph)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"ring:3", "edges:0-1,1-2:7", "mesh:2x3", "random:5,6", "hypercube:99", "torus:1x9", "chordal:8,1,4", "edges:0-1999999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := generators.Parse(generators.Seeded(0, 0), text); err == nil {
			require.NotContains(t, g.Distances(0), -1)
		}
	})
}
