package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var allTheWayVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the count starts at 0 and leaves out the entity's own id, so it never reaches the ring's size",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.1, Figs. 3.5 and 3.6",
		Repair: "Start the count at 1 in INITIALIZE.",
	},
	Rules: model.Define(func(task.None) *printedAllTheWay { return new(printedAllTheWay) }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO = true },
}, {
	Name:  "decides-early",
	Flaw:  "an entity stops when its own id is back, but that id can overtake others",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *decidesEarly { return new(decidesEarly) }).Rules(),
	Edit:  func(s *properties.Spec) { s.Direction = properties.OneWay },
}, {
	Name:  "decides-early-fifo",
	Flaw:  "an entity stops when its own id is back, which FIFO links do not justify if ids travel both ways",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *decidesEarly { return new(decidesEarly) }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO = true },
}, {
	Name:  "relays-right",
	Flaw:  "a message is relayed to the right instead of to the other port, which turns it back in an unoriented ring",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *toursRight { return new(toursRight) }).Rules(),
}}

type printedAllTheWay struct{ allTheWay }

func (a *printedAllTheWay) Spontaneously(x *model.Node) {
	a.allTheWay.Spontaneously(x)
	a.count = 0
}

func (a *printedAllTheWay) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		a.Spontaneously(x)
	}
	a.allTheWay.Receiving(x, sender, m)
}

type decidesEarly struct{ allTheWay }

func (a *decidesEarly) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if a.allTheWay.Receiving(x, sender, m); a.size != 0 {
		a.decide(x)
	}
}

type toursRight struct{ allTheWay }

func (a *toursRight) Receiving(x *model.Node, _ model.Port, m model.Message) {
	a.allTheWay.Receiving(x, x.Left(), m)
}
