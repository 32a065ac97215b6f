package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
)

// procedures are what the figures of §2.6 add to Full Saturation. The value
// that starts a protocol does the work of Initialize.
type procedures[V, O any] interface {
	Prepare(x *model.Node) V
	Process(x *model.Node, sender model.Port, value V)
	// Resolve runs when the parent has been heard, in a saturation message or in
	// a resolution.
	Resolve(x *model.Node, parent model.Port)
	Output(status model.Status) (O, bool)
}

// An adopter's resolutions replace what it knows. Those of other procedures are
// processed like saturation messages.
type adopter[V any] interface{ Adopt(result V) }

// resolution is the message of the third stage, from parent to child.
type resolution[V any] struct{ value V }

type saturating[V, O any] struct {
	plugin.Saturation[V]
	procedures[V, O]
}

// saturate is the protocol Full Saturation with the given procedures.
func saturate[I, V, O any, P procedures[V, O]](initialize func(I) P) model.Protocol[I, O] {
	return model.Define(func(input I) *saturating[V, O] { return &saturating[V, O]{procedures: initialize(input)} })
}

// blank is the Initialize of procedures that start from their zero value.
func blank[P any](task.None) *P { return new(P) }

func (s *saturating[V, O]) Spontaneously(x *model.Node) { s.Start(x, model.NoPort, s) }

func (s *saturating[V, O]) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if s.Handle(x, sender, m, s) {
		return
	}
	if value := m.(resolution[V]).value; !s.adopt(value) {
		s.Process(x, sender, value)
	}
	s.Resolve(x)
}

func (s *saturating[V, O]) adopt(result V) bool {
	a, adopts := s.procedures.(adopter[V])
	if adopts {
		a.Adopt(result)
	}
	return adopts
}

func (s *saturating[V, O]) Resolve(x *model.Node) { s.procedures.Resolve(x, s.Parent) }

// resolveEach sends each neighbour but the parent a resolution of its own.
func resolveEach[V any](x *model.Node, parent model.Port, value func(child model.Port) V) {
	for y := range x.Ports().Without(parent).All() {
		x.Send(y, resolution[V]{value(y)})
	}
}
