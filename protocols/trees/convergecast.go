package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type convergecast struct {
	plugin.Convergecast[int]
	sum int
}

func newConvergecast(in task.Rooted) *convergecast {
	return &convergecast{plugin.Convergecast[int]{Tree: in.Tree}, in.Value}
}

func (s *convergecast) Spontaneously(x *model.Node) {
	s.Join(x, s)
	s.settle(x)
}

func (s *convergecast) Receiving(x *model.Node, sender model.Port, m model.Message) {
	s.Handle(x, sender, m, s)
	s.settle(x)
}

func (s *convergecast) settle(x *model.Node) {
	if x.Status() != plugin.Active {
		x.Finish(done)
	}
}

func (s *convergecast) Prepare(*model.Node) int { return s.sum }

func (s *convergecast) Process(_ *model.Node, _ model.Port, sum int) { s.sum += sum }

func (*convergecast) Resolve(*model.Node) {}

func (s *convergecast) Output(status model.Status) (int, bool) { return s.sum, status == done }

// Convergecast adds up the values of a rooted tree, from the leaves to the root.
// All entities get an impulse, but only the leaves send on it.
var Convergecast = properties.SubtreeSums.SolvedBy(model.Define(newConvergecast), properties.Spec{
	Name:         "convergecast",
	Source:       "Santoro §2.6.7",
	Restrictions: properties.Restrictions{Topology: properties.Tree, Start: properties.AllInitiators},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= n - 1"},
		{Of: properties.Time, Is: "= height"},
	},
	Variables: []properties.Variable{properties.RootHeight},
	ProveUpTo: 6,
})
