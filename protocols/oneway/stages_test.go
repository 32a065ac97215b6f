package oneway

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

// A watched run is what the links of one execution carried. Its places are nodes.
type watched struct {
	game
	travelled map[envelope]int // the hops of each value in each stage
}

// watch runs the real entities under unit delays.
func watch(t *testing.T, claim properties.Claim, in *model.Instance) watched {
	t.Helper()
	w := watched{travelled: map[envelope]int{}}
	sys, states := claim.System(in), make([]model.State, in.Nodes())
	var actor model.Actor
	var queue []model.Event
	for x := range states {
		states[x], _ = actor.Start(sys, x)
	}
	for _, x := range in.Initiators {
		queue = append(queue, model.Event{Kind: model.Impulse, Node: x})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		x := queue[0].Node
		effect, fault := actor.Act(sys, &states[x], &queue[0], nil)
		if fault != nil {
			t.Fatal(fault)
		}
		for _, letter := range effect.Sends {
			y, port := in.Peer(x, letter.Port)
			queue = append(queue, model.Event{Kind: model.Delivery, Node: y, Port: port, Message: letter.Message})
			if e, ok := letter.Message.(envelope); ok {
				w.see(x, e)
			}
		}
	}
	w.leader = slices.IndexFunc(states, func(s model.State) bool { return s.Observe().Status == task.Leader })
	w.stages = inRingOrder(w.stages)
	return w
}

func (w *watched) see(sender int, e envelope) {
	if e.passed = 0; e.stage > len(w.stages) {
		w.stages = append(w.stages, nil)
	}
	if w.travelled[e]++; w.travelled[e] == 1 {
		w.stages[e.stage-1] = append(w.stages[e.stage-1], token{sender, e.value})
	}
}

func inRingOrder(stages [][]token) [][]token {
	for _, tokens := range stages {
		slices.SortFunc(tokens, func(a, b token) int { return a.place - b.place })
	}
	return stages
}

// costs lists the envelopes sent in each stage.
func (w *watched) costs() []int {
	costs := make([]int, len(w.stages))
	for e, hops := range w.travelled {
		costs[e.stage-1] += hops
	}
	return costs
}

func watchRing(t *testing.T, claim properties.Claim, ids ...int) watched {
	t.Helper()
	return watch(t, claim, together(ids...).Instance(t, claim))
}

// hardRings draws random rings, and worst ones with a few ids exchanged.
func hardRings(claim properties.Claim) (rings [][]int) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range depth.Pick(100, 4000) {
		n := 2 + random.IntN(depth.Pick(200, 1008))
		ids := claim.Worst(n)
		swap := func(x, y int) { ids[x], ids[y] = ids[y], ids[x] }
		if i%2 == 0 {
			random.Shuffle(n, swap)
		}
		for range random.IntN(4) {
			swap(random.IntN(n), random.IntN(n))
		}
		rings = append(rings, ids)
	}
	return rings
}

func TestEveryStageIsTheOracles(t *testing.T) {
	for _, c := range []struct {
		claim  properties.Claim
		oracle oracle
	}{{UniStages, stagesOracle}, {UniAlternate, alternateOracle}, {MinMax, minMaxOracle}, {MinMaxPlus, minMaxPlusOracle}} {
		for _, ids := range hardRings(c.claim) {
			in := together(ids...).Instance(t, c.claim)
			want, got := c.oracle.play(in, in.Initiators), watch(t, c.claim, in)
			require.Equal(t, inRingOrder(want.stages), got.stages, "%s on %v", c.claim.Name, ids)
			require.Equal(t, want.leader, got.leader, "%s on %v", c.claim.Name, ids)
			if c.claim.Name == UniStages.Name || c.claim.Name == UniAlternate.Name {
				require.Equal(t, 1, got.lastValue(), "%s on %v", c.claim.Name, ids)
			}
			for i := 2; i < len(got.stages) && c.claim.Name != MinMaxPlus.Name; i++ {
				require.GreaterOrEqual(t, len(got.stages[i-2]), len(got.stages[i-1])+len(got.stages[i]), "(3.25): %s on %v", c.claim.Name, ids)
			}
		}
	}
}

func TestUniStagesOnFigure322(t *testing.T) {
	var values [][]int
	for _, tokens := range watchRing(t, UniStages, 4, 15, 7, 8, 5, 11, 9, 12).stages[1:] {
		var stage []int
		for _, token := range tokens {
			stage = append(stage, token.value)
		}
		values = append(values, slices.Sorted(slices.Values(stage)))
	}
	assert.Equal(t, [][]int{{4, 5, 7, 9}, {4, 5}, {4}}, values)
}

// Against Exercise 3.10.37: node 3 survives stage 2, and so does node 1 before it.
func TestConsecutiveCandidatesCanSurviveAnEvenStage(t *testing.T) {
	stages := watchRing(t, MinMax, 2, 4, 1, 3, 5).stages
	assert.Equal(t, [][]token{{{1, 2}, {3, 1}, {4, 3}}, {{1, 3}, {3, 2}}}, stages[1:3])
}

func TestMinMaxPlusStageByStage(t *testing.T) {
	run := watchRing(t, MinMaxPlus, MinMaxPlus.Worst(89)...)
	assert.Equal(t, []int{89, 89, 47, 89, 49, 89, 50, 89, 55, 89}, run.costs())
	for _, ids := range hardRings(MinMaxPlus) {
		requireSavings(t, watchRing(t, MinMaxPlus, ids...), ids)
	}
}

// The exact form of (3.27) is met up to n = 7, but not at 8 or 9.
func TestMinMaxPlusOnEverySmallRing(t *testing.T) {
	bounds, maxima := []int{6, 12, 16, 23, 28, 33, 46, 51}, []int{6, 12, 16, 23, 28, 33, 44, 50}
	for n := 2; n <= 9; n++ {
		assert.Equal(t, bounds[n-2], plusBound(t, n, cyclic.FibonacciSteps(n)))
		greatest := 0
		for in := range generators.Enumerate(allStart(MinMaxPlus), n) {
			run, messages := watch(t, MinMaxPlus, in), n
			requireSavings(t, run, in.IDs)
			for _, cost := range run.costs() {
				messages += cost
			}
			greatest = max(greatest, messages)
		}
		assert.Equal(t, maxima[n-2], greatest, n)
	}
}

// requireSavings checks each step of the analysis that leads to (3.27).
func requireSavings(t *testing.T, run watched, ids []int) {
	t.Helper()
	n, costs := len(ids), run.costs()
	check := func(holds bool, stage int, what string) {
		if !holds {
			t.Fatalf("stage %d on %v breaks %s; the stages cost %v", stage, ids, what, costs)
		}
	}
	check(len(costs) <= cyclic.FibonacciSteps(n), len(costs), "the number of stages")
	for i := 1; i <= len(costs); i++ {
		check(costs[i-1] <= n, i, "the cost of a stage")
		if odd(i) && i >= 3 && i < len(costs) {
			check(costs[i-1] <= n-len(run.stages[i])*fib(i), i, "Exercise 3.10.44")
			check(float64(costs[i-1]+costs[i]) <= (4-math.Sqrt(5))*float64(n), i, "the cost of two stages")
		}
	}
	for e, hops := range run.travelled {
		if !odd(e.stage) && e.stage < len(costs) {
			promoted := run.travelled[envelope{value: e.value, stage: e.stage + 1}] > 0
			check(hops >= fib(e.stage) && (!promoted || hops >= fib(e.stage+1)), e.stage, "Property 3.3.1")
		}
	}
}
