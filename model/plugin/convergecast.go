package plugin

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

type (
	// Request asks a subtree for its Report.
	Request struct{}
	// Report carries what the sender knows of its subtree.
	Report[V any] struct{ Value V }
)

// Convergecast is saturation in a rooted tree (§2.6.7), to embed in an entity.
// It sends n-1 Reports, and n-1 Requests if the root asks for it. An entity is
// Active until it has reported and Processing after; the root becomes Saturated.
type Convergecast[V any] struct {
	// Tree is the entity's part of the tree. Set it before any other use.
	task.Tree
	heard int
}

// Children are the tree neighbours but the parent.
func (c *Convergecast[V]) Children() model.Ports { return c.Neighbours.Without(c.Parent) }

// Ask is Join, after a Request to the children. The root calls it to start the
// whole tree.
func (c *Convergecast[V]) Ask(x *model.Node, hooks Saturator[V]) {
	x.SendTo(c.Children(), Request{})
	c.Join(x, hooks)
}

// Join wakes the entity, which must be asleep. Unless the root asks, every leaf
// must call it; the others join at their first Report.
func (c *Convergecast[V]) Join(x *model.Node, hooks Saturator[V]) {
	x.Become(Active)
	c.advance(x, hooks)
}

// Handle runs the rule for m, and reports whether m belongs to the convergecast.
func (c *Convergecast[V]) Handle(x *model.Node, sender model.Port, m model.Message, hooks Saturator[V]) bool {
	switch m := m.(type) {
	case Request:
		c.Ask(x, hooks)
	case Report[V]:
		hooks.Process(x, sender, m.Value)
		c.heard++
		c.Join(x, hooks)
	default:
		return false
	}
	return true
}

func (c *Convergecast[V]) advance(x *model.Node, hooks Saturator[V]) {
	switch {
	case c.heard < c.Children().Len():
	case c.Parent == model.NoPort:
		x.Become(Saturated)
		hooks.Resolve(x)
	default:
		x.Send(c.Parent, Report[V]{hooks.Prepare(x)})
		x.Become(Processing)
	}
}
