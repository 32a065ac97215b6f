package basic_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/basic"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

// reachable lists the configurations that executions reach without a send on
// any of the barred links. It serves properties of links, which no invariant sees.
func reachable(t *testing.T, claim properties.Claim, in *model.Instance, barred ...model.Link) []model.Configuration {
	t.Helper()
	start, err := claim.System(in).Initial()
	require.NoError(t, err)
	found, seen := []model.Configuration{start}, map[string]bool{start.Key(): true}
	for i := 0; i < len(found); i++ {
		for _, e := range found[i].Enabled() {
			next, effect, err := model.Step(found[i], e)
			require.NoError(t, err)
			require.Empty(t, effect.Choices)
			if slices.ContainsFunc(effect.Sends, func(l model.Letter) bool { return slices.Contains(barred, in.Link(e.Node, l.Port)) }) {
				continue
			}
			if key := next.Key(); !seen[key] {
				seen[key], found = true, append(found, next)
			}
		}
	}
	return found
}

// canSpareALink reports whether some execution ends with a link unused.
func canSpareALink(t *testing.T, claim properties.Claim, in *model.Instance) bool {
	t.Helper()
	return slices.ContainsFunc(in.Links(), func(l model.Link) bool {
		return slices.ContainsFunc(reachable(t, claim, in, l), model.Configuration.Final)
	})
}

// Theorems 2.1.1 and 2.5.2: without knowledge of the topology, an unused link
// could hide a node.
func TestEveryLinkCarriesAMessage(t *testing.T) {
	for _, claim := range basic.All() {
		if claim.Topology != properties.AnyGraph {
			continue
		}
		t.Run(claim.Name, func(t *testing.T) {
			for n := 2; n <= 3; n++ {
				for in := range generators.Enumerate(claim, n) {
					assert.False(t, canSpareALink(t, claim, in), "%+v", in)
				}
			}
			for _, g := range generators.Connected(depth.Pick(4, 5)) {
				on := measure.On{Graph: generators.Format(g), Initiators: "0"}
				if claim.Start == properties.AllInitiators {
					on.Initiators = "all"
				}
				assert.False(t, canSpareALink(t, claim, on.Instance(t, claim)), on.Graph)
			}
		})
	}
}

func TestKnowingTheTopologySparesLinks(t *testing.T) {
	assert.True(t, canSpareALink(t, basic.HyperFlood, measure.On{Graph: "hypercube:2"}.Instance(t, basic.HyperFlood)))
	assert.True(t, canSpareALink(t, basic.KBcast, measure.On{Graph: "complete:3"}.Instance(t, basic.KBcast)))
}

// When the initiator ends, the only messages left are those that it has just sent.
func TestNothingElseIsInTransitWhenTheInitiatorDecides(t *testing.T) {
	for _, claim := range []properties.Claim{basic.TDCast, basic.WaveEcho} {
		for _, g := range generators.Connected(4) {
			in, decisions := measure.On{Graph: generators.Format(g)}.Instance(t, claim), 0
			for _, c := range reachable(t, claim, in) {
				if !c.State(0).Observe().Terminal {
					continue
				}
				decisions++
				for arc := range in.Arcs() {
					for _, m := range c.InTransit(in.At(arc)) {
						require.Equal(t, "topology", model.KindOf(m), "%s on %s", claim.Name, generators.Format(g))
					}
				}
			}
			assert.Positive(t, decisions)
		}
	}
}

// Fig. 2.18: k initiators hang from a clique, and start one at a time by
// falling id, so that each floods the clique again.
func TestMultiShoutCanCostACliqueForEachInitiator(t *testing.T) {
	const k, clique = 5, 7
	var links []string
	for x := range k + clique {
		for y := max(x+1, k); y < k+clique && (x >= k || y == k); y++ {
			links = append(links, fmt.Sprintf("%d-%d", x, y))
		}
	}
	in := measure.On{Graph: "edges:" + strings.Join(links, ","), IDs: "descending", Initiators: "0,1,2,3,4"}.Instance(t, basic.MultiShout)
	start, err := basic.MultiShout.System(in).Initial()
	require.NoError(t, err)
	var trace model.Trace
	for w := start.Walk(); !w.Final(); {
		events := w.Enabled()
		next := slices.IndexFunc(events, func(e model.Event) bool { return !w.State(e.Node).Fresh() })
		event := events[max(next, 0)] // the next impulse, once all else is quiet
		_, err := w.Step(event)
		require.NoError(t, err)
		trace.Events = append(trace.Events, event)
	}
	execution, err := measure.Checker(t, basic.MultiShout).Replay(t.Context(), in, trace)
	require.NoError(t, err)
	assert.Empty(t, execution.Violations)
	assert.GreaterOrEqual(t, execution.Messages, k*clique*(clique-1))
}
