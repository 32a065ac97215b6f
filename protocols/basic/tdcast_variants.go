package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/shoutplus"
)

var tdCastVariants = []properties.Variant{{
	Name:  "printed-time",
	Flaw:  "§2.6.7 gives the time as 2r+1, but the convergecast can start before Shout+ has ended",
	Fails: string(properties.Time),
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.7",
		Repair: "The time is 2r+1 if a link joins two nodes at distance r from the initiator, and 2r otherwise.",
	},
	Edit: func(s *properties.Spec) { s.Bounds = []properties.Bound{{Of: properties.Time, Is: "= 2*r + 1"}} },
}, {
	Name:  "reports-early",
	Flaw:  "an entity reports once the children that it knows so far have, without waiting for every neighbour's answer",
	Fails: properties.InitiatorEndsLast,
	Rules: model.Define(func(in task.Information) *reportsEarly {
		return &reportsEarly{tdCast: *newTDCast(in), parent: model.NoPort}
	}).Rules(),
}}

type reportsEarly struct {
	tdCast
	parent   model.Port
	children int
}

func (t *reportsEarly) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		t.parent = sender
	} else if m == (shoutplus.Yes{}) {
		t.children++
	}
	if t.tdCast.Receiving(x, sender, m); m == (check{}) && !x.Finished() && t.checks == t.children {
		t.report(x, t.parent)
	}
}
