package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type allTheWay struct {
	task.Elector
	min   int
	count int // the ids seen, its own included
	size  int // the number of ids, or 0 until its own is back
}

// A tour counts the competing entities that it has left.
type tour struct{ id, counter int }

func (a *allTheWay) Spontaneously(x *model.Node) {
	x.Send(x.Right(), tour{x.ID(), 1})
	a.min, a.count = x.ID(), 1
	x.Become(awake)
}

func (a *allTheWay) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		a.Spontaneously(x)
	}
	if a.see(x, sender, m.(tour)) {
		a.decide(x)
	}
}

// see handles one id, and reports whether it was the last.
func (a *allTheWay) see(x *model.Node, sender model.Port, t tour) bool {
	if t.id == x.ID() {
		a.size = t.counter
	} else {
		x.Send(x.Other(sender), tour{t.id, t.counter + 1})
		a.min, a.count = min(a.min, t.id), a.count+1
	}
	return a.count == a.size
}

func (a *allTheWay) decide(x *model.Node) {
	if a.min == x.ID() {
		x.Halt(task.Leader)
	} else {
		x.Halt(task.Follower)
	}
}

// AllTheWay sends every id all the way round the ring.
var AllTheWay = properties.ElectMin.SolvedBy(model.Define(func(task.None) *allTheWay { return new(allTheWay) }), properties.Spec{
	Name:         "all-the-way",
	Source:       "Santoro §3.3.1, Figs. 3.5 and 3.6",
	Restrictions: properties.Restrictions{Topology: properties.Ring, Direction: properties.EitherWay, IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= n^2"},
		{Of: properties.Time, Is: "<= 2*n - 1"},
		{Of: properties.Time, Is: "= n", When: "k == n"},
	},
	ProveUpTo: 5,
	Repairs:   []string{"The count of ids starts at 1. In Fig. 3.6 it starts at 0, so it stops at n-1 and nobody terminates."},
}).With(allTheWayVariants...)
