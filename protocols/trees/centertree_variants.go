package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var centerTreeVariants = []properties.Variant{{
	Name:  "printed-time",
	Flaw:  "(2.32) gives the time of Full Saturation, which leaves out the resolution",
	Fails: string(properties.Time),
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.5, (2.32)",
		Repair: "The time is that of Eccentricities: the largest sum, over the leaves, of a leaf's waking time and its eccentricity.",
	},
	Edit: claiming(properties.Time, "<= soonest + 1", soonestSaturation),
}, {
	Name:  "equal-depths",
	Flaw:  "a center must have two equally deep sides, which misses a pair of centers",
	Fails: properties.Correctness,
	Rules: saturate(blank[equalDepths]).Rules(),
}}

type equalDepths struct{ centerTree }

func (s *equalDepths) Resolve(x *model.Node, parent model.Port) {
	resolveEach(x, parent, s.seenFrom)
	x.Finish(center.status(s.d1 == s.d2))
}
