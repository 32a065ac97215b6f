package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

// The statuses of a candidate that has both of a stage's Elections.
const (
	hopeful model.Status = "hopeful" // it has no feedback yet
	backed  model.Status = "backed"  // it has one
)

type stagesFeedback struct {
	task.Elector
	first   int         // while waiting, the id on this stage's first Election
	relayed model.Ports // where the Elections that it has relayed came from
}

type feedback struct{}

func (s *stagesFeedback) Spontaneously(x *model.Node) {
	x.SendAll(election{x.ID()})
	x.Become(candidate)
}

func (s *stagesFeedback) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		s.Spontaneously(x)
	}
	switch e, electing := m.(election); {
	case x.Finished():
	case electing:
		s.receiveElection(x, sender, e)
	case m == notify{}:
		follow(x, sender)
	case x.Status() == hopeful:
		x.Close(sender)
		x.Become(backed)
	case x.Status() == backed:
		x.Open(x.Other(sender))
		s.Spontaneously(x)
	case s.relayed.Has(sender): // otherwise the feedback is for this defeated entity
		x.Send(x.Other(sender), m)
	}
}

func (s *stagesFeedback) receiveElection(x *model.Node, sender model.Port, e election) {
	other := x.Other(sender)
	switch {
	case x.Status() == candidate && e.id == x.ID():
		leadBothWays(x)
	case x.Status() == candidate:
		s.first = e.id
		x.Close(sender)
		x.Become(waiting)
	case x.Status() == waiting:
		x.Open(other)
		x.Become(hopeful)
		least := min(x.ID(), s.first, e.id)
		if s.first == least {
			x.Send(other, feedback{})
			x.Become(defeated)
		}
		if e.id == least {
			x.Send(sender, feedback{})
			x.Become(defeated)
		}
		s.first = 0
	default: // for a hopeful or backed entity, this is the negative feedback
		s.relayed = s.relayed.With(sender)
		x.Open(other)
		x.Send(other, e)
		x.Become(defeated)
	}
}

// StagesFeedback keeps only the candidates that both neighbouring ones found the smallest.
var StagesFeedback = properties.ElectMin.SolvedBy(model.Define(func(task.None) *stagesFeedback { return new(stagesFeedback) }), properties.Spec{
	Name:         "stages-feedback",
	Source:       "Santoro §3.3.5",
	Restrictions: properties.Restrictions{Topology: properties.Ring, FIFO: true, IDs: true},
	Bounds: append(feedbackBounds("(2 + floor(log(n/2, 3)))"),
		properties.Bound{Of: properties.Messages, Is: "< 1.893*n*log2(n) + 4.11*n + 1"}),
	Variables: []properties.Variable{stagesAmongAll(2)},
	Worst:     cyclic.Thirding,
	ProveUpTo: 5,
	Repairs: []string{
		"A candidate that gets the same smaller id from both sides sends feedback to both. The text sends none, so the last two candidates deadlock.",
		"A feedback closes its port until the stage ends. Otherwise the next stage's Election, whose id need not be smaller as the text says, can defeat the minimum.",
		"A defeated entity relays a feedback only from a side from which it has relayed an Election. The text does not say who stops one that is meant for a defeated entity.",
		"Two candidates leave one, which is more than a third, so there can be 2 + floor(log3(n/2)) stages.",
	},
}).With(stagesFeedbackVariants...)

// StagesFeedbackMinit is StagesFeedback among the initiators.
var StagesFeedbackMinit = properties.ElectMinInitiator.SolvedBy(model.Define(func(task.None) *minit { return &minit{new(stagesFeedback)} }), properties.Spec{
	Name:         "stages-feedback-minit",
	Source:       "Santoro §3.3.5",
	Restrictions: StagesFeedback.Restrictions,
	Bounds:       feedbackBounds("(2 + floor(log(k/2, 3)))"),
	Variables:    []properties.Variable{stagesAmongInitiators(2)},
	Worst:        cyclic.Thirding,
	ProveUpTo:    4,
})

// feedbackBounds takes the formula for the most stages. Each but the last costs
// 2n Elections, which alone carry an id, and at most n feedbacks.
func feedbackBounds(most string) []properties.Bound {
	return []properties.Bound{
		{Of: properties.Messages, Is: "<= 3*n*" + most + " + 1"},
		{Of: properties.MessagesOf("election"), Is: "<= 2*n*s"},
		{Of: properties.MessagesOf("election"), Is: ">= 2*n*s - n + 1"},
		{Of: properties.MessagesOf("feedback"), Is: "<= n*(s - 1)"},
		{Of: properties.Value("s"), Is: "<= " + most},
	}
}
