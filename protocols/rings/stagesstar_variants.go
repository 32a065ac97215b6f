package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var stagesStarVariants = []properties.Variant{{
	Name:  "counted-credit",
	Flaw:  "a larger id of a later stage leaves only a credit, so its message is lost if the candidate is then defeated",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.4, Stages*",
		Repair: "Keep the message that gave a credit, and pass it on if the candidate is defeated in an earlier stage.",
		Doubt:  "The text leaves the rules to Exercise 3.10.12, and does not say what becomes of that message.",
	},
	Rules: model.Define(func(task.None) *countedCredit { return new(countedCredit) }).Rules(),
	Edit:  func(s *properties.Spec) { s.Witness = &properties.Example{Graph: "ring:5", IDs: "1,2,4,3,5"} },
}}

type countedCredit struct{ stagesStar }

func (s *countedCredit) Receiving(x *model.Node, sender model.Port, m model.Message) {
	b, electing := m.(ballot)
	if !electing || x.Status() != candidate || b.id == x.ID() {
		s.stagesStar.Receiving(x, sender, m)
	} else if !s.survives(x, sender, b) {
		if earlier := &s.kept[x.Other(sender)]; earlier.id > x.ID() {
			*earlier = ballot{}
		}
		s.yield(x)
	}
}
