package rings_test

import (
	"fmt"
	"math/big"
	"math/bits"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
	"github.com/everyway-go/everyway/protocols/rings"
)

// together is a ring on which all start at once.
func together(n int, ids string, fifo bool) measure.On {
	return measure.On{Graph: fmt.Sprint("ring:", n), IDs: ids, Initiators: "all", Simultaneous: true, FIFO: fifo}
}

func TestCostsOverAllExecutions(t *testing.T) {
	for _, c := range []struct {
		why             string
		claim           properties.Claim
		on              measure.On
		least, greatest int
	}{
		{"the worst case of (3.7)", rings.AsFar, together(5, "ascending", true), 20, 20},
		{"overtaking only saves", rings.AsFar, together(5, "ascending", false), 14, 20},
		{"the best case", rings.AsFar, together(5, "descending", true), 14, 14},
		{"Fig. 3.9", rings.AsFar, together(14, "ascending", true), 119, 119},
		{"a Fibonacci ring", rings.Alternate, together(5, "1,4,2,5,3", true), 26, 26},
		{"any initiators", rings.Alternate, measure.On{Graph: "ring:89", IDs: "worst"}, 980, 980},
		{"any initiators", rings.Alternate, measure.On{Graph: "ring:987", IDs: "worst"}, 15_793, 15_793},
		{"three rounds", rings.Franklin, together(4, "4,2,3,1", true), 28, 28},
		{"the best case", rings.ChangRoberts, together(16, "ascending", true), 47, 47},
		{"the worst case", rings.ChangRoberts, together(16, "worst", true), 152, 152},
		{"any initiators", rings.ChangRoberts, measure.On{Graph: "ring:12", IDs: "worst"}, 24, 90},
	} {
		assert.Equal(t, measure.Span(c.least, c.greatest), measure.Prove(t, c.claim, c.on).Messages, "%s: %s", c.claim.Name, c.why)
	}
}

func TestFibonacciRings(t *testing.T) {
	assert.Equal(t, []int{1, 6, 3, 7, 4, 2, 8, 9, 5}, rings.Alternate.Worst(9))
	assert.Equal(t, []int{1, 9, 4, 10, 6, 2, 11, 5, 12, 7, 3, 13, 8}, rings.Alternate.Worst(13))
	for n, messages := range map[int]int{10_946: 229_867, 46_368: 1_112_833} {
		assert.Equal(t, messages, measure.Run(t, rings.Alternate, together(n, "worst", false)).Messages)
	}
}

// §3.3.6: 1.44 n log n in its exact form is met with equality at every size.
func TestWorstRingsMeetTheBounds(t *testing.T) {
	steps, fib, next := 1, 1, 2
	for n := 2; n <= depth.Pick(150, 700); n++ {
		if n == next {
			steps, fib, next = steps+1, next, fib+next
		}
		assert.Equal(t, n*steps+n+1, measure.Run(t, rings.Alternate, together(n, "worst", false)).Messages, n)
		assert.Equal(t, 2*n*(bits.Len(uint(n))-1)+3*n, measure.Run(t, rings.Franklin, together(n, "worst", true)).Messages, n)
	}
}

// Theorem 3.3.1, with the notification: the mean over all arrangements is nH(n) + n.
func TestMeanCostIsHarmonic(t *testing.T) {
	for _, claim := range []properties.Claim{rings.AsFar, rings.ChangRoberts} {
		claim.Direction, claim.FIFO, claim.Start, claim.Simultaneous = properties.OneWay, true, properties.AllInitiators, true
		harmonic := big.NewRat(1, 1)
		for n := int64(2); n <= 6; n++ {
			harmonic.Add(harmonic, big.NewRat(1, n))
			var total, count int64
			for in := range generators.Enumerate(claim, int(n)) {
				messages := measure.ProveInstance(t, claim, in).Messages
				assert.Equal(t, messages.Min, messages.Max)
				total, count = total+int64(messages.Max), count+1
			}
			want := new(big.Rat).Add(harmonic, big.NewRat(1, 1))
			assert.Equal(t, want.Mul(want, big.NewRat(n, 1)).String(), big.NewRat(total, count).String(), "%s on %d", claim.Name, n)
		}
	}
}

func TestAsFarTimeBoundsAreTight(t *testing.T) {
	assert.Equal(t, measure.Exactly(3*6-2), measure.Prove(t, rings.AsFar, measure.On{Graph: "ring:6", Initiators: "1"}).Time)
	for n := 2; n <= 5; n++ {
		slowest := 0
		for in := range generators.Enumerate(rings.AsFar, n) {
			in := model.Instance{Network: in.Network, IDs: in.IDs, Initiators: in.Initiators, Optional: true, FIFO: true}
			slowest = max(slowest, measure.ProveInstance(t, rings.AsFar, &in).Time.Max)
		}
		assert.Equal(t, n*(n+3)/2-1, slowest, "unoriented, n = %d", n)
	}
}
