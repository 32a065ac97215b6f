package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

type stages struct {
	task.Elector
	stage int
	first int // while waiting, the id on this stage's first ballot
}

// A ballot is an Election message that names its stage.
type ballot struct{ id, stage int }

func (s *stages) Spontaneously(x *model.Node) {
	*s = stages{stage: s.stage + 1}
	x.SendAll(ballot{x.ID(), s.stage})
	x.Become(candidate)
}

func (s *stages) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		s.Spontaneously(x)
	}
	switch b, electing := m.(ballot); {
	case x.Finished():
	case !electing:
		follow(x, sender)
	case x.Status() == defeated:
		x.Send(x.Other(sender), m)
	case x.Status() == waiting:
		if x.Open(x.Other(sender)); x.ID() <= min(s.first, b.id) {
			s.Spontaneously(x)
		} else {
			*s = stages{}
			x.Become(defeated)
		}
	case b.id == x.ID():
		leadBothWays(x)
	default:
		s.first = b.id
		x.Close(sender)
		x.Become(waiting)
	}
}

// Stages keeps, stage by stage, the candidates that are smaller than both neighbouring ones.
var Stages = properties.ElectMin.SolvedBy(model.Define(func(task.None) *stages { return new(stages) }), properties.Spec{
	Name:         "stages",
	Source:       "Santoro §3.3.4, Figs. 3.14 and 3.15",
	Restrictions: properties.Restrictions{Topology: properties.Ring, FIFO: true, IDs: true},
	Bounds:       stagesBounds("n"),
	Variables:    []properties.Variable{stagesAmongAll(1)},
	Worst:        cyclic.Halving,
	ProveUpTo:    5,
	Repairs: []string{
		"The links must be FIFO. The prose assumes that, but Fig. 3.14 leaves it out of its restrictions.",
		"An entity that a message wakes competes, as in Fig. 3.14. In the prose it is defeated at once, which is stages-minit.",
	},
}).With(stagesVariants...)

// StagesMinit is Stages among the initiators.
var StagesMinit = properties.ElectMinInitiator.SolvedBy(model.Define(func(task.None) *minit { return &minit{new(stages)} }), properties.Spec{
	Name:         "stages-minit",
	Source:       "Santoro §3.3.4, (3.17)",
	Restrictions: Stages.Restrictions,
	Bounds:       stagesBounds("k"),
	Variables:    []properties.Variable{stagesAmongInitiators(1)},
	Worst:        cyclic.Halving,
	ProveUpTo:    4,
})

// stagesBounds takes the name of the number of competitors. Each stage costs 2n,
// except that the notification can cut off the leader's second ballot.
func stagesBounds(competitors string) []properties.Bound {
	return []properties.Bound{
		{Of: properties.Messages, Is: "<= 2*n*floor(log2(" + competitors + ")) + 3*n + 1"},
		{Of: properties.Messages, Is: "<= 2*n*s + n + 1"},
		{Of: properties.Messages, Is: ">= 2*n*s + 2"},
		{Of: properties.MessagesOf("notify"), Is: "= n + 1"},
		{Of: properties.Value("s"), Is: "<= floor(log2(" + competitors + ")) + 1"},
	}
}

// stagesAmongAll is the variable s, if a candidate survives a stage by being the
// least within reach places.
func stagesAmongAll(reach int) properties.Variable {
	return properties.OfInstance("s", "the number of stages, played sequentially", func(in *model.Instance) int {
		return len(cyclic.Play(cyclic.Around(in), cyclic.LeastWithin(reach)))
	})
}

func stagesAmongInitiators(reach int) properties.Variable {
	return properties.OfRun("s", "the number of stages, played sequentially among the initiators", func(r properties.Run) int {
		return len(cyclic.Play(cyclic.Initiators(r), cyclic.LeastWithin(reach)))
	})
}
