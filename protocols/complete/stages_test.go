package complete

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

// bitReversal gives node x, of 2^j, the id 1 + x with its bits reversed.
func bitReversal(j int) string {
	var ids []string
	for x := range uint(1) << j {
		ids = append(ids, strconv.Itoa(1+int(bits.Reverse(x)>>(bits.UintSize-j))))
	}
	return strings.Join(ids, ",")
}

func TestStagesOverAllExecutions(t *testing.T) {
	for _, c := range []struct {
		why      string
		claim    properties.Claim
		on       measure.On
		messages int
	}{
		{"both messages use one link", KelectStages, measure.On{Graph: "complete:2"}, 9},
		{"more than 8n - 12", KelectStages, measure.On{Graph: "complete:3"}, 14},
		{"three stages", KelectStages, measure.On{Graph: "complete:4", IDs: "1,3,2,4"}, 23},
		{"four stages", KelectStages, measure.On{Graph: "complete:8", IDs: bitReversal(3)}, 51},
		{"laps of 6, 6 and 6 hops", ChordalStages, measure.On{Graph: "chordal:6,1", IDs: "1,4,5,2,6,3"}, 41},
		{"laps of 6, 6 and 4 hops", ChordalStages, measure.On{Graph: "chordal:6,1,2", IDs: "1,4,5,2,6,3"}, 37},
		{"laps of 6, 6 and 2 hops", ChordalStages, measure.On{Graph: "chordal:6,1,3", IDs: "1,4,5,2,6,3"}, 33},
	} {
		assert.Equal(t, measure.Exactly(c.messages), measure.Prove(t, c.claim, c.on).Messages, "%s: %s", c.claim.Name, c.why)
	}
}

// Figure 3.47: node 0 meets rivals 5 places clockwise and 3 counterclockwise in
// stage 2, and the three then reach each other directly.
func TestShortcutsAreTheDistancesCounted(t *testing.T) {
	in := measure.On{Graph: complete(12), IDs: "1,4,5,6,7,2,8,9,10,3,11,12"}.Instance(t, KelectStages)
	start, err := KelectStages.System(in).Initial()
	require.NoError(t, err)
	used := map[int][]model.Label{}
	for w := start.Walk(); !w.Final(); {
		event := w.Enabled()[0]
		effect, err := w.Step(event)
		require.NoError(t, err)
		for _, letter := range effect.Sends {
			if e, ok := letter.Message.(election); ok && e.stage == 3 {
				used[event.Node] = append(used[event.Node], in.Label(event.Node, letter.Port))
			}
		}
	}
	assert.Len(t, used, 3)
	assert.ElementsMatch(t, []model.Label{5, 12 - 3}, used[0])
	assert.ElementsMatch(t, []model.Label{4, 12 - 5}, used[5])
	assert.ElementsMatch(t, []model.Label{3, 12 - 4}, used[9])
}

func TestKelectOverAllOrdersOfTheIDs(t *testing.T) {
	hops, _ := KelectStages.Variable("hops")
	for n, want := range map[int][2]int{5: {24, 28}, 6: {29, 35}, 7: {34, 40}, 8: {39, 51}} {
		g := generators.Complete(n)
		var costs []int
		for ids := range generators.Each(func(src properties.Source) (ids []int) {
			for id := n; id > 1; id-- {
				ids = slices.Insert(ids, src.Choose(len(ids)+1), id)
			}
			return append(ids, 1)
		}) {
			costs = append(costs, 2*hops.Of(properties.Run{Instance: &model.Instance{Network: g, IDs: ids}})+n-1)
		}
		assert.Equal(t, want, [2]int{slices.Min(costs), slices.Max(costs)}, n)
	}
}

func TestBitReversalMeetsTheBounds(t *testing.T) {
	for j := 1; j <= depth.Pick(7, 10); j++ {
		n := 1 << j
		cost := func(claim properties.Claim, graph string) int {
			return measure.Run(t, claim, measure.On{Graph: graph, IDs: bitReversal(j), Initiators: "all"}).Messages
		}
		assert.Equal(t, 7*n-5, cost(KelectStages, complete(n)), n)
		assert.Equal(t, 7*n-5, cost(ChordalStages, complete(n)), "every chord, n = %d", n)
		assert.Equal(t, 7*n-5, cost(ChordalStages, doubleCube(n)), "every gap is a chord, n = %d", n)
		assert.Equal(t, 2*n*(j+1)+n-1, cost(ChordalStages, fmt.Sprintf("chordal:%d,1", n)), "plain Stages, n = %d", n)
	}
}

func doubleCube(n int) string {
	graph := fmt.Sprint("chordal:", n)
	for span := 1; span < n; span *= 2 {
		graph += fmt.Sprint(",", span)
	}
	return graph
}

func TestTheDoubleCubeIsLinear(t *testing.T) {
	for _, n := range []int{11, 100, 1023, depth.Pick(1500, 50_000)} {
		for _, ids := range []string{"worst", "random"} {
			assert.Less(t, measure.Run(t, ChordalStages, measure.On{Graph: doubleCube(n), IDs: ids, Initiators: "all"}).Messages, 10*n)
		}
	}
}

func TestWhichBoundsApplyToAChordalRing(t *testing.T) {
	for graph, want := range map[string][2]int{
		"chordal:3,1": {1, 1}, "chordal:11,1,3": {1, 0}, "chordal:16,1,2,4": {2, 0}, "chordal:16,1,2,4,8": {2, 1}, "complete:9": {4, 1},
	} {
		in := measure.On{Graph: graph}.Instance(t, ChordalStages)
		assert.Equal(t, want, [2]int{consecutiveChords(in), hasDoubleCube(in)}, graph)
	}
}

// §3.6.2 and §3.6.3: on the same network, labels save messages.
func TestLabelsMatter(t *testing.T) {
	on := measure.On{Graph: complete(256), IDs: "random", Initiators: "all"}
	assert.Less(t, measure.Run(t, KelectStages, on).Messages, measure.Run(t, Elect, on).Messages)
}

func TestAChordalRingSurvivesShrinkingAndATraceFile(t *testing.T) {
	faulty, _ := properties.Find(All(), "chordal-stages/one-hop")
	c := measure.Checker(t, faulty)
	report, err := c.Verify(t.Context(), measure.On{Graph: "chordal:16,1,3", IDs: bitReversal(4)}.Instance(t, faulty))
	require.NoError(t, err)
	require.Equal(t, checker.Violated, report.Verdict)
	found := counterexamples.Shrink(t.Context(), c, report)
	assert.Less(t, found.Instance.Nodes(), 16)

	saved, err := counterexamples.Read(bytes.NewReader(found.Encode()))
	require.NoError(t, err)
	assert.Equal(t, found.Instance.Network, saved.Instance.Network)
	assert.Contains(t, generators.Format(saved.Instance.Network), "chordal:")
	_, replayed, err := saved.Replay(t.Context(), faulty, checker.Options{})
	require.NoError(t, err)
	require.NotNil(t, replayed)
	assert.Equal(t, found.Violation.Property, replayed.Violation.Property)
}
