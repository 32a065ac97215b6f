package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type shout struct {
	tree    model.Ports
	parent  model.Port
	replies int
}

type (
	question struct{}
	yes      struct{}
	no       struct{}
)

func newShout(task.None) *shout { return &shout{parent: model.NoPort} }

func (s *shout) Spontaneously(x *model.Node) {
	x.SendAll(question{})
	x.Become(active)
}

func (s *shout) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m.(type) {
	case question:
		if x.Status() != model.Asleep {
			x.Send(sender, no{})
			return
		}
		s.parent, s.tree = sender, s.tree.With(sender)
		x.Send(sender, yes{})
		x.SendExcept(sender, question{})
		x.Become(active)
	case yes:
		s.tree = s.tree.With(sender)
	}
	if s.replies++; s.replies == x.Degree() {
		x.Finish(done)
	}
}

func (s *shout) Output(status model.Status) (task.Tree, bool) {
	return task.Tree{Neighbours: s.tree, Parent: s.parent}, status == done
}

// Shout builds a spanning tree by flooding a question that gets a reply.
var Shout = properties.SpanningTree.SolvedBy(model.Define(newShout), properties.Spec{
	Name:         "shout",
	Source:       "Santoro §2.5.1, Fig. 2.12",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 4*m - 2*n + 2"},
		{Of: properties.MessagesOf("question"), Is: "= 2*m - n + 1"},
		{Of: properties.MessagesOf("yes"), Is: "= n - 1"},
		{Of: properties.MessagesOf("no"), Is: "= 2*(m - n + 1)"},
		{Of: properties.Time, Is: "= r + 1 + phi"},
	},
	Repairs: []string{
		"An entity that is done still answers a question with No. Without that the figure needs FIFO links.",
		"The time is r+1+phi, not the r+1 of (2.15): the last question still needs its No.",
	},
}).With(shoutVariants...)
