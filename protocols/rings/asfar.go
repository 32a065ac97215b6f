package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

type asFar struct {
	task.Elector
	min int
}

func (a *asFar) Spontaneously(x *model.Node) {
	x.Send(x.Right(), election{x.ID()})
	a.min = x.ID()
	x.Become(awake)
}

func (a *asFar) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		a.Spontaneously(x)
	}
	switch e, electing := m.(election); {
	case x.Finished():
	case !electing:
		x.Send(x.Other(sender), m)
		x.Finish(task.Follower)
	case e.id < a.min:
		x.Send(x.Other(sender), m)
		a.min = e.id
	case e.id == a.min:
		x.Send(x.Right(), notify{})
		x.Finish(task.Leader)
	}
}

// AsFar lets each id travel as far as it can: until it meets a smaller one.
var AsFar = properties.ElectMin.SolvedBy(model.Define(func(task.None) *asFar { return new(asFar) }), properties.Spec{
	Name:         "as-far",
	Source:       "Santoro §3.3.2, Fig. 3.8",
	Restrictions: properties.Restrictions{Topology: properties.Ring, Direction: properties.EitherWay, IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= n*(n + 3)/2"},
		{Of: properties.Messages, Is: ">= 3*n - 1"},
		{Of: properties.Time, Is: "<= 3*n - 2", When: "oriented"},
		{Of: properties.Time, Is: "<= n*(n + 3)/2 - 1"},
		{Of: properties.Time, Is: "= 2*n - 1", When: "k == n"},
	},
	Worst:     cyclic.Ascending,
	ProveUpTo: 5,
	Repairs: []string{
		"The time is linear only if the entities agree on right. Otherwise the wake-up can zigzag, and take n(n-1)/2 to reach the minimum.",
	},
}).With(asFarVariants...)
