package grids

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func cube(k int, ids, initiators string) measure.On {
	return measure.On{Graph: fmt.Sprint("hypercube:", k), IDs: ids, Initiators: initiators}
}

func TestHyperElectCosts(t *testing.T) {
	for on, want := range map[measure.On]checker.Range{
		cube(1, "1,2", "all"):                                    measure.Exactly(3),
		cube(2, "1,2,4,3", "all"):                                measure.Span(10, 11),
		cube(3, "ascending", "all"):                              measure.Exactly(21),
		cube(3, "4,8,7,1,6,2,3,5", "all"):                        measure.Span(27, 31),
		cube(4, "16,4,8,15,7,14,13,1,6,12,11,2,10,3,5,9", "all"): measure.Span(66, 75),
	} {
		assert.Equal(t, want, measure.Prove(t, HyperElect, on).Messages, on.IDs)
	}
}

// tournaments lists ids for each way that the matches of a k-cube can end with
// node 0 as the leader. Every other way is one of these, translated.
func tournaments(k int) [][]int {
	if k == 0 {
		return [][]int{{1}}
	}
	var all [][]int
	halves, half := tournaments(k-1), 1<<(k-1)
	for _, winners := range halves {
		for _, losers := range halves {
			for shift := range half {
				ids := slices.Clone(winners)
				for x := range half {
					ids = append(ids, half+losers[x^shift])
				}
				all = append(all, ids)
			}
		}
	}
	return all
}

// routedCost plays HyperElect sequentially, with every match delivered.
func routedCost(ids []int) int {
	winner := func(x, size int) int { return slices.Index(ids, slices.Min(ids[x/size*size:][:size])) }
	cost := len(ids) - 1
	for half := 1; half < len(ids); half *= 2 {
		for first := 0; first < len(ids); first += half {
			at := winner(first, half) ^ half
			cost++
			for size := 2; size <= half; size *= 2 {
				cost += bits.OnesCount(uint(at ^ winner(at, size)))
				at = winner(at, size)
			}
		}
	}
	return cost
}

func TestEveryTournamentOfTheThreeCube(t *testing.T) {
	require.Len(t, tournaments(3), 16)
	for _, ids := range tournaments(3) {
		in := cube(3, "", "any").Instance(t, HyperElect)
		in.IDs = ids
		assert.Equal(t, routedCost(ids), measure.ProveInstance(t, HyperElect, in).Messages.Max, ids)
		assert.Equal(t, measure.Exactly(31), measure.ProveInstance(t, HyperElectBroadcast, in).Messages, ids)
	}
}

// (3.35) gives 3, 11, 31 and 77.
func TestTheBoundIsTightUpToThreeDimensions(t *testing.T) {
	for k, want := range map[int]int{1: 3, 2: 11, 3: 31, 4: 75} {
		dearest := 0
		for _, ids := range tournaments(k) {
			dearest = max(dearest, routedCost(ids))
		}
		assert.Equal(t, want, dearest, k)
	}
}

func TestOneInitiatorTakesLinearTime(t *testing.T) {
	for k := 1; k <= depth.Pick(8, 10); k++ {
		assert.Equal(t, 2<<k+k-2, measure.Run(t, HyperElect, cube(k, "ascending", "0")).Time, k)
		assert.LessOrEqual(t, measure.Run(t, HyperElect, cube(k, "random", "all")).Time, 2*k+(k*k*k-k)/6, k)
	}
}

func TestTheBoundOnHopsCatchesADetour(t *testing.T) {
	detours, found := properties.Find(All(), "hyper-elect/own-source")
	require.True(t, found)
	detours.Bounds = []properties.Bound{{Of: properties.Value("excess"), Is: "= 0"}}
	report, err := measure.Checker(t, detours).Sweep(t.Context(), nil)
	require.NoError(t, err)
	assert.Equal(t, detours.Bounds[0].String(), report.Violated)
}

func TestPathsCompress(t *testing.T) {
	walk := func(labels ...int) (p path) {
		for _, l := range labels {
			p = p.cross(l)
		}
		return p
	}
	assert.Equal(t, walk(2, 4, 5), walk(2, 3, 1, 3, 4, 5, 2, 1, 2))
	assert.Equal(t, 2, walk(5, 2, 4).first())
	assert.Equal(t, uint8(0b10011010), bits.Reverse8(uint8(walk(1, 4, 5, 7))))
}
