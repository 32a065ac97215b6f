package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// A Center message to the parent could overtake the saturation message, so the
// variants that send one have FIFO links, and fail for their own reason.
var centerFindingVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the Center message carries the second largest distance without adding one, so an entity that is no center can take itself for one",
	Fails: "no false center",
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.5, Fig. 2.25",
		Repair: "Send the second largest distance plus one in the Center message, as the prose says.",
	},
	Rules: saturate(func(task.None) *printedCenter { return &printedCenter{} }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO, s.Bounds = true, nil },
}, {
	Name:  "both-send",
	Flaw:  "the saturated entity that is farther from the centers sends a Center message too, which exceeds (2.33)",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.5, Fig. 2.25",
		Repair: "Never send the Center message to the parent.",
	},
	Rules: saturate(func(task.None) *printedCenter { return &printedCenter{link: 1} }).Rules(),
	Edit: func(s *properties.Spec) {
		s.FIFO = true
		claiming(properties.Messages, "<= 5*n/2 + k - 2")(s)
	},
}, {
	Name:  "tells-only-parent",
	Flaw:  "a center tells the other one only if that is its parent, instead of only if it is not",
	Fails: properties.Correctness,
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.5, Fig. 2.25",
		Repair: "Let a center tell the other one only if that is not its parent.",
		Doubt:  "The test \"Max Neighbor = parent\" is probably a ≠ whose stroke was lost when the text was extracted.",
	},
	Rules: saturate(blank[tellsOnlyParent]).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO, s.Bounds = true, nil },
}, {
	Name:  "printed-messages",
	Flaw:  "(2.33) gives 2.5n+k-2 as the exact cost, but it is only an upper bound",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.5, (2.33)",
		Repair: "The cost is 2n+k-2, plus the at most floor(n/2)-1 links that the Center message crosses.",
	},
	Edit: claiming(properties.Messages, "= 5*n/2 + k - 2"),
}}

// printedCenter is Fig. 2.25, with link added to the distance that it sends.
type printedCenter struct {
	centerFinding
	link int
}

func (s *printedCenter) Resolve(x *model.Node, parent model.Port) {
	if x.Finished() {
		return // the figure gives a center no rule
	}
	if gap := s.d1 - s.d2; gap > 1 || gap == 1 && s.via != parent {
		x.Send(s.via, resolution[int]{s.link + s.d2})
	}
	if s.central() {
		x.Finish(center.in)
	}
}

type tellsOnlyParent struct{ centerFinding }

func (s *tellsOnlyParent) Resolve(x *model.Node, parent model.Port) {
	if s.d1-s.d2 != 1 {
		s.centerFinding.Resolve(x, parent)
		return
	}
	if s.via == parent {
		x.Send(parent, resolution[int]{1 + s.d2})
	}
	x.Finish(center.in)
}
