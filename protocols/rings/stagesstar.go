package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

type stagesStar struct {
	task.Elector
	stage int       // the current one, or that of its defeat
	kept  [2]ballot // by port, the ballot of the highest stage, unless that is past
}

func (s *stagesStar) Spontaneously(x *model.Node) {
	for p, b := range s.kept {
		if b.stage == s.stage {
			s.kept[p] = ballot{}
		}
	}
	s.stage++
	x.SendAll(ballot{x.ID(), s.stage})
	x.Become(candidate)
}

func (s *stagesStar) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		s.Spontaneously(x)
	}
	switch b, electing := m.(ballot); {
	case x.Finished():
	case !electing:
		follow(x, sender)
	case x.Status() == defeated:
		s.pass(x, sender, b)
	case b.id == x.ID():
		leadBothWays(x)
	case !s.survives(x, sender, b):
		s.yield(x)
	}
}

// survives takes a ballot, and plays every stage that both sides have answered.
// A ballot answers all stages up to its own: that is the book's credit.
func (s *stagesStar) survives(x *model.Node, sender model.Port, b ballot) bool {
	if b.stage >= s.stage && b.stage > s.kept[sender].stage {
		s.kept[sender] = b
	}
	for min(s.kept[0].stage, s.kept[1].stage) >= s.stage {
		if min(s.kept[0].id, s.kept[1].id) < x.ID() {
			return false
		}
		s.Spontaneously(x)
	}
	return true
}

func (s *stagesStar) yield(x *model.Node) {
	for p, b := range s.kept {
		s.pass(x, model.Port(p), b)
	}
	s.kept = [2]ballot{}
	x.Become(defeated)
}

func (s *stagesStar) pass(x *model.Node, sender model.Port, b ballot) {
	if b.stage > s.stage {
		x.Send(x.Other(sender), b)
	}
}

// StagesStar is Stages without FIFO links or queues: a ballot stands for those that it overtook.
var StagesStar = properties.ElectMin.SolvedBy(model.Define(func(task.None) *stagesStar { return new(stagesStar) }), properties.Spec{
	Name:         "stages-star",
	Source:       "Santoro §3.3.4, Exercises 3.10.12 to 3.10.15",
	Restrictions: properties.Restrictions{Topology: properties.Ring, IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= 2*n*floor(log2(n)) + 3*n + 1"},
		{Of: properties.Messages, Is: "<= 2*n*s + n + 1"},
	},
	Variables: Stages.Variables,
	Worst:     cyclic.Halving,
	ProveUpTo: 4,
	Repairs: []string{
		"A candidate keeps the message that gave it a credit, and passes it on if it is defeated in an earlier stage. With the credit as a mere counter, that message is lost and the election deadlocks.",
	},
}).With(stagesStarVariants...)
