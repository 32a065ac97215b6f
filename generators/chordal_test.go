package generators_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/generators/rapidgen"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var onChordalRings = claim(restrictions{Topology: properties.Chordal})

func TestChordalRingsAreLabelledWithDistances(t *testing.T) {
	diameter, _ := onChordalRings.Variable("d")
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 20).Draw(t, "n")
		chords := rapid.SliceOf(rapid.IntRange(1, n-1)).Draw(t, "chords")
		g := generators.Chordal(n, chords...)
		for x := range n {
			var want, labels []int
			for d := 1; d < n; d++ {
				if d == 1 || d == n-1 || slices.Contains(chords, d) || slices.Contains(chords, n-d) {
					want = append(want, d)
				}
			}
			for p := range model.Port(g.Degree(x)) {
				labels = append(labels, int(g.Label(x, p)))
				require.Equal(t, (x+labels[p])%n, g.Neighbour(x, p))
			}
			require.ElementsMatch(t, want, labels)
			require.Equal(t, g.Eccentricity(x), diameter.Of(properties.Run{Instance: &model.Instance{Network: g}}))
		}
	})
	assert.Equal(t, generators.Complete(6).Links(), generators.Chordal(6, 1, 2, 3).Links())
}

func TestChordalRingsAreFormattedAsTheyAreParsed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := rapidgen.Network(onChordalRings.Restrictions, 40).Draw(t, "network")
		again, err := generators.Parse(nil, generators.Format(g))
		require.NoError(t, err)
		plain, err := generators.Build(g.Nodes(), slices.Clone(g.Links()), g.Family())
		require.NoError(t, err)
		require.Equal(t, plain, again)
	})
	g, err := generators.Parse(nil, "Chordal: 11, 8, 3")
	require.NoError(t, err)
	assert.Equal(t, "chordal:11,1,3", generators.Format(g))
}

func TestMalformedChordalRingsAreRefused(t *testing.T) {
	for text, why := range map[string]string{
		"chordal": "as in chordal:11,1,3", "chordal:8": "as in chordal:11,1,3", "chordal:1,1": "at least 2 nodes", "chordal:8,a": "not a whole number",
		"chordal:8,0": "1 to 7", "chordal:8,1,8": "1 to 7", "chordal:8,-2": "1 to 7",
		"chordal:2000001,1": "too large", "chordal:2000000,2,3,4,5": "too large", "chordal:9223372036854775807,2": "too large",
	} {
		_, err := generators.Parse(nil, text)
		assert.ErrorContains(t, err, why, text)
	}
}

func TestEverySetOfChordsIsEnumerated(t *testing.T) {
	for n, want := range map[int][]string{
		2: {"chordal:2,1"},
		3: {"chordal:3,1"},
		6: {"chordal:6,1", "chordal:6,1,2", "chordal:6,1,3", "chordal:6,1,2,3"},
	} {
		var names []string
		for _, g := range generators.Networks(onChordalRings.Restrictions, n) {
			names = append(names, generators.Format(g))
		}
		assert.ElementsMatch(t, want, names)
	}
	assert.Len(t, generators.Networks(onChordalRings.Restrictions, 16), 1<<7)
	withIDs := claim(restrictions{Topology: properties.Chordal, IDs: true})
	assert.Len(t, slices.Collect(generators.Enumerate(withIDs, 5)), 2*24, "2 sets of chords, 4! cyclic arrangements")
}

func TestDrawnChordalRingsComeInEveryKind(t *testing.T) {
	drawn := map[string]bool{}
	for seed := range uint64(200) {
		drawn[generators.Format(generators.Draw(generators.Seeded(seed, 0), onChordalRings, 32).Network)] = true
	}
	for _, name := range []string{"chordal:32,1", "chordal:32,1,2,3,4,5", "chordal:32,1,2,4,8,16"} {
		assert.True(t, drawn[name], name)
	}
	assert.Greater(t, len(drawn), 40, "arbitrary chords")
}

func TestOnlyChordalRingsAreAdmittedAsSuch(t *testing.T) {
	chordal := model.Family{Name: string(properties.Chordal)}
	for _, c := range []struct {
		why    string
		family model.Family
		edit   func(links []model.Link) []model.Link
	}{
		{"not their distances", chordal, func(links []model.Link) []model.Link { links[3].To.Label++; return links }},
		{"is no chordal", chordal, func(links []model.Link) []model.Link { return links[1:] }},
		{"is no chordal", chordal, func(links []model.Link) []model.Link { links[len(links)-1].From.Node = 1; return links }},
		{"a chordal ring given as chordal:", model.Family{}, func(links []model.Link) []model.Link { return append(links, links[0]) }},
	} {
		g, err := generators.Build(8, c.edit(slices.Clone(generators.Chordal(8, 3).Links())), c.family)
		require.NoError(t, err)
		assert.ErrorContains(t, generators.Admit(onChordalRings, &model.Instance{Network: g, Initiators: []int{0}}), c.why)
	}
}
