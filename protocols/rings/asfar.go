package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

type asFar struct {
	task.Elector
	min int // the smallest id seen, or 0
}

func (a *asFar) Spontaneously(x *model.Node) { a.start(x, x.Right()) }

func (a *asFar) start(x *model.Node, toward model.Port) {
	x.Send(toward, election{x.ID()})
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
		follow(x, sender)
	case a.min == 0 || e.id < a.min:
		x.Send(x.Other(sender), m)
		a.min = e.id
	case e.id == a.min:
		leadOneWay(x)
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

// AsFarMinit is AsFar among the initiators.
var AsFarMinit = properties.ElectMinInitiator.SolvedBy(model.Define(func(task.None) *minit { return &minit{new(asFar)} }), properties.Spec{
	Name:         "as-far-minit",
	Source:       "Santoro §3.3.2, Theorem 3.3.2 and Exercise 3.10.5",
	Restrictions: AsFar.Restrictions,
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= n*k - k*(k - 1)/2 + n"},
		{Of: properties.Messages, Is: ">= 2*n + k - 1"},
		{Of: properties.Time, Is: "= 2*n - 1"},
	},
	Worst:     cyclic.Ascending,
	ProveUpTo: 5,
	Repairs:   []string{"The mean nH(k) of Theorem 3.3.2 leaves out the n messages of the notification, and is exact only on FIFO links."},
})
