package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var alternateVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the leader leaves a port closed, and a Notify can be stranded there",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.6, Figs. 3.20 and 3.21",
		Repair: "Let the leader open its closed port.",
	},
	Rules: model.Define(func(task.None) *printedAlternate { return new(printedAlternate) }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO = true },
}, {
	Name:  "one-direction",
	Flaw:  "every step goes to the right, so a sorted ring loses one candidate a step",
	Fails: string(properties.Messages),
	Rules: model.Define(func(task.None) *oneDirection { return new(oneDirection) }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO, s.Bounds = true, s.Bounds[1:] },
}, {
	Name:  "unoriented",
	Flaw:  "neighbours that disagree on right each wait at the port that the other does not use",
	Fails: properties.Termination,
	Edit:  func(s *properties.Spec) { s.Oriented = false },
}}

type printedAlternate struct{ alternate }

func (a *printedAlternate) Receiving(x *model.Node, sender model.Port, m model.Message) {
	a.alternate.Receiving(x, sender, m)
	if m == (election{x.ID()}) {
		x.Close(x.Other(sender))
	}
}

type oneDirection struct{ alternate }

func (a *oneDirection) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		a.Spontaneously(x)
	}
	if e, electing := m.(election); electing && x.Status() == candidate && e.id > x.ID() {
		x.Send(x.Right(), election{x.ID()})
		return
	}
	a.alternate.Receiving(x, sender, m)
}
