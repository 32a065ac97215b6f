package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// census is a broadcast from the root and a convergecast of the weights of the
// subtrees. Then numbers travel down, and the entity keeps one as its output.
type census struct {
	plugin.Convergecast[int]
	sides
	number int
}

func newCensus(tree task.Tree, weight int) census {
	return census{Convergecast: plugin.Convergecast[int]{Tree: tree}, sides: sides{own: weight}}
}

func (s *census) Output(status model.Status) (int, bool) { return s.number, status == done }

type preorder struct{ census }

func newPreorder(tree task.Tree) *preorder { return &preorder{newCensus(tree, 1)} }

func (s *preorder) Spontaneously(x *model.Node) { s.Ask(x, s) }

func (s *preorder) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if !s.Handle(x, sender, m, s) {
		s.name(x, m.(resolution[int]).value)
	}
}

func (s *preorder) Resolve(x *model.Node) { s.name(x, 1) }

func (s *preorder) name(x *model.Node, number int) {
	s.number = number
	for y := range s.Children().All() {
		x.Send(y, resolution[int]{number + 1})
		number += s.weights[y]
	}
	x.Finish(done)
}

// PreorderNaming gives the entities of a rooted tree the names 1 to n.
var PreorderNaming = properties.PreorderNaming.SolvedBy(model.Define(newPreorder), properties.Spec{
	Name:         "preorder-naming",
	Source:       "Santoro §2.6.7, Exercise 2.9.49",
	Restrictions: rootStarts,
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 3*(n - 1)"},
		{Of: properties.MessagesOf("Request", "Report"), Is: "= 2*(n - 1)"},
		{Of: properties.Time, Is: "= 3*r"},
	},
	ProveUpTo: 9,
})
