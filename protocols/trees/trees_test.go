package trees_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
	"github.com/everyway-go/everyway/protocols/trees"
)

// fork has the center 2, the median 1, and one node, 7, on no diametral path.
const fork = "edges:0-1,1-2,2-3,3-4,1-5,1-6,2-7,1-8"

func fromTheEnd(n int) measure.On { return measure.On{Graph: fmt.Sprint("path:", n), Initiators: "0"} }

func TestFullSaturationCanElectEveryLink(t *testing.T) {
	for _, graph := range []string{"path:7", "star:7", "tree:7"} {
		report := measure.Prove(t, trees.FullSaturation, measure.On{Graph: graph})
		assert.Equal(t, 6, report.Outcomes, graph)
		assert.Equal(t, measure.Span(2*7-1, 3*7-2), report.Messages, graph)
	}
}

func TestFullSaturationTakesTwiceTheDiameterOnAStar(t *testing.T) {
	assert.Equal(t, 4, measure.Prove(t, trees.FullSaturation, measure.On{Graph: "star:4", Initiators: "1"}).Time.Max)
	assert.Equal(t, measure.Exactly(5), measure.Prove(t, trees.FullSaturation, fromTheEnd(5)).Time)
}

func TestFullResolutionsCostAsMuchAsMinFTree(t *testing.T) {
	for _, claim := range []properties.Claim{
		trees.FunctionTree, trees.AverageTree, trees.Eccentricities, trees.CenterTree,
		trees.MedianTree, trees.DiametralTree, trees.ElectMin, trees.ElectMinInitiator,
	} {
		assert.Equal(t, measure.Exactly(8), measure.Prove(t, claim, fromTheEnd(5)).Time, claim.Name)
		assert.Equal(t, measure.Span(3*9-3, 4*9-4), measure.Prove(t, claim, measure.On{Graph: fork}).Messages, claim.Name)
	}
}

func TestFunctionTreeTakesOtherFunctionsAndNoValues(t *testing.T) {
	product := trees.FunctionTreeOf(func(a, b int) int { return a * b })
	for _, inputs := range []string{"2,:,-3,5", ":,:,:,:"} {
		assert.Equal(t, 1, measure.Prove(t, product, measure.On{Graph: "star:4", Inputs: inputs}).Outcomes)
	}
}

func TestCenterSimpleReachesItsMessageBounds(t *testing.T) {
	assert.Equal(t, measure.Span(5*6-5, 6*6-6), measure.Prove(t, trees.CenterSimple, measure.On{Graph: "path:6"}).Messages)
}

// On a path the centers are the medians, and the longest walk is floor(n/2)-1.
func TestThePlugInsReachTheirBoundOnPaths(t *testing.T) {
	for n, want := range map[int]checker.Range{4: measure.Span(7, 8), 5: measure.Span(9, 10), 6: measure.Span(11, 13)} {
		on := fromTheEnd(n)
		on.FIFO = true
		for _, claim := range []properties.Claim{trees.CenterFinding, trees.MedianFinding} {
			assert.Equal(t, want, measure.Prove(t, claim, on).Messages, "%s, n = %d", claim.Name, n)
		}
	}
}

func TestThePlugInsHoldWhereCenterAndMedianDiffer(t *testing.T) {
	for _, claim := range []properties.Claim{trees.CenterFinding, trees.MedianFinding, trees.DiametralFinding} {
		assert.Equal(t, 1, measure.Prove(t, claim, measure.On{Graph: fork, Initiators: "0,4"}).Outcomes, claim.Name)
	}
}

func TestDiametralFindingReachesItsBoundOnAnOddPath(t *testing.T) {
	assert.Equal(t, 3*7+1-4+3, measure.Prove(t, trees.DiametralFinding, fromTheEnd(7)).Messages.Max)
}

func TestConvergecastTakesTheHeight(t *testing.T) {
	for inputs, height := range map[string]int{"1:0,2,3,4,5": 4, "1,2,3:0,4,5": 2} {
		report := measure.Prove(t, trees.Convergecast, measure.On{Graph: "path:5", Inputs: inputs})
		assert.Equal(t, measure.Exactly(4), report.Messages)
		assert.Equal(t, measure.Exactly(height), report.Time)
	}
}

func TestPreorderNamingCrossesTheTreeThreeTimes(t *testing.T) {
	report := measure.Prove(t, trees.PreorderNaming, measure.On{Graph: fork, Initiators: "4"})
	assert.Equal(t, measure.Exactly(3*8), report.Messages)
	assert.Equal(t, measure.Exactly(3*4), report.Time)
}

// The root draws among as many tickets as there are items, so if each item can
// be selected, all are equally likely.
func TestRandomSelectionCanSelectEveryItem(t *testing.T) {
	for inputs, items := range map[string]int{"1,1,1,1,1,1,1,1,1": 9, "2,0,3,0,1,4,0,1,2": 13} {
		report := measure.Prove(t, trees.RandomSelection, measure.On{Graph: fork, Initiators: "0", Inputs: inputs})
		assert.Equal(t, items, report.Outcomes)
		assert.Equal(t, measure.Span(2*8, 2*8+4), report.Messages)
	}
}

// The leader is the smaller end of any link: on an ascending path, anyone but the last.
func TestElectRootDependsOnTheSchedule(t *testing.T) {
	report := measure.Prove(t, trees.ElectRoot, measure.On{Graph: "path:6"})
	assert.Equal(t, 5, report.Outcomes)
	assert.Equal(t, measure.Span(3*6-1, 4*6-2), report.Messages)
}
