package rings

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func TestControlOnLargeRings(t *testing.T) {
	claim := Control
	claim.Worst = cyclic.BitReversal
	m := measure.Run(t, claim, together(1024, "worst", false))
	assert.Equal(t, 33_792, m.Messages)
	assert.Equal(t, 4093, m.Time)
	assert.Equal(t, 2552, measure.Run(t, Control, together(256, "ascending", false)).Messages)
}

func TestPrintedControlIsQuadratic(t *testing.T) {
	printed, _ := properties.Find(All(), "control/as-printed")
	assert.Positive(t, measure.Run(t, printed, together(44, "ascending", false)).Messages, "44 is still within (3.12)")
	printed.Bounds, printed.MaxSends = nil, 100_000
	assert.Equal(t, 2119, measure.Run(t, printed, together(45, "ascending", false)).Messages)
	assert.Equal(t, 66_052, measure.Run(t, printed, together(256, "ascending", false)).Messages)
}

// The claims have c = 2, and (3.11) up to stage 4. A ring of 100 has at most 8 stages.
func TestControlInEveryStageAndWithOtherFactors(t *testing.T) {
	for _, claim := range []properties.Claim{Control, ControlMinit} {
		claim.Spec = limitStarters(claim.Spec, 5, 8)
		claim.ProveUpTo = depth.Pick(3, 4)
		for _, c := range []int{2, 3, math.MaxInt} {
			claim.Params = map[string]properties.Param{"c": {Value: c}}
			report, err := measure.Checker(t, claim).Sweep(t.Context(), nil)
			require.NoError(t, err)
			assert.Equal(t, checker.Passed, report.Verdict, "%s with c = %d: %s", claim.Name, c, report.Violated)
		}
	}
}
