package grids

import (
	"fmt"
	"math/big"
	"strconv"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

const (
	// belowEveryTorus makes a default check only sample: the ids of the smallest
	// torus have too many arrangements.
	belowEveryTorus = 7
	// boundedStages is the number of stages whose candidates the claims count,
	// which is all of them up to a side of 10.
	boundedStages = 15
)

// A stagePlan is what the analysis of §3.4.2 says about one stage of MarkBoundary.
type stagePlan struct {
	candidates int // at most so many start it: (3.33) in integers
	perimeter  int // the hops of one marking
}

// greatestCost allows each candidate one tour for its marking and one for seenByLarger.
func (s stagePlan) greatestCost() int { return 2 * s.perimeter * s.candidates }

// planStages lists the stages on a torus of side s, in exact arithmetic.
func planStages(s int) (plan []stagePlan) {
	power, candidates := big.NewRat(1, 1), s*s
	for wrapped := 0; wrapped < 2; {
		power.Mul(power, big.NewRat(11795, 10000))
		d := int(new(big.Int).Quo(power.Num(), power.Denom()).Int64()) + 1 // no power is an integer
		perimeter, disjoint := 4*(d-1), s*s/(d*d)
		if d >= s {
			perimeter, disjoint, wrapped = 2*s, 1, wrapped+1
		}
		plan = append(plan, stagePlan{candidates, perimeter})
		candidates = (candidates + min(candidates, disjoint)) / 2
	}
	return plan
}

// planned is the variable for the notification plus some cost of each stage.
func planned(name, means string, cost func(stagePlan) int) properties.Variable {
	return properties.OfInstance(name, means, func(in *model.Instance) int {
		total := in.Nodes() - 1
		for _, stage := range planStages(in.Family().Rows) {
			total += cost(stage)
		}
		return total
	})
}

// startersOf names the variable that counts the candidates of a stage.
func startersOf(stage int) string { return "n" + strconv.Itoa(stage) }

// The variables and the bounds that both forms of MarkBoundary have.
var territoryVariables, territoryBounds = territoryAnalysis()

func territoryAnalysis() ([]properties.Variable, []properties.Bound) {
	variables := []properties.Variable{
		planned("B", "n-1, plus two tours of its boundary for each candidate that (3.33) allows in each stage", stagePlan.greatestCost),
		planned("alone", "n-1, plus one tour of the boundary in each stage", func(s stagePlan) int { return s.perimeter }),
	}
	bounds := []properties.Bound{{Of: properties.MessagesOf("alongRow", "alongColumn"), Is: "= n - 1"}}
	for stage := 2; stage <= boundedStages; stage++ {
		limit := fmt.Sprint("N", stage)
		variables = append(variables,
			properties.Sum(startersOf(stage), fmt.Sprint("the candidates that start stage ", stage)),
			properties.OfInstance(limit, fmt.Sprint("the candidates that (3.33) allows in stage ", stage), func(in *model.Instance) int {
				if plan := planStages(in.Family().Rows); stage <= len(plan) {
					return plan[stage-1].candidates
				}
				return 0
			}))
		bounds = append(bounds, properties.Bound{Of: properties.Value(startersOf(stage)), Is: "<= " + limit})
	}
	return variables, bounds
}
