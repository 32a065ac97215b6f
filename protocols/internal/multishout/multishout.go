// Package multishout has the rules of MultiShout (Santoro §2.5.7, Figs. 2.16
// and 2.17), on which several families build.
package multishout

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/protocols/internal/shoutplus"
)

type (
	// Question asks a neighbour to be a child in the tree of the initiator Root.
	Question struct{ Root int }
	// Yes makes the sender a child in that tree.
	Yes struct{ Root int }
	// Check says that the sender's part of that tree is built.
	Check struct{ Root int }
	// Terminate goes down the tree that was finished.
	Terminate struct{}
)

// Entity runs Shout+ for the smallest initiator that it has heard of.
type Entity struct {
	Tree                task.Tree
	Root, Heard, Checks int
}

// New is the initial state.
func New(task.None) *Entity { return &Entity{Tree: task.Tree{Parent: model.NoPort}} }

// Protocol builds a spanning tree rooted at the initiator with the smallest id.
// It needs ids, and takes any initiators and unordered links.
var Protocol = model.Define(New)

// Spontaneously starts a tree of the entity's own.
func (e *Entity) Spontaneously(x *model.Node) {
	e.Root = x.ID()
	x.SendAll(Question{e.Root})
	x.Become(shoutplus.Active)
}

// Receiving reports once every neighbour has answered and every child has reported.
func (e *Entity) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if m == (Terminate{}) {
		e.terminate(x)
	} else if e.Hear(x, sender, m) && e.Heard == x.Degree() && e.Checks == e.Children().Len() {
		e.Report(x)
	}
}

// Hear takes a Question, a Yes or a Check. It returns false, and does nothing,
// if that is about a tree with a larger root than the entity's.
func (e *Entity) Hear(x *model.Node, sender model.Port, m model.Message) bool {
	if q, asked := m.(Question); asked && (x.Status() == model.Asleep || q.Root < e.Root) {
		*e = Entity{Root: q.Root, Tree: task.Tree{Parent: sender, Neighbours: model.PortsOf(sender)}}
		x.Send(sender, Yes(q))
		x.SendExcept(sender, q)
		x.Become(shoutplus.Active)
	}
	switch m {
	case Question{e.Root}:
		e.Heard++
	case Yes{e.Root}:
		e.Tree.Neighbours = e.Tree.Neighbours.With(sender)
		e.Heard++
	case Check{e.Root}:
		e.Checks++
	default:
		return false
	}
	return true
}

// Report is the figure's TERM: it tells the parent, or at the root ends the protocol.
func (e *Entity) Report(x *model.Node) {
	if e.Tree.Parent == model.NoPort {
		e.terminate(x)
	} else {
		x.Send(e.Tree.Parent, Check{e.Root})
	}
}

func (e *Entity) terminate(x *model.Node) {
	x.SendTo(e.Children(), Terminate{})
	x.Halt(shoutplus.Done)
}

// Children are the neighbours that have said Yes to the current tree.
func (e *Entity) Children() model.Ports { return e.Tree.Neighbours.Without(e.Tree.Parent) }

// Output is the entity's part of the tree.
func (e *Entity) Output(status model.Status) (task.Tree, bool) {
	return e.Tree, status == shoutplus.Done
}
