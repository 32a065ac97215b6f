package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

// alternate leaves out the figure's step counter, which no rule reads.
type alternate struct{ task.Elector }

func (a *alternate) Spontaneously(x *model.Node) {
	x.Send(x.Right(), election{x.ID()})
	x.Close(x.Right())
	x.Become(candidate)
}

func (a *alternate) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		a.Spontaneously(x)
	}
	other := x.Other(sender)
	switch e, electing := m.(election); {
	case x.Finished():
	case !electing:
		follow(x, sender)
	case x.Status() == defeated:
		x.Send(other, m)
	case e.id == x.ID():
		x.Open(other)
		leadBothWays(x)
	case e.id < x.ID():
		x.Open(other)
		x.Become(defeated)
	default:
		x.Send(sender, election{x.ID()})
		x.Close(sender)
		x.Open(other)
	}
}

// Alternate has the candidates send right and left in turn.
var Alternate = properties.ElectMin.SolvedBy(model.Define(func(task.None) *alternate { return new(alternate) }), properties.Spec{
	Name:         "alternate",
	Source:       "Santoro §3.3.6, Figs. 3.20 and 3.21",
	Restrictions: properties.Restrictions{Topology: properties.Ring, Oriented: true, IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= n*s + n + 1"},
		{Of: properties.Messages, Is: "<= n*sF + n + 1"},
		{Of: properties.Messages, Is: "<= 1.4405*n*log2(n) + 2*n + 1"},
	},
	Variables: []properties.Variable{cyclic.SF, properties.OfInstance("s", "the number of steps, played sequentially", alternateSteps)},
	Worst:     cyclic.Fibonacci,
	Repairs: []string{
		"The leader opens its closed port. In the figure a Notify can be stranded there.",
		"The figure asks for FIFO links, but the closed ports make that unnecessary.",
	},
}).With(alternateVariants...)

func alternateSteps(in *model.Instance) int {
	return cyclic.CountStages(cyclic.Around(in), func(step, before, own, after int) bool {
		return step%2 == 1 && own < before || step%2 == 0 && own < after
	})
}
