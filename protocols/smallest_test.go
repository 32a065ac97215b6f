package protocols_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/counterexamples"
)

// smallest gives, by variant, the nodes of an instance on which it is known to fail.
var smallest = map[string]int{
	// Broadcast, traversal and spanning trees.
	"flooding/never-done":                 3,
	"hyper-flood/next-dimension":          8,
	"df-traversal/keeps-back-edge":        3,
	"df-plus/printed-time":                2,
	"df-star/printed-messages":            3,
	"df-star/waits-after-token":           3,
	"df-star/waits-after-visited":         3,
	"df-spt/printed-leaves":               3,
	"df-spt/many-initiators":              4,
	"smart-traversal/drops-early-token":   3,
	"shout/as-printed":                    3,
	"shout/printed-time":                  3,
	"shout/printed-messages":              3,
	"shout/counts-from-zero":              2,
	"shout/many-initiators":               3,
	"shout-plus/adopts-every-asker":       3,
	"multi-shout/as-printed":              3,
	"multi-shout/keeps-old-tree":          4,
	"td-cast/printed-time":                2,
	"td-cast/reports-early":               3,
	"heartbeat-election/as-printed":       3,
	"heartbeat-election/receives-in-turn": 3,
	"heartbeat-election/one-round-short":  3,

	// Trees.
	"minf-tree/as-printed":             2,
	"minf-tree/printed-time":           2,
	"full-saturation/as-printed":       2,
	"full-saturation/waits-for-all":    3,
	"eccentricities/as-printed":        3,
	"eccentricities/one-value":         4,
	"center-tree/printed-time":         3,
	"center-tree/equal-depths":         2,
	"center-finding/as-printed":        5,
	"center-finding/both-send":         5,
	"center-finding/tells-only-parent": 4,
	"center-finding/printed-messages":  2,
	"median-tree/as-printed":           3,
	"median-tree/printed-sign":         3,
	"random-selection/entity-first":    2,
	"tree-elect-min/as-printed":        2,
	"tree-elect-root/as-printed":       2,
	"tree-elect-root/nameless":         2,

	// Two-way rings.
	"all-the-way/as-printed":              2,
	"all-the-way/decides-early":           3,
	"all-the-way/decides-early-fifo":      3,
	"as-far/linear-time":                  3,
	"control/as-printed":                  45,
	"control/one-back":                    2,
	"control/printed-time":                14,
	"stages/as-printed":                   3,
	"stages-star/counted-credit":          5,
	"stages-feedback/as-printed":          2,
	"stages-feedback/open-after-feedback": 6,
	"stages-feedback/printed-stages":      2,
	"stages-feedback/printed-segments":    4,
	"stages-feedback/relays-own-feedback": 5,
	"alternate/as-printed":                2,
	"alternate/unoriented":                2,

	// One-way rings.
	"uni-stages/as-printed":                 2,
	"uni-stages/yields-to-later-stages":     2,
	"uni-alternate/as-printed":              3,
	"min-max/as-printed":                    2,
	"min-max/prose-rules":                   2,
	"min-max/printed-leader":                3,
	"min-max/printed-survivors":             5,
	"min-max/unordered":                     3,
	"min-max-plus/as-printed":               6,
	"min-max-plus/candidates-ignore-notify": 4,
	"min-max-plus/printed-distance":         9,
	"min-max-plus/printed-property":         3,

	// Meshes, tori and hypercubes.
	"elect-mesh/two-rows":                6,
	"elect-mesh/printed-election-cost":   9,
	"elect-mesh/printed-total":           18,
	"elect-mesh/printed-saving":          9,
	"mark-boundary/as-printed":           9,
	"mark-boundary/needs-fifo":           9,
	"mark-boundary-unoriented/side-four": 16,
	"hyper-elect/as-printed":             4,
	"hyper-elect/own-source":             16,
	"hyper-elect/few-initiators":         2,

	// Complete graphs.
	"complete-elect/as-printed":      3,
	"complete-elect/closed-ports":    5,
	"complete-elect/swapped-warning": 4,
	"complete-elect/as-in-prose":     5,
	"complete-elect/printed-bound":   2,
	"kelect-stages/as-printed":       2,

	// Any network.
	"mega-merger/as-printed":      2,
	"mega-merger/printed-useless": 3,
	"mega-merger/equal-weights":   3,
	"yo-yo/as-printed":            5,
	"yo-yo/printed-diameter":      3,
	"yo-yo/printed-iterations":    8,
	"yo-yo/keeps-duplicates":      3,
}

// TestTheCorpusIsAsSmallAsTheKnownInstances keeps a rewrite of the corpus from
// accepting larger counterexamples.
func TestTheCorpusIsAsSmallAsTheKnownInstances(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(smallest)) {
		t.Run(name, func(t *testing.T) {
			saved, err := counterexamples.Load(corpusFile(name))
			require.NoError(t, err)
			assert.Equal(t, name, saved.Protocol)
			assert.LessOrEqual(t, saved.Instance.Nodes(), smallest[name])
		})
	}
}
