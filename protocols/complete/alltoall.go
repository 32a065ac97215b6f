package complete

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type allToAll struct {
	task.Elector
	heard int
}

type name struct{ id int }

func (a *allToAll) Spontaneously(x *model.Node) {
	x.SendAll(name{x.ID()})
	x.Become(candidate)
}

func (a *allToAll) Receiving(x *model.Node, _ model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		a.Spontaneously(x)
	}
	if m.(name).id < x.ID() {
		x.Become(defeated)
	}
	switch a.heard++; {
	case a.heard < x.Degree():
	case x.Status() == candidate:
		x.Finish(task.Leader)
	default:
		x.Finish(task.Follower)
	}
}

// AllToAll has every entity send its id to all others: constant time, at a quadratic cost.
var AllToAll = properties.ElectMin.SolvedBy(model.Define(func(task.None) *allToAll { return new(allToAll) }), properties.Spec{
	Name:         "complete-all-to-all",
	Source:       "Santoro §3.6.1",
	Restrictions: properties.Restrictions{Topology: properties.Complete, IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= n*(n - 1)"},
		{Of: properties.Time, Is: "<= 2"},
	},
	ProveUpTo: 5,
})
