package complete

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway"
	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/internal/seeded"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func complete(n int) string { return fmt.Sprint("complete:", n) }

// The greatest costs are those of the bound 3n - 1 + 4 attacks.
func TestElectOverAllExecutions(t *testing.T) {
	for n, want := range map[int][2]int{2: {3, 5}, 3: {4, 8}, 4: {7, 19}} {
		report := measure.Prove(t, Elect, measure.On{Graph: complete(n)})
		assert.Equal(t, measure.Span(want[0], want[1]), report.Messages, n)
		assert.Equal(t, n, report.Outcomes, "anyone can win")
	}
}

func TestElectMeetsItsBoundOnFiveAndSeven(t *testing.T) {
	c := measure.Checker(t, Elect)
	for n, bound := range map[int]int{5: 22, 7: 40} {
		in := measure.On{Graph: complete(n), Initiators: "all", Simultaneous: true}.Instance(t, Elect)
		require.Equal(t, bound, 3*n-1+4*laterAttacks(in))
		dearest := 0
		for seed := uint64(0); seed < 100_000 && dearest < bound; seed++ {
			m, _, err := c.Run(t.Context(), in, checker.Uniform, seed)
			require.NoError(t, err)
			dearest = max(dearest, m.Messages)
		}
		assert.Equal(t, bound, dearest, n)
	}
}

func TestElectWithOneInitiator(t *testing.T) {
	for n, want := range map[int][2]int{5: {8, 5}, 6: {11, 7}, 7: {12, 7}} {
		report := measure.Prove(t, Elect, measure.On{Graph: complete(n), Initiators: "1"})
		assert.Equal(t, measure.Exactly(want[0]), report.Messages, n)
		assert.Equal(t, measure.Exactly(want[1]), report.Time, n)
	}
}

// This is the smallest instance of the variants closed-ports and as-in-prose.
func TestElectWithThreeRivalsAmongFive(t *testing.T) {
	assert.Equal(t, 3, measure.Prove(t, Elect, measure.On{Graph: complete(5), Initiators: "0,1,2"}).Outcomes)
}

func TestTerritoriesAreDisjointInEveryStage(t *testing.T) {
	claim := Elect
	claim.Spec = withTerritories(21, properties.Spec{Name: claim.Name, Restrictions: claim.Restrictions, ProveUpTo: 2})
	everyway.Check(t, claim)
}

func TestAllToAllTakesOneOrTwoUnits(t *testing.T) {
	report := measure.Prove(t, AllToAll, measure.On{Graph: complete(5), IDs: "3,5,1,4,2"})
	assert.Equal(t, measure.Exactly(20), report.Messages)
	assert.Equal(t, measure.Span(1, 2), report.Time)
}
