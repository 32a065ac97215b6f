package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/properties"
)

const dropsEarly = "without FIFO links, an entity that is asleep drops a saturation message that has overtaken Activate"

// overtook reports whether Fig. 2.19 has no rule for m, because it came before Activate.
func overtook(x *model.Node, m model.Message) bool {
	return x.Status() == model.Asleep && m != plugin.Activate{}
}

// claiming is the Edit of a variant that asserts one other bound.
func claiming(of properties.Measure, is string, variables ...properties.Variable) func(*properties.Spec) {
	return func(s *properties.Spec) {
		s.Bounds, s.Variables = []properties.Bound{{Of: of, Is: is}}, variables
	}
}

var saturationVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  dropsEarly,
	Fails: properties.Correctness,
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.1, Fig. 2.19",
		Repair: "Let a saturation message wake an entity that is still asleep, or require FIFO links.",
	},
	Rules: model.Define(blank[printedSaturation]).Rules(),
}, {
	Name:  "printed-time",
	Flaw:  "(2.25) has the distance from a leaf to an initiator in place of that to the saturated entity",
	Fails: string(properties.Time),
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.1, (2.25)",
		Repair: "End (2.25) with the distance from the leaf to the saturated entity, as the prose does.",
	},
	Edit: claiming(properties.Time, "= printed", properties.OfRun("printed", "the value of (2.25)", func(r properties.Run) (time int) {
		woken := r.Distances(r.Initiated()...)
		for _, initiator := range r.Initiated() {
			for leaf, distance := range r.Distances(initiator) {
				if r.Degree(leaf) == 1 {
					time = max(time, woken[leaf]+distance)
				}
			}
		}
		return time
	})),
}, {
	Name:  "waits-for-all",
	Flaw:  "an inner entity waits for all its neighbours, not for all but one",
	Fails: properties.Correctness,
	Rules: model.Define(blank[waitsForAll]).Rules(),
}}

type printedSaturation struct{ fullSaturation }

func (s *printedSaturation) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if !overtook(x, m) {
		s.fullSaturation.Receiving(x, sender, m)
	}
}

type waitsForAll struct {
	fullSaturation
	heard int
}

func (s *waitsForAll) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Degree() == 1 || m == (plugin.Activate{}) {
		s.fullSaturation.Receiving(x, sender, m)
		return
	}
	s.fullSaturation.Receiving(x, sender, plugin.Activate{})
	if s.heard++; s.heard == x.Degree() {
		s.Parent = sender
		x.Become(plugin.Saturated)
	}
}
