package protocols_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols"
)

// TestShrinkingReachesTheKnownSizeOnEverySeed starts from another failure on
// each seed.
func TestShrinkingReachesTheKnownSizeOnEverySeed(t *testing.T) {
	for _, claim := range protocols.All() {
		for _, variant := range claim.Variants {
			size, known := smallest[variant.Name]
			if !known {
				continue
			}
			t.Run(variant.Name, func(t *testing.T) {
				t.Parallel()
				saved, err := counterexamples.Load(corpusFile(variant.Name))
				require.NoError(t, err)
				if size > 4 && !depth.Deep() {
					t.Skip("set EVERYWAY_DEEP to shrink large failures")
				}
				for seed := range uint64(depth.Pick(1, 50)) {
					found := shrinkAnother(t, variant, saved, seed+1)
					assert.LessOrEqual(t, found.Instance.Nodes(), size, "seed %d", seed+1)
				}
			})
		}
	}
}

// shrinkAnother shrinks a failure on a larger drawn instance or, if single runs
// do not meet one, the failure that a sweep finds.
func shrinkAnother(t *testing.T, variant properties.Claim, saved *counterexamples.Saved, seed uint64) *counterexamples.Counterexample {
	c, err := checker.New(variant, checker.Options{Seed: seed, Workers: 1})
	require.NoError(t, err)
	for i := range uint64(60) {
		if in := generators.Draw(generators.Seeded(seed, i), variant, saved.Instance.Nodes()+12); in != nil {
			_, report, err := c.Run(t.Context(), in, checker.Schedules()[i%6], i)
			require.NoError(t, err)
			if report.Violated == saved.Property {
				return counterexamples.Shrink(t.Context(), c, report)
			}
		}
	}
	report, err := c.Sweep(t.Context(), nil)
	require.NoError(t, err)
	require.Equal(t, checker.Violated, report.Verdict, "seed %d", seed)
	return counterexamples.Shrink(t.Context(), c, report)
}
