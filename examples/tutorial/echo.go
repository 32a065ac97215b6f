// Package tutorial is the protocol of docs/writing.md: a spanning tree in 2m messages.
package tutorial

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type echo struct {
	tree  task.Tree
	heard int
}

type (
	ask   struct{}
	adopt struct{}
)

func newEcho(task.None) *echo { return &echo{tree: task.Tree{Parent: model.NoPort}} }

func (e *echo) Spontaneously(x *model.Node) {
	x.SendAll(ask{})
	x.Become("active")
}

func (e *echo) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		e.tree = task.Tree{Parent: sender, Neighbours: model.PortsOf(sender)}
		x.Send(sender, adopt{})
		x.SendExcept(sender, ask{})
		x.Become("active")
	} else if m == (adopt{}) {
		e.tree.Neighbours = e.tree.Neighbours.With(sender)
	}
	if e.heard++; e.heard == x.Degree() {
		x.Finish("done")
	}
}

func (e *echo) Output(status model.Status) (task.Tree, bool) { return e.tree, status == "done" }

// Echo is the claim.
var Echo = properties.SpanningTree.SolvedBy(model.Define(newEcho), properties.Spec{
	Name:         "echo",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds:       []properties.Bound{{Of: properties.Messages, Is: "= 2*m"}},
})
