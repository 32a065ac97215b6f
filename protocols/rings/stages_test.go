package rings

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func TestStagesUnderUnitDelays(t *testing.T) {
	reversed := Stages
	reversed.Worst = cyclic.BitReversal
	assert.Equal(t, 23_553, measure.Run(t, reversed, together(1024, "worst", true)).Messages)
	assert.Equal(t, 73, measure.Run(t, Stages, together(8, "4,15,7,8,5,11,9,12", true)).Messages, "Fig. 3.22")
	for n, messages := range map[int]int{2: 13, 9: 76, 18: 205, 729: 13_852} {
		assert.Equal(t, messages, measure.Run(t, StagesFeedback, together(n, "worst", true)).Messages, n)
	}
}

// Exercises 3.10.9 and 3.10.22.
func TestWorstRingsTakeTheMostStages(t *testing.T) {
	thirds, next := 2, 6
	for n := 2; n <= depth.Pick(70, 700); n++ {
		if n == next {
			thirds, next = thirds+1, 3*next
		}
		for _, claim := range []properties.Claim{Stages, StagesMinit, StagesOrdered, StagesStar} {
			assert.Equal(t, 2*n*(bits.Len(uint(n))-1)+3*n+1, measure.Run(t, claim, together(n, "worst", true)).Messages, "%s on %d", claim.Name, n)
		}
		assert.Equal(t, thirds, measure.Run(t, StagesFeedback, together(n, "worst", true)).Variables["s"], n)
	}
}

// Rings on which a careless form of each protocol fails, or which have more
// stages than those of the default proof.
func TestStagesOnHardRings(t *testing.T) {
	measure.Prove(t, StagesStar, measure.On{Graph: "ring:5", IDs: "1,2,4,3,5"})
	for _, claim := range []properties.Claim{StagesFeedback, StagesFeedbackMinit} {
		measure.Prove(t, claim, measure.On{Graph: "ring:6", IDs: "1,3,4,2,5,6"})
	}
	assert.Equal(t, measure.Span(66, 73), measure.Prove(t, Stages, together(8, "worst", true)).Messages)
}

// Exercise 3.10.19 says that as many segments get no feedback as candidates
// survive. Here one survives, and two of the four segments get none.
func TestSegmentsWithoutFeedbackCanOutnumberTheSurvivors(t *testing.T) {
	claim := StagesFeedback
	claim.Bounds = []properties.Bound{{Of: properties.Value("s"), Is: "= 2"}, {Of: properties.MessagesOf("feedback"), Is: "= 2"}}
	measure.Prove(t, claim, together(4, "1,3,2,4", true))
}

// wander runs a random execution, and calls visit after each step.
func wander(t *testing.T, random *rand.Rand, w *model.Walk, visit func(model.Event, model.Effect)) {
	t.Helper()
	for events := w.Enabled(); len(events) > 0; events = w.Enabled() {
		e := events[random.IntN(len(events))]
		effect, err := w.Step(e)
		require.NoError(t, err)
		visit(e, effect)
	}
}

func TestCandidatesAreTheOraclesInEveryStage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		claim properties.Claim
		reach int
	}{{Stages, 1}, {StagesOrdered, 1}, {StagesFeedback, 2}} {
		for i := range depth.Pick(60, 6000) {
			ids := shuffled(random, 2+i%30)
			want, got := map[int]int{}, map[int]int{} // by id, its own messages: two for each stage
			for _, id := range slices.Concat(cyclic.Play(ids, cyclic.LeastWithin(c.reach))...) {
				want[id] += 2
			}
			wander(t, random, walk(t, c.claim, ringOf(c.claim, ids)), func(e model.Event, effect model.Effect) {
				for _, letter := range effect.Sends {
					if b, _ := letter.Message.(ballot); b.id == ids[e.Node] || letter.Message == (election{ids[e.Node]}) {
						got[ids[e.Node]]++
					}
				}
			})
			require.Equal(t, want, got, "%s on %v", c.claim.Name, ids)
		}
	}
}

// Exercise 3.10.7, on random executions.
func TestOneMessageAtMostWaitsAtAClosedPort(t *testing.T) {
	random, longest := rand.New(rand.NewPCG(1, 1)), 0
	for i := range depth.Pick(200, 20_000) {
		in := ringOf(Stages, shuffled(random, 2+i%15))
		w := walk(t, Stages, in)
		wander(t, random, w, func(model.Event, model.Effect) {
			for x := range in.Nodes() {
				for p := range model.Port(2) {
					if w.State(x).Observe().Status == waiting && !w.State(x).Accepts(in, p) {
						longest = max(longest, len(w.InTransit(x, p)))
					}
				}
			}
		})
	}
	assert.Equal(t, 1, longest)
}
