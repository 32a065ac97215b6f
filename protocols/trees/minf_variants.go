package trees

import (
	"math"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var minFVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  dropsEarly,
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.2, Figs. 2.19 and 2.21",
		Repair: "Let a saturation message wake an entity that is still asleep, or require FIFO links.",
	},
	Rules: model.Define(func(value int) *printedMinF { return &printedMinF{*newMinF(value)} }).Rules(),
}, {
	Name:  "printed-time",
	Flaw:  "(2.27) adds the time of saturation to the largest distance from a saturated node, which is too much",
	Fails: string(properties.Time),
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.2, (2.27)",
		Repair: "The time is the largest sum, over the leaves, of a leaf's waking time and its eccentricity.",
	},
	Edit: func(s *properties.Spec) {
		s.Bounds = []properties.Bound{{Of: properties.Time, Is: ">= printed"}}
		s.Variables = []properties.Variable{properties.OfRun("printed", "the least value of (2.27), over all links that could be saturated", printedTime)}
	},
}}

type printedMinF struct{ minF }

func (s *printedMinF) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if !overtook(x, m) {
		s.minF.Receiving(x, sender, m)
	}
}

func printedTime(r properties.Run) int {
	least, woken, eccentricity := math.MaxInt, r.Distances(r.Initiated()...), eccentricities(r.Network)
	for _, l := range r.Links() {
		saturated := 0
		for leaf, distance := range r.Distances(l.From.Node, l.To.Node) {
			if r.Degree(leaf) == 1 {
				saturated = max(saturated, woken[leaf]+distance+1)
			}
		}
		least = min(least, saturated+max(eccentricity[l.From.Node], eccentricity[l.To.Node]))
	}
	return least
}
