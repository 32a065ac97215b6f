package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var hyperFloodVariants = []properties.Variant{{
	Name:  "next-dimension",
	Flaw:  "an entity forwards only in the dimension just below the sender's, which misses nodes from 3 dimensions on",
	Fails: properties.Termination,
	Rules: model.Define(func(in task.Information) *nextDimension { return &nextDimension{*newHyperFlood(in)} }).Rules(),
}}

type nextDimension struct{ hyperFlood }

func (h *nextDimension) Receiving(x *model.Node, sender model.Port, m model.Message) {
	h.value = m.(information).value
	if dimension := x.Label(sender); dimension > 1 {
		x.Send(x.Toward(dimension-1), m)
	}
	x.Finish(done)
}
