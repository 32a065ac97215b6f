package rings

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

// meanElections averages over every arrangement and every outcome of the
// initiators' coins, which have the given number of sides.
func meanElections(t *testing.T, claim properties.Claim, n int, initiators []int, sides int) *big.Rat {
	var elections mean
	for ids := range arrangements(n) {
		if len(initiators) == n && ids[0] != 1 {
			continue // a rotation of another ring
		}
		in := ringOf(claim, ids)
		in.Initiators = initiators
		for coins := range generators.Each(func(src properties.Source) []int {
			coins := make([]int, n)
			for _, x := range initiators {
				coins[x] = src.Choose(sides)
			}
			return coins
		}) {
			_, sent := lockstep(t, claim, in, func(x int) int { return coins[x] })
			elections.add(sent)
		}
	}
	return elections.rat()
}

// Theorems 3.3.2 and 3.3.4, for every set of initiators up to rotation. The
// factor √2/2 of the second is exceeded.
func TestMeanCostAmongInitiators(t *testing.T) {
	n := depth.Pick(5, 6)
	for set := 1; set < 1<<n; set += 2 {
		initiators := slices.DeleteFunc([]int{0, 1, 2, 3, 4, 5}, func(x int) bool { return set>>x&1 == 0 })
		harmonic := harmonicCost(n, len(initiators))
		assert.Equal(t, harmonic.String(), meanElections(t, AsFarMinit, n, initiators, 1).String(), initiators)
		ratio, _ := new(big.Rat).Quo(meanElections(t, ProbAsFarMinit, n, initiators, 2), harmonic).Float64()
		assert.LessOrEqual(t, ratio, 1.0, initiators)
		assert.Greater(t, ratio, math.Sqrt2/2, initiators)
	}
}

func TestProbAsFarExactMeans(t *testing.T) {
	for n, want := range map[int]string{3: "21/4", 4: "47/6", 5: "505/48", 6: "1073/80"} {
		assert.Equal(t, want, meanElections(t, ProbAsFar, n, []int{0, 1, 2, 3, 4, 5}[:n], 2).String(), n)
	}
}

// Theorem 3.3.3 is a limit: the mean over nH(n) falls towards √2/2, slowly.
func TestProbAsFarMeanFallsTowardsItsLimit(t *testing.T) {
	random, previous := rand.New(rand.NewPCG(1, 1)), 1.0
	for _, c := range []struct {
		n, runs int
		ratio   float64
	}{{16, 500, 0.863}, {128, 100, 0.809}, {1024, 30, 0.781}} {
		var elections mean
		for range c.runs {
			_, sent := lockstep(t, ProbAsFar, ringOf(ProbAsFar, shuffled(random, c.n)), func(int) int { return random.IntN(2) })
			elections.add(sent)
		}
		ratio, _ := new(big.Rat).Quo(elections.rat(), harmonicCost(c.n, c.n)).Float64()
		assert.InDelta(t, c.ratio, ratio, 0.02, c.n)
		assert.Less(t, ratio, previous, c.n)
		previous = ratio
	}
}

// (3.28) and (3.30): no election averages fewer than nH(n) messages in one-way
// rings, or half of that in two-way ones. Here even the cheapest executions do not.
func TestMeansRespectTheLowerBounds(t *testing.T) {
	for _, claim := range All() {
		for n := 2; n <= depth.Pick(4, 5); n++ {
			least := harmonicCost(n, n)
			if claim.Direction == properties.TwoWay {
				least.Mul(least, big.NewRat(1, 2))
			} else {
				claim.Direction = properties.OneWay
			}
			var cheapest mean
			for ids := range arrangements(n) {
				if in := together(n, "", true).Instance(t, claim); ids[0] == 1 {
					in.IDs = ids
					cheapest.add(measure.ProveInstance(t, claim, in).Messages.Min)
				}
			}
			assert.GreaterOrEqual(t, cheapest.rat().Cmp(least), 0, "%s on %d averages %s", claim.Name, n, cheapest.rat())
		}
	}
}
