package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

type stagesOrdered struct{ stages }

func (s *stagesOrdered) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		s.Spontaneously(x)
	}
	if b, electing := m.(ballot); electing && b.stage > s.stage && (x.Status() == candidate || x.Status() == waiting) {
		x.Hold()
		return
	}
	s.stages.Receiving(x, sender, m)
}

// StagesOrdered is Stages without FIFO links: a candidate holds back the ballots of later stages.
var StagesOrdered = properties.ElectMin.SolvedBy(model.Define(func(task.None) *stagesOrdered { return new(stagesOrdered) }), properties.Spec{
	Name:         "stages-ordered",
	Source:       "Santoro §3.3.4, Exercise 3.10.6",
	Restrictions: properties.Restrictions{Topology: properties.Ring, IDs: true},
	Bounds:       Stages.Bounds,
	Variables:    Stages.Variables,
	Worst:        cyclic.Halving,
	ProveUpTo:    5,
})
