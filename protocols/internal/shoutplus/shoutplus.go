// Package shoutplus has the rules of Shout+ (Santoro §2.5.1), on which several
// families build.
package shoutplus

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// The statuses.
const (
	Active model.Status = "active"
	Done   model.Status = "done"
)

type (
	// Question asks a neighbour to be a child, and tells it that the sender is not.
	Question struct{}
	// Yes makes the sender a child.
	Yes struct{}
)

// Entity sends one message each way on every link.
type Entity struct {
	Tree  task.Tree
	Heard int
}

// New is the initial state.
func New(task.None) *Entity { return &Entity{Tree: task.Tree{Parent: model.NoPort}} }

// Protocol builds a spanning tree from a unique initiator.
var Protocol = model.Define(New)

// Spontaneously makes the entity the root.
func (e *Entity) Spontaneously(x *model.Node) {
	x.SendAll(Question{})
	x.Become(Active)
}

// Receiving finishes once every neighbour has been heard.
func (e *Entity) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if e.Hear(x, sender, m); e.Complete(x) {
		x.Finish(Done)
	}
}

// Hear takes a Question or a Yes, for a protocol that ends in its own way.
func (e *Entity) Hear(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		e.Tree = task.Tree{Parent: sender, Neighbours: model.PortsOf(sender)}
		x.Send(sender, Yes{})
		x.SendExcept(sender, Question{})
		x.Become(Active)
	} else if m == (Yes{}) {
		e.Tree.Neighbours = e.Tree.Neighbours.With(sender)
	}
	e.Heard++
}

// Complete reports whether every neighbour has been heard.
func (e *Entity) Complete(x *model.Node) bool { return e.Heard == x.Degree() }

// Output is the entity's part of the tree.
func (e *Entity) Output(status model.Status) (task.Tree, bool) { return e.Tree, status == Done }
