package grids

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func torus(s int, initiators string) measure.On {
	return measure.On{Graph: fmt.Sprintf("torus:%dx%[1]d", s), Initiators: initiators}
}

func TestALoneCandidate(t *testing.T) {
	for s, messages := range map[int]int{3: 36, 4: 63, 5: 100} {
		assert.Equal(t, measure.Exactly(messages), measure.Prove(t, MarkBoundary, torus(s, "0")).Messages, s)
		if s != 4 {
			assert.Equal(t, messages+16*s*s, measure.Run(t, MarkBoundaryUnoriented, torus(s, "0")).Messages, s)
		}
	}
}

func TestEitherOfTwoCandidatesCanWin(t *testing.T) {
	report := measure.Prove(t, MarkBoundary, torus(3, "0,1"))
	assert.Equal(t, measure.Span(36, 41), report.Messages)
	assert.Equal(t, 2, report.Outcomes)
}

func TestEveryFewCandidatesOnTheSmallestTorus(t *testing.T) {
	for set := range uint(1 << 9) {
		if bits.OnesCount(set) != depth.Pick(3, 4) {
			continue
		}
		in := torus(3, "0").Instance(t, MarkBoundary)
		in.Initiators = slices.DeleteFunc([]int{0, 1, 2, 3, 4, 5, 6, 7, 8}, func(x int) bool { return set>>x&1 == 0 })
		measure.ProveInstance(t, MarkBoundary, in)
	}
}

func TestMarkBoundaryOnLargerTori(t *testing.T) {
	for s, initiators := range map[int]string{4: "0,5,10", 5: "0,6,13"} {
		assert.Equal(t, 3, measure.Prove(t, MarkBoundary, torus(s, initiators)).Outcomes, s)
	}
	crowded := torus(20, "all")
	crowded.IDs = "random"
	for _, claim := range []properties.Claim{MarkBoundary, MarkBoundaryUnoriented} {
		measure.Run(t, claim, crowded)
	}
}

func TestTheAnalysisIsLinearAndLeavesOneCandidate(t *testing.T) {
	b, _ := MarkBoundary.Variable("B")
	for s, want := range map[int]int{3: 196, 4: 447, 5: 824, 8: 2655, 16: 12503} {
		assert.Equal(t, want, b.Of(properties.Run{Instance: &model.Instance{Network: generators.Torus(s, s)}}), s)
	}
	for s := 3; s <= 3000; s++ {
		plan, total := planStages(s), s*s-1
		for _, stage := range plan {
			total += stage.greatestCost()
		}
		require.LessOrEqual(t, total, 56*s*s, s)
		require.Equal(t, 1, plan[len(plan)-1].candidates, s)
	}
	assert.Len(t, planStages(10), boundedStages)
}

// The survey has too many interleavings to search, but only one result. This
// proves what follows it, under drawn ids and port numbers.
func TestHandrailsSteerInEveryExecution(t *testing.T) {
	surveyed := properties.Problem[survey, task.Role]{
		Name: "elect", Final: properties.Elect.Final, Invariants: properties.Elect.Invariants,
		Input: func(in *model.Instance, x int) (s survey) {
			for p := range model.Port(4) {
				y, back := in.Peer(x, p)
				s.near[p] = in.IDs[y]
				for q := range model.PortsOf(0, 1, 2, 3).Without(back).All() {
					s.far[p] = append(s.far[p], in.IDs[in.Neighbour(y, q)])
				}
			}
			return s
		},
	}
	spec := MarkBoundary.Spec
	spec.Restrictions = MarkBoundaryUnoriented.Restrictions
	claim := surveyed.SolvedBy(model.Define(func(s survey) *markBoundary { return &markBoundary{compass: &s} }), spec)
	proved := map[int]int{}
	for seed := range uint64(depth.Pick(20, 200)) {
		if in := generators.Draw(generators.Seeded(seed, 0), claim, []int{9, 25}[seed%2]); in != nil {
			in.Initiators, in.Optional = []int{0, 1 + int(seed)%6, 7}, false
			measure.ProveInstance(t, claim, in)
			proved[in.Nodes()]++
		}
	}
	assert.Len(t, proved, 2, "both sizes were drawn")
}
