package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var stagesVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the figure does not ask for FIFO links, and without them an Election is counted in the wrong stage, which breaks the bound on messages",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.4, Fig. 3.14",
		Repair: "Add Message Ordering to the restrictions, or hold back the messages of later stages.",
		Doubt:  "The prose assumes Message Ordering; only the figure leaves it out.",
	},
	Edit: func(s *properties.Spec) { s.FIFO, s.Bounds = false, s.Bounds[:1] },
}, {
	Name:  "open-ports",
	Flaw:  "no port is closed, so two ballots from one side count as a stage",
	Fails: string(properties.Messages),
	Rules: model.Define(func(task.None) *openPorts { return new(openPorts) }).Rules(),
}}

type openPorts struct{ stages }

func (s *openPorts) Receiving(x *model.Node, sender model.Port, m model.Message) {
	s.stages.Receiving(x, sender, m)
	x.Open(sender)
}
