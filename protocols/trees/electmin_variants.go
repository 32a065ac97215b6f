package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var electMinVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  dropsEarly,
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.2, Figs. 2.19 and 2.21",
		Repair: "Let a saturation message wake an entity that is still asleep, or require FIFO links.",
	},
	Rules: model.Define(blank[printedElectMin]).Rules(),
}, {
	Name:  "printed-signals",
	Flaw:  "(3.1) counts two signals too many",
	Fails: string(minSignals),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.2, (3.1)",
		Repair: "There are 2n+k-4 signals.",
	},
	Edit: claiming(minSignals, "= 2*n + k - 2"),
}, {
	Name:  "notifies-id",
	Flaw:  "the notification of Fig. 2.21 carries an id, which (3.1) does not count",
	Fails: string(properties.MessagesOf("Saturate", "resolution")),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.2, (3.1), and Fig. 2.21",
		Repair: "Let the notification be one bit, which says whether the smallest id is on the receiver's side.",
	},
	Rules: model.Define(blank[minOfIDs]).Rules(),
	Edit:  claiming(properties.MessagesOf("Saturate", "resolution"), "= n"),
}}

type printedElectMin struct{ electMin }

func (s *printedElectMin) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if !overtook(x, m) {
		s.electMin.Receiving(x, sender, m)
	}
}

// minOfIDs is MinF-Tree with the ids as values.
type minOfIDs struct{ minF }

func (s *minOfIDs) Spontaneously(x *model.Node) {
	s.minF = *newMinF(x.ID())
	s.minF.Spontaneously(x)
}

func (s *minOfIDs) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		s.minF = *newMinF(x.ID())
	}
	s.minF.Receiving(x, sender, m)
}

func (s *minOfIDs) Output(status model.Status) (task.Role, bool) {
	output, decided := s.minF.Output(status)
	return task.Role{Leader: output.Mine}, decided
}
