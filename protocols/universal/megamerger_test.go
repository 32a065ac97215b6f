package universal

import (
	"fmt"
	"slices"
	"strings"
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

func TestTheLastFriendlyMergerGivesTheLeader(t *testing.T) {
	for graph, leader := range map[string]int{"edges:0-1:1,1-2:2,0-2:3": 0, "edges:0-1:1,1-2:3,2-3:2": 1} {
		claim := MegaMerger
		claim.Problem.Final = func(_ *model.Instance, entities []model.Observation) error {
			if entities[leader].Status != task.Leader {
				return fmt.Errorf("node %d is not leader", leader)
			}
			return nil
		}
		measure.Prove(t, claim, measure.On{Graph: graph})
	}
}

// A sweep takes one order of the weights beyond 3 nodes.
func TestEveryOrderOfTheWeights(t *testing.T) {
	for _, g := range slices.Concat(generators.Connected(4), generators.Connected(5)) {
		if len(g.Links()) > depth.Pick(4, 6) {
			continue
		}
		for graph := range generators.Each(func(src properties.Source) string {
			var edges []string
			links := slices.Clone(g.Links())
			for len(links) > 0 {
				i := src.Choose(len(links))
				edges = append(edges, fmt.Sprintf("%d-%d:%d", links[i].From.Node, links[i].To.Node, len(links)))
				links = slices.Delete(links, i, i+1)
			}
			return "edges:" + strings.Join(edges, ",")
		}) {
			measure.Prove(t, MegaMerger, measure.On{Graph: graph})
		}
	}
}

// Property 3.8.8 is tight on a path that pairs up, then pairs the pairs, and so on.
func TestLevelsReachLogN(t *testing.T) {
	for level := 1; level <= 7; level++ {
		n := 1 << level
		var edges []string
		for x := 1; x < n; x++ {
			edges = append(edges, fmt.Sprintf("%d-%d:%d", x-1, x, (x&-x)*n+x))
		}
		run := measure.Run(t, MegaMerger, measure.On{Graph: "edges:" + strings.Join(edges, ","), Initiators: "all"})
		assert.Equal(t, level, run.Variables["level"])
	}
}

// Property 3.8.7: at least 2^i districts take the name of a city of level i.
func TestCitiesDoubleWithEachLevel(t *testing.T) {
	for seed := range uint64(40) {
		src := generators.Seeded(seed, 0)
		in := generators.Draw(src, MegaMerger, 24)
		c, err := MegaMerger.System(in).Initial()
		require.NoError(t, err)
		told := map[city]int{}
		for events := c.Enabled(); len(events) > 0; events = c.Enabled() {
			var effect model.Effect
			c, effect, err = model.Step(c, events[src.Choose(len(events))])
			require.NoError(t, err)
			for _, letter := range effect.Sends {
				if m, ok := letter.Message.(start); ok {
					told[m.city]++
				}
			}
		}
		require.NotEmpty(t, told)
		for city, districts := range told {
			assert.GreaterOrEqual(t, districts+2, 1<<city.level, "the two founders need no telling")
		}
	}
}

func TestThePrintedTextWorksOnFIFOLinks(t *testing.T) {
	printed, _ := properties.Find(All(), "mega-merger/as-printed")
	for _, graph := range []string{"edges:0-1", "edges:0-1:1,1-2:3,2-3:2", "edges:1-2:1,2-3:2,0-2:3,0-1:4"} {
		measure.Prove(t, printed, measure.On{Graph: graph, FIFO: true})
	}
}

// Property 3.8.4 needs distinct weights: here each node asks to merge with the next.
func TestEqualWeightsDeadlockATriangle(t *testing.T) {
	var links []model.Link
	for x := range 3 {
		links = append(links, model.Link{From: model.End{Node: x}, To: model.End{Node: (x + 1) % 3, Port: 1}, Weight: 1})
	}
	g, err := model.NewNetwork(3, links, model.Family{})
	require.NoError(t, err)
	claim, _ := properties.Find(All(), "mega-merger/equal-weights")
	report, err := measure.Checker(t, claim).Verify(t.Context(), &model.Instance{Network: g, IDs: []int{1, 2, 3}, Initiators: []int{0}})
	require.NoError(t, err)
	assert.Equal(t, checker.Violated, report.Verdict)
	assert.Equal(t, properties.Termination, report.Violated)
}
