package traversal

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func TestMessagesOverAllExecutions(t *testing.T) {
	for _, c := range []struct {
		claim           properties.Claim
		graph           string
		least, greatest int
	}{
		{DFPlusPlus, "complete:3", 8, 10}, // Exercise 2.9.16: two mistakes on the one back edge
		{DFPlusPlus, "ring:4", 11, 13},
		{DFPlusPlus, "complete:4", 15, 21},
		{DFStar, "ring:4", 8, 9},
		{DFStar, "complete:3", 6, 7}, // Exercise 2.9.17: 2n² - 4n + 1 is reached
		{DFStar, "complete:4", 12, 17},
		{DFStar, "complete:5", 20, 31},
		{DFSPT, "complete:5", 20, 31},
		{DFTraversal, "complete:20", 380, 380},
		{DFTraversal, "tree:200", 398, 398},
		{DFPlus, "mesh:8x8", 448, 448},
		{Ring, "ring:300", 300, 300},
		{Complete, "complete:100", 198, 198},
		{Smart, "ring:8", 30, 30},
	} {
		for _, fifo := range []bool{false, true} {
			got := measure.Prove(t, c.claim, measure.On{Graph: c.graph, FIFO: fifo}).Messages
			assert.Equal(t, measure.Span(c.least, c.greatest), got, "%s on %s, FIFO %t", c.claim.Name, c.graph, fifo)
		}
	}
}

// (2.9) is tight: every back edge can have no mistake, or two.
func TestDFPlusPlusReachesBothEnds(t *testing.T) {
	for n := 2; n <= depth.Pick(4, 5); n++ {
		for _, g := range generators.Connected(n) {
			m := len(g.Links())
			for i := range 2 * n {
				in := &model.Instance{Network: g, Initiators: []int{i / 2}, FIFO: i%2 == 1}
				assert.Equal(t, measure.Span(2*m+n-1, 4*m-n+1), measure.ProveInstance(t, DFPlusPlus, in).Messages, generators.Format(g))
			}
		}
	}
}

func TestDFPlusTimes(t *testing.T) {
	for graph, time := range map[string]int{"path:2": 4, "complete:3": 10, "complete:4": 14, "star:6": 12} {
		assert.Equal(t, measure.Exactly(time), measure.Prove(t, DFPlus, measure.On{Graph: graph}).Time, graph)
	}
}

// §2.5.2: the entry port and the ports of the Returns give the df-tree.
func TestEveryDepthFirstProtocolBuildsTheSameTree(t *testing.T) {
	for name, start := range map[string]func() traverser{
		"df-traversal": func() traverser { return new(dfTraversal) },
		"df-plus":      func() traverser { return new(dfPlus) },
		"df-plus-plus": func() traverser { return new(dfPlusPlus) },
	} {
		protocol := model.Define(func(task.None) *treeBuilder { return newTreeBuilder(start()) })
		claim := properties.DepthFirstTree.SolvedBy(protocol, properties.Spec{Name: name, Restrictions: DFSPT.Restrictions})
		for n := 2; n <= depth.Pick(4, 5); n++ {
			for _, g := range generators.Connected(n) {
				for x := range n {
					assert.Equal(t, 1, measure.ProveInstance(t, claim, &model.Instance{Network: g, Initiators: []int{x}}).Outcomes)
				}
			}
		}
	}
}

// Fig. 2.14 and Exercise 2.9.30: every execution ends without the middle link.
func TestTwoInitiatorsBuildAForest(t *testing.T) {
	forest := properties.Problem[task.None, task.Tree]{Name: "forest", Final: func(_ *model.Instance, entities []properties.Seen[task.Tree]) error {
		if entities[1].Output != (task.Tree{Neighbours: model.PortsOf(0), Parent: model.NoPort}) ||
			entities[2].Output != (task.Tree{Neighbours: model.PortsOf(1), Parent: model.NoPort}) {
			return errors.New("the initiators are not the roots of a tree each")
		}
		return nil
	}}
	plain := model.Define(func(task.None) *treeBuilder { return newTreeBuilder(new(dfTraversal)) })
	claim := forest.SolvedBy(plain, properties.Spec{Name: "two-initiators"})
	for _, claim.Rules = range []model.Rules{claim.Rules, DFSPT.Rules} {
		on := measure.On{Graph: "path:4", Initiators: "1,2", FIFO: true, Simultaneous: true}
		assert.Equal(t, 1, measure.Prove(t, claim, on).Outcomes)
	}
}

func violated(t *testing.T, claim properties.Claim, graph string) string {
	t.Helper()
	report, err := measure.Checker(t, claim).Verify(t.Context(), measure.On{Graph: graph}.Instance(t, claim))
	require.NoError(t, err)
	require.Equal(t, checker.Violated, report.Verdict)
	return report.Violated
}

func TestSmartTraversalIsNotDepthFirstInTheNetwork(t *testing.T) {
	claim := properties.DepthFirstTraversal.SolvedBy(smart, Smart.Spec)
	measure.Prove(t, claim, measure.On{Graph: "tree:7"})
	assert.Equal(t, properties.Correctness, violated(t, claim, "complete:3"))
}

// A ring of 2 has parallel links. The protocols work there, but unit delays no
// longer rule out mistakes.
func TestParallelLinks(t *testing.T) {
	for _, claim := range []properties.Claim{DFTraversal, DFPlus, DFPlusPlus, DFStar, DFSPT, Ring, Smart} {
		measure.Prove(t, claim, measure.On{Graph: "ring:2"})
	}
	claim := DFPlusPlus
	claim.Bounds = []properties.Bound{{Of: properties.Value("mu"), Is: "= 0", UnitDelays: true}}
	assert.Equal(t, claim.Bounds[0].String(), violated(t, claim, "ring:2"))
}

// §2.3.2 warns that ideal time sees no mistakes. So it hides a fault in their handling.
func TestUnitDelaysHideALostToken(t *testing.T) {
	faulty, ok := properties.Find(All(), "df-star/waits-after-visited")
	require.True(t, ok)
	for n := 3; n <= 8; n++ {
		on := measure.On{Graph: fmt.Sprint("complete:", n)}
		assert.Equal(t, n*(n-1), measure.Run(t, faulty, on).Messages)
	}
	assert.Equal(t, properties.Termination, violated(t, faulty, "complete:3"))
}

// transit is what is on the links of one configuration.
type transit struct {
	messages, tokens int // a Return is the token too
	ended            bool
}

// transits lists what is on the links in every reachable configuration.
func transits(t *testing.T, claim properties.Claim, graph string) (all []transit) {
	t.Helper()
	in := measure.On{Graph: graph}.Instance(t, claim)
	initial, err := claim.System(in).Initial()
	require.NoError(t, err)
	seen := map[string]bool{}
	for queue := []model.Configuration{initial}; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		now := transit{ended: c.State(0).Observe().Terminal}
		for arc := range in.Arcs() {
			for _, m := range c.InTransit(in.At(arc)) {
				if now.messages++; m != (visited{}) && m != (ack{}) {
					now.tokens++
				}
			}
		}
		all = append(all, now)
		for _, e := range c.Enabled() {
			next, _, err := model.Step(c, e)
			require.NoError(t, err)
			if !seen[next.Key()] {
				seen[next.Key()], queue = true, append(queue, next)
			}
		}
	}
	return all
}

func TestOnlyMistakesPutTwoTokensInTransit(t *testing.T) {
	crowded := func(c transit) bool { return c.messages > 1 }
	doubled := func(c transit) bool { return c.tokens > 1 }
	late := func(c transit) bool { return c.ended && c.messages > 0 }
	assert.False(t, slices.ContainsFunc(transits(t, DFTraversal, "complete:4"), crowded))
	plus := transits(t, DFPlus, "complete:4")
	assert.False(t, slices.ContainsFunc(plus, doubled))
	assert.False(t, slices.ContainsFunc(plus, late))
	for _, claim := range []properties.Claim{DFPlusPlus, DFStar} {
		all := transits(t, claim, "complete:3")
		assert.True(t, slices.ContainsFunc(all, doubled), claim.Name)
		assert.True(t, slices.ContainsFunc(all, late), claim.Name)
	}
}

// cheapest counts the deliveries on each arc in an execution of the least cost.
func cheapest(t *testing.T, claim properties.Claim, in *model.Instance) []int {
	t.Helper()
	c, err := checker.New(claim, checker.Options{Witnesses: true})
	require.NoError(t, err)
	report, err := c.Verify(t.Context(), in)
	require.NoError(t, err)
	require.Equal(t, checker.Proved, report.Verdict)
	deliveries := make([]int, in.Arcs())
	for _, e := range report.Cheapest.Events {
		if e.Kind == model.Delivery {
			deliveries[in.Arc(e.Node, e.Port)]++
		}
	}
	return deliveries
}

// Theorem 2.3.1: without knowledge of the topology no link can stay silent.
func TestTheCheapestExecutionUsesEveryLink(t *testing.T) {
	in := &model.Instance{Network: generators.Complete(4), Initiators: []int{0}}
	for _, claim := range []properties.Claim{DFTraversal, DFPlus, DFPlusPlus, DFStar, DFSPT, Smart} {
		deliveries := cheapest(t, claim, in)
		for arc, count := range deliveries {
			assert.Positive(t, count+deliveries[in.Opposite(arc)], claim.Name)
		}
	}
}

// Exercise 2.9.13: the virtual ring crosses each link of a tree once each way.
func TestTheTokenMakesAVirtualRingOfATree(t *testing.T) {
	for i, g := range generators.Trees(7) {
		in := &model.Instance{Network: g, Initiators: []int{i % 7}}
		assert.Equal(t, slices.Repeat([]int{1}, 2*7-2), cheapest(t, DFTraversal, in), generators.Format(g))
	}
}
