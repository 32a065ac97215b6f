// Package plugin has the techniques that many protocols share.
package plugin

import "github.com/everyway-go/everyway/model"

// The statuses of saturation. The book's AVAILABLE is model.Asleep.
const (
	Active     model.Status = "active"
	Processing model.Status = "processing"
	Saturated  model.Status = "saturated"
)

type (
	// Activate wakes the tree up.
	Activate struct{}
	// Saturate carries what the sender knows of its side of the link.
	Saturate[V any] struct{ Value V }
)

// A Saturator supplies the procedures of Fig. 2.20.
type Saturator[V any] interface {
	// Prepare gives the value to send to the parent.
	Prepare(x *model.Node) V
	// Process takes in a neighbour's value.
	Process(x *model.Node, sender model.Port, value V)
	// Resolve runs at the two saturated entities, or at the only entity. In a
	// [Convergecast] it runs at the root.
	Resolve(x *model.Node)
}

// Saturation is Full Saturation in a tree (§2.6.1, Fig. 2.19), to embed in an
// entity. It sends 2n+k-2 messages. Unlike the figure it needs no FIFO: a
// Saturate that overtakes its Activate wakes the entity in its place.
type Saturation[V any] struct {
	// Parent is the port that the entity's own value left on. It is set from
	// Processing on, and is model.NoPort in a tree of one node.
	Parent  model.Port
	pending model.Ports
}

// Start wakes the entity, which must be asleep. The sender is model.NoPort for
// the impulse.
func (s *Saturation[V]) Start(x *model.Node, sender model.Port, hooks Saturator[V]) {
	x.SendExcept(sender, Activate{})
	s.Join(x, hooks)
}

// Join is Start without the activation stage, for a tree in which every entity
// joins by itself before it handles a message.
func (s *Saturation[V]) Join(x *model.Node, hooks Saturator[V]) {
	s.pending = x.Ports()
	x.Become(Active)
	s.advance(x, hooks)
}

// Handle runs the rule for m, and reports whether m belongs to saturation.
func (s *Saturation[V]) Handle(x *model.Node, sender model.Port, m model.Message, hooks Saturator[V]) bool {
	saturate, carries := m.(Saturate[V])
	if _, wakes := m.(Activate); !wakes && !carries {
		return false
	}
	if x.Status() == model.Asleep {
		s.Start(x, sender, hooks)
	}
	if carries {
		hooks.Process(x, sender, saturate.Value)
		s.pending = s.pending.Without(sender)
		s.advance(x, hooks)
	}
	return true
}

func (s *Saturation[V]) advance(x *model.Node, hooks Saturator[V]) {
	switch s.pending.Len() {
	case 1:
		s.Parent = s.pending.First()
		x.Send(s.Parent, Saturate[V]{hooks.Prepare(x)})
		x.Become(Processing)
	case 0:
		if x.Degree() == 0 {
			s.Parent = model.NoPort
		}
		x.Become(Saturated)
		hooks.Resolve(x)
	}
}
