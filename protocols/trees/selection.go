package trees

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type selection struct{ census }

func newSelection(in task.Rooted) *selection { return &selection{newCensus(in.Tree, in.Value)} }

func (s *selection) Spontaneously(x *model.Node) { s.Ask(x, s) }

func (s *selection) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if !s.Handle(x, sender, m, s) {
		s.locate(x, m.(resolution[int]).value)
	}
}

func (s *selection) Resolve(x *model.Node) {
	ticket := 1 + x.Draw(s.total())
	x.Record("tickets", s.total())
	x.Record("ticket", ticket)
	s.locate(x, ticket)
}

// locate finds the item that has the given place in the entity's subtree.
func (s *selection) locate(x *model.Node, ticket int) {
	if ticket <= s.own {
		s.number = ticket
		x.Finish(done)
		return
	}
	ticket -= s.own
	for y := range s.Children().All() {
		if ticket <= s.weights[y] {
			x.Send(y, resolution[int]{ticket})
			return
		}
		ticket -= s.weights[y]
	}
}

// RandomSelection selects uniformly one of the items that are spread over a
// rooted tree: the root draws one ticket, and each ticket names another item.
var RandomSelection = properties.RandomSelection.SolvedBy(model.Define(newSelection), properties.Spec{
	Name:         "random-selection",
	Source:       "Santoro §2.6.7, Exercises 2.9.50 and 2.9.52",
	Restrictions: rootStarts,
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*(n - 1) + depth"},
		{Of: properties.Time, Is: "= 2*r + depth"},
		{Of: properties.Value("tickets"), Is: "= items"},
		{Of: properties.Value("ticket"), Is: "= rank"},
	},
	Variables: []properties.Variable{
		properties.OfRun("depth", "the distance from the root to the selected entity", func(r properties.Run) int {
			return r.Distances(r.Initiators...)[slices.IndexFunc(r.Entities, func(e model.Observation) bool { return e.Decided })]
		}),
		properties.Sum("tickets", "the number of equally likely results of the root's draw"),
		properties.Sum("ticket", "the result of the root's draw"),
		properties.SelectableItems, properties.SelectedRank,
	},
	ProveUpTo: 5,
}).With(selectionVariants...)
