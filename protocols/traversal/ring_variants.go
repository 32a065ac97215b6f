package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var ringVariants = []properties.Variant{{
	Name:  "ends-early",
	Flaw:  "the initiator terminates without waiting for the token to come round",
	Fails: properties.VisitsBeforeEnd,
	Rules: model.Define(func(task.None) *endsEarly { return new(endsEarly) }).Rules(),
}}

type endsEarly struct{ ring }

func (r *endsEarly) Spontaneously(x *model.Node) {
	r.ring.Spontaneously(x)
	x.Halt(done)
}
