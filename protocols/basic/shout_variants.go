package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var shoutVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "without FIFO links, an entity that is done drops a question that its sender's No has overtaken",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §2.5.1, Fig. 2.12",
		Repair: "Let an entity that is done still answer a question with No, or require FIFO links.",
	},
	Rules: model.Define(func(in task.None) *printedShout { return &printedShout{*newShout(in)} }).Rules(),
}, {
	Name:  "printed-time",
	Flaw:  "(2.15) gives the time as r+1, which leaves out the reply to the last question",
	Fails: string(properties.Time),
	Erratum: &properties.Erratum{
		In:     "Santoro §2.5.1, (2.15)",
		Repair: "The time is r+2 if some node at distance r from the initiator has degree 2 or more, and r+1 otherwise.",
	},
	Edit: func(s *properties.Spec) { s.Bounds = []properties.Bound{{Of: properties.Time, Is: "= r + 1"}} },
}, {
	Name:  "printed-messages",
	Flaw:  "the text says that Shout uses exactly 2m messages, which is the cost of Shout+",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.8.4, before (3.45)",
		Repair: "Let the leader start Shout+, since Shout takes 4m-2n+2 messages.",
	},
	Edit: func(s *properties.Spec) { s.Bounds = []properties.Bound{{Of: properties.Messages, Is: "= 2*m"}} },
}, {
	Name:  "counts-from-zero",
	Flaw:  "an entity does not count its parent's question as a reply",
	Fails: properties.Termination,
	Rules: model.Define(func(in task.None) *countsFromZero { return &countsFromZero{*newShout(in)} }).Rules(),
}, {
	Name:  "many-initiators",
	Flaw:  "two initiators build a forest (§2.5.5, Fig. 2.13)",
	Fails: properties.Correctness,
	Edit:  func(s *properties.Spec) { s.Start, s.Bounds = properties.AnyInitiators, nil },
}}

type printedShout struct{ shout }

func (s *printedShout) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() != done {
		s.shout.Receiving(x, sender, m)
	}
}

type countsFromZero struct{ shout }

func (s *countsFromZero) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		s.replies = -1
	}
	s.shout.Receiving(x, sender, m)
}
