package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// electMinInitiator saturates with the ids of the initiators. An entity keeps
// the port that the smallest came from, so that the notification needs no id.
type electMinInitiator struct {
	plugin.Saturation[int]
	task.Elector
	min int        // 0 while no id is known
	via model.Port // model.NoPort for the entity's own id
}

// notice says whether the smallest id is on the receiver's side.
type notice struct{ yours bool }

func (s *electMinInitiator) Spontaneously(x *model.Node) {
	s.Process(x, model.NoPort, x.ID())
	s.Start(x, model.NoPort, s)
}

func (s *electMinInitiator) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if s.Handle(x, sender, m, s) {
		return
	}
	if !m.(notice).yours {
		s.via = sender
	}
	s.Resolve(x)
}

func (s *electMinInitiator) Prepare(*model.Node) int { return s.min }

func (s *electMinInitiator) Process(_ *model.Node, sender model.Port, id int) {
	if id != 0 && (s.min == 0 || id < s.min) {
		s.min, s.via = id, sender
	}
}

func (s *electMinInitiator) Resolve(x *model.Node) {
	for y := range x.Ports().Without(s.Parent).All() {
		x.Send(y, notice{y == s.via})
	}
	x.Halt(role.status(s.via == model.NoPort))
	*s = electMinInitiator{}
}

// electMin enters the id of an entity that is woken too.
type electMin struct{ electMinInitiator }

func (s *electMin) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		s.Process(x, model.NoPort, x.ID())
	}
	s.electMinInitiator.Receiving(x, sender, m)
}

var (
	role       = place{task.Leader, task.Follower}
	minSignals = properties.MessagesOf("Activate", "notice")
)

func electingMin(name, source string, proveUpTo int) properties.Spec {
	spec := resolved(name, source, proveUpTo,
		"The notification is one bit, which says whether the smallest id is on the receiver's side. That of Fig. 2.21 carries the id, so that 2n-2 messages do, and not the n of (3.1).",
		"There are 2n+k-4 signals. The terms of (3.1) add up to two messages more than are sent.",
	)
	spec.Restrictions, spec.Bounds = namedTree, append(spec.Bounds, properties.Bound{Of: minSignals, Is: "= 2*n + k - 4"})
	return spec
}

// ElectMin elects the smallest id in a tree.
var ElectMin = properties.ElectMin.SolvedBy(model.Define(blank[electMin]),
	electingMin("tree-elect-min", "Santoro §3.2, Figs. 2.19 and 2.21", 5)).With(electMinVariants...)

// ElectMinInitiator elects the smallest id among the initiators in a tree.
var ElectMinInitiator = properties.ElectMinInitiator.SolvedBy(model.Define(blank[electMinInitiator]),
	electingMin("tree-elect-min-minit", "Santoro §3.2, Exercise 3.10.1", 4))
