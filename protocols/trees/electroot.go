package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type electRoot struct{ fullSaturation }

type (
	election    struct{ id int }
	termination struct{}
)

func (s *electRoot) Spontaneously(x *model.Node) { s.Start(x, model.NoPort, s) }

func (s *electRoot) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m := m.(type) {
	case election:
		if x.Status() != plugin.Saturated {
			x.Hold()
			return
		}
		s.terminate(x, x.ID() < m.id)
	case termination:
		s.terminate(x, false)
	default:
		s.Handle(x, sender, m, s)
	}
}

func (s *electRoot) Resolve(x *model.Node) { x.Send(s.Parent, election{x.ID()}) }

func (s *electRoot) terminate(x *model.Node, leads bool) {
	x.SendExcept(s.Parent, termination{})
	x.Finish(role.status(leads))
}

func (*electRoot) Output(status model.Status) (task.Role, bool) { return task.Elector{}.Output(status) }

var rootSignals = properties.MessagesOf("Activate", "Saturate", "termination")

// ElectRoot elects the smaller of the two saturated entities of a tree.
var ElectRoot = properties.Elect.SolvedBy(model.Define(blank[electRoot]), properties.Spec{
	Name:         "tree-elect-root",
	Source:       "Santoro §3.2, Figs. 2.19 and 3.2",
	Restrictions: namedTree,
	Bounds: saturationBounds("= 3*n + k - 2",
		properties.Bound{Of: properties.MessagesOf("election"), Is: "= 2"},
		properties.Bound{Of: rootSignals, Is: "= 3*n + k - 4"},
	),
	ProveUpTo: 4,
	Repairs: []string{
		wakesEarly,
		"An Election message waits until its receiver is saturated. Without that Fig. 3.2 needs FIFO links.",
		"There are 3n+k-4 signals. The terms of (3.2) add up to two messages more than are sent.",
	},
}).With(electRootVariants...)
