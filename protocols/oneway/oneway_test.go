package oneway

import (
	"fmt"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/internal/formula"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

// together is a ring on which all start at once.
func together(ids ...int) measure.On {
	words := make([]string, len(ids))
	for x, id := range ids {
		words[x] = strconv.Itoa(id)
	}
	return measure.On{Graph: fmt.Sprint("ring:", len(ids)), IDs: strings.Join(words, ","), Initiators: "all", Simultaneous: true}
}

func runWorst(t *testing.T, claim properties.Claim, n int) *checker.Measurement {
	t.Helper()
	return measure.Run(t, claim, together(claim.Worst(n)...))
}

// (3.24), (3.26) and (3.27) on rings of Fib(s+1) entities. The first two are met
// with equality, and MinMax+ stays under its bound.
func TestFibonacciRings(t *testing.T) {
	for _, c := range []struct{ n, stages, messages, plus, plusBound int }{
		{89, 10, 979, 824, 894},
		{987, 15, 15_792, 13_086, 14_394},
		{10_946, 20, 229_866, 186_326, 206_609},
		{46_368, 23, 1_112_832, 902_762, 1_003_372},
	} {
		require.Equal(t, c.n*c.stages+c.n, c.messages)
		for _, claim := range []properties.Claim{UniAlternate, MinMax} {
			m := runWorst(t, claim, c.n)
			assert.Equal(t, c.messages, m.Messages, "%s on %d", claim.Name, c.n)
			assert.Equal(t, c.stages, m.Variables["sFk"], "%s on %d", claim.Name, c.n)
		}
		assert.Equal(t, c.plus, runWorst(t, MinMaxPlus, c.n).Messages, c.n)
		assert.Equal(t, c.plusBound, plusBound(t, c.n, c.stages))
	}
}

// plusBound evaluates the claim's exact form of (3.27).
func plusBound(t *testing.T, n, stages int) int {
	t.Helper()
	f, err := formula.Parse(strings.TrimPrefix(plusBounds[0].Is, "<="))
	require.NoError(t, err)
	bound, _, err := f.Round(func(name string) int { return map[string]int{"n": n, "sF": stages}[name] })
	require.NoError(t, err)
	return bound
}

func TestWorstRings(t *testing.T) {
	for _, ids := range [][]int{{2, 4, 1, 3, 5}, {4, 6, 2, 5, 7, 3, 8, 1}, {4, 6, 2, 5, 7, 3, 9, 8, 1}, {5, 9, 3, 7, 10, 4, 11, 2, 6, 12, 1, 8, 13}} {
		assert.Equal(t, ids, MinMax.Worst(len(ids)))
	}
}

// Exercise 3.10.38, and the time of Exercise 3.10.35.
func TestWorstRingsMeetTheBoundsAtEverySize(t *testing.T) {
	stages := 1
	for n := 2; n <= depth.Pick(100, 700); n++ {
		if n == fib(stages+2) {
			stages++
		}
		for _, claim := range All() {
			m := runWorst(t, claim, n)
			assert.Less(t, m.Time, 4*n, "%s on %d", claim.Name, n)
			switch claim.Name {
			case UniStages.Name:
				assert.Equal(t, 2*n*bits.Len(uint(n)), m.Messages, "%s on %d", claim.Name, n)
			case MinMaxPlus.Name: // Run has judged its bounds, which are not tight
			default:
				assert.Equal(t, n*stages+n, m.Messages, "%s on %d", claim.Name, n)
			}
		}
	}
}

func TestBitReversalRingIsAsHardAsHalving(t *testing.T) {
	ids := make([]int, 1024)
	for x := range ids {
		ids[x] = 1 + int(bits.Reverse16(uint16(x))>>6)
	}
	assert.Equal(t, 22_528, measure.Run(t, UniStages, together(ids...)).Messages)
}

// The proof shows that every execution has the oracle's leader, so one run names it.
func TestCostsAndLeadersOverAllExecutions(t *testing.T) {
	figure := []int{4, 15, 7, 8, 5, 11, 9, 12} // Fig. 3.22
	for _, c := range []struct {
		claim                   properties.Claim
		ids                     []int
		messages, leader, value int
	}{
		{UniStages, []int{1, 3, 2, 4}, 24, 4, 1},
		{UniStages, figure, 64, 12, 4},
		{UniAlternate, []int{1, 4, 2, 5, 3}, 25, 2, 1},
		{UniAlternateOrdered, []int{1, 4, 2, 5, 3}, 25, 2, 1},
		{MinMax, []int{2, 4, 1, 3, 5}, 25, 4, 2},
		{MinMaxOrdered, []int{2, 4, 1, 3, 5}, 25, 4, 2},
		{MinMax, figure, 40, 15, 7},
		{MinMax, []int{1, 3, 2}, 9, 3, 1},
		{MinMaxPlus, []int{2, 4, 1, 3, 5}, 23, 5, 2},
	} {
		on := together(c.ids...)
		assert.Equal(t, measure.Exactly(c.messages), measure.Prove(t, c.claim, on).Messages, "%s on %v", c.claim.Name, c.ids)
		run := watch(t, c.claim, on.Instance(t, c.claim))
		assert.Equal(t, c.leader, c.ids[run.leader], "%s on %v", c.claim.Name, c.ids)
		assert.Equal(t, c.value, run.stages[len(run.stages)-1][0].value, "%s on %v", c.claim.Name, c.ids)
	}
}

func TestMinMaxPlusCanCostMoreThanMinMax(t *testing.T) {
	on := together(1, 5, 4, 3, 2, 6)
	assert.Equal(t, measure.Exactly(24), measure.Prove(t, MinMax, on).Messages)
	assert.Equal(t, measure.Exactly(27), measure.Prove(t, MinMaxPlus, on).Messages)
}

func TestWhatTheFaultyFormsOfMinMaxPlusCost(t *testing.T) {
	cost := func(name string, ids ...int) int {
		variant, found := properties.Find(MinMaxPlus.Variants, "min-max-plus/"+name)
		require.True(t, found, name)
		variant.Bounds = nil
		return measure.Run(t, variant, together(ids...)).Messages
	}
	assert.Equal(t, 29, cost("as-printed", 1, 5, 4, 3, 2, 6))
	assert.Greater(t, cost("no-witnesses", MinMaxPlus.Worst(89)...), plusBound(t, 89, 10))
}

func TestWorstRingsWithAnyInitiators(t *testing.T) {
	for _, c := range []struct {
		claim       properties.Claim
		n, greatest int
	}{
		{UniStages, 8, 64}, {UniAlternate, 13, 91}, {UniAlternateOrdered, 8, 48}, {MinMax, 13, 91}, {MinMaxOrdered, 8, 48}, {MinMaxPlus, 7, 33},
	} {
		report := measure.Prove(t, c.claim, measure.On{Graph: fmt.Sprint("ring:", c.n), IDs: "worst"})
		assert.Equal(t, measure.Span(2*c.n, c.greatest), report.Messages, c.claim.Name)
	}
}

func TestIDsMayExceedWhatCanBeRecorded(t *testing.T) {
	assert.Equal(t, 6, measure.Run(t, MinMax, together(recordable+1, recordable+2)).Messages)
}

// allStart is the claim with a simultaneous start.
func allStart(claim properties.Claim) properties.Claim {
	claim.Start, claim.Simultaneous = properties.AllInitiators, true
	return claim
}

// The means respect (3.28), which is nH(n) = 14.7.
func TestMeanCostOnSix(t *testing.T) {
	for _, c := range []struct {
		claim properties.Claim
		mean  string
	}{{UniAlternate, "517/20"}, {MinMax, "517/20"}, {MinMaxPlus, "1001/40"}} {
		var total, count int64
		for in := range generators.Enumerate(allStart(c.claim), 6) {
			messages := measure.ProveInstance(t, c.claim, in).Messages
			assert.Equal(t, messages.Min, messages.Max)
			total, count = total+int64(messages.Max), count+1
		}
		assert.Equal(t, c.mean, big.NewRat(total, count).String(), c.claim.Name)
	}
}
