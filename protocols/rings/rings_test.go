package rings

import (
	"math/bits"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func TestCostsOverAllExecutions(t *testing.T) {
	for _, c := range []struct {
		why             string
		claim           properties.Claim
		on              measure.On
		least, greatest int
	}{
		{"the worst case of (3.7)", AsFar, together(5, "ascending", true), 20, 20},
		{"overtaking only saves", AsFar, together(5, "ascending", false), 14, 20},
		{"the best case", AsFar, together(5, "descending", true), 14, 14},
		{"Fig. 3.9", AsFar, together(14, "ascending", true), 119, 119},
		{"any initiators", AllTheWay, measure.On{Graph: "ring:8"}, 64, 64},
		{"three initiators", AllTheWayMinit, measure.On{Graph: "ring:6", Initiators: "0,2,3", Simultaneous: true}, 24, 24},
		{"adjacent increasing initiators", AsFarMinit, measure.On{Graph: "ring:7", Initiators: "0,1,2", Simultaneous: true, FIFO: true}, 25, 25},
		{"both bounds are tight", ProbAsFar, together(5, "ascending", true), 14, 20},
		{"both bounds are tight", ProbAsFarMinit, measure.On{Graph: "ring:7", Initiators: "0,1,2", Simultaneous: true}, 16, 25},
		{"three stages", Control, together(4, "1,3,2,4", false), 27, 36},
		{"three stages", Stages, together(4, "1,3,2,4", true), 26, 29},
		{"three stages", Stages, together(5, "1,2,4,3,5", true), 32, 36},
		{"as with FIFO links", StagesOrdered, together(5, "1,2,4,3,5", false), 32, 36},
		{"Exercise 3.10.15: it can be cheaper", StagesStar, together(5, "1,2,4,3,5", true), 22, 36},
		{"a stage with two candidates", StagesFeedback, together(6, "1,3,4,2,5,6", true), 48, 53},
		{"a Fibonacci ring", Alternate, together(5, "1,4,2,5,3", true), 26, 26},
		{"any initiators", Alternate, measure.On{Graph: "ring:89", IDs: "worst"}, 980, 980},
		{"any initiators", Alternate, measure.On{Graph: "ring:987", IDs: "worst"}, 15_793, 15_793},
		{"three rounds", Franklin, together(4, "4,2,3,1", true), 28, 28},
		{"the best case", ChangRoberts, together(16, "ascending", true), 47, 47},
		{"the worst case", ChangRoberts, together(16, "worst", true), 152, 152},
		{"any initiators", ChangRoberts, measure.On{Graph: "ring:12", IDs: "worst"}, 24, 90},
	} {
		assert.Equal(t, measure.Span(c.least, c.greatest), measure.Prove(t, c.claim, c.on).Messages, "%s: %s", c.claim.Name, c.why)
	}
}

func TestFibonacciRings(t *testing.T) {
	assert.Equal(t, []int{1, 6, 3, 7, 4, 2, 8, 9, 5}, Alternate.Worst(9))
	assert.Equal(t, []int{1, 9, 4, 10, 6, 2, 11, 5, 12, 7, 3, 13, 8}, Alternate.Worst(13))
	for n, messages := range map[int]int{10_946: 229_867, 46_368: 1_112_833} {
		assert.Equal(t, messages, measure.Run(t, Alternate, together(n, "worst", false)).Messages)
	}
}

// §3.3.6: 1.44 n log n in its exact form is met with equality at every size.
func TestWorstRingsMeetTheBounds(t *testing.T) {
	steps, fib, next := 1, 1, 2
	for n := 2; n <= depth.Pick(150, 700); n++ {
		if n == next {
			steps, fib, next = steps+1, next, fib+next
		}
		assert.Equal(t, n*steps+n+1, measure.Run(t, Alternate, together(n, "worst", false)).Messages, n)
		assert.Equal(t, 2*n*(bits.Len(uint(n))-1)+3*n, measure.Run(t, Franklin, together(n, "worst", true)).Messages, n)
	}
}

// Theorem 3.3.1, with the notification: the mean over all arrangements is nH(n) + n.
func TestMeanCostIsHarmonic(t *testing.T) {
	for _, claim := range []properties.Claim{AsFar, ChangRoberts} {
		claim.Direction, claim.FIFO, claim.Start, claim.Simultaneous = properties.OneWay, true, properties.AllInitiators, true
		for n := 2; n <= 6; n++ {
			var elections mean
			for in := range generators.Enumerate(claim, n) {
				messages := measure.ProveInstance(t, claim, in).Messages
				assert.Equal(t, messages.Min, messages.Max)
				elections.add(messages.Max - n)
			}
			assert.Equal(t, harmonicCost(n, n).String(), elections.rat().String(), "%s on %d", claim.Name, n)
		}
	}
}

func TestAsFarTimeBoundsAreTight(t *testing.T) {
	assert.Equal(t, measure.Exactly(3*6-2), measure.Prove(t, AsFar, measure.On{Graph: "ring:6", Initiators: "1"}).Time)
	for n := 2; n <= 5; n++ {
		slowest := 0
		for in := range generators.Enumerate(AsFar, n) {
			in := model.Instance{Network: in.Network, IDs: in.IDs, Initiators: in.Initiators, Optional: true, FIFO: true}
			slowest = max(slowest, measure.ProveInstance(t, AsFar, &in).Time.Max)
		}
		assert.Equal(t, n*(n+3)/2-1, slowest, "unoriented, n = %d", n)
	}
}

func TestAllTheWayTimeBoundIsTight(t *testing.T) {
	assert.Equal(t, measure.Exactly(2*6-1), measure.Prove(t, AllTheWay, measure.On{Graph: "ring:6", Initiators: "0"}).Time)
}

func TestProbAsFarTimeBoundIsTight(t *testing.T) {
	slowest := 0
	for ids := range arrangements(5) {
		in := ringOf(ProbAsFar, ids)
		in.Initiators = in.Initiators[:1]
		slowest = max(slowest, measure.ProveInstance(t, ProbAsFar, in).Time.Max)
	}
	assert.Equal(t, 5*(5+3)/2-1, slowest)
}

// Theorem 3.1.1: entities with the same id stay alike, so both win.
func TestEqualIDsElectTwoLeaders(t *testing.T) {
	end, _ := lockstep(t, AsFar, ringOf(AsFar, []int{1, 1}), func(int) int { return 0 })
	assert.Equal(t, task.Leader, end.State(0).Observe().Status)
	assert.Equal(t, task.Leader, end.State(1).Observe().Status)
}
