package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var asFarVariants = []properties.Variant{{
	Name:  "no-notify",
	Flaw:  "the leader tells nobody, so the others never become followers",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *noNotify { return new(noNotify) }).Rules(),
}, {
	Name:  "relays-all",
	Flaw:  "larger ids are relayed too, so each comes back to its owner",
	Fails: properties.OneLeader,
	Rules: model.Define(func(task.None) *relaysAll { return new(relaysAll) }).Rules(),
}, {
	Name:  "relays-right",
	Flaw:  "a message is relayed to the right instead of to the other port, which turns it back in an unoriented ring",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *relaysRight { return new(relaysRight) }).Rules(),
}, {
	Name:  "linear-time",
	Flaw:  "the text gives the time of All the Way plus n-1, which is 3n-2, but in an unoriented ring the wake-up can zigzag",
	Fails: string(properties.Time),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.2, Time Costs",
		Repair: "Claim the time 3n-2 only if the entities agree on right, since otherwise it can reach n(n+3)/2 - 1.",
	},
	Edit: func(s *properties.Spec) { s.Bounds = []properties.Bound{{Of: properties.Time, Is: "<= 3*n - 2"}} },
}}

type noNotify struct{ asFar }

func (a *noNotify) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if m == (election{x.ID()}) {
		x.Finish(task.Leader)
		return
	}
	a.asFar.Receiving(x, sender, m)
}

type relaysAll struct{ asFar }

func (a *relaysAll) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		a.Spontaneously(x)
	}
	if e, electing := m.(election); electing && e.id != x.ID() {
		x.Send(x.Other(sender), m)
		return
	}
	a.asFar.Receiving(x, sender, m)
}

type relaysRight struct{ asFar }

func (a *relaysRight) Receiving(x *model.Node, _ model.Port, m model.Message) {
	a.asFar.Receiving(x, x.Left(), m)
}
