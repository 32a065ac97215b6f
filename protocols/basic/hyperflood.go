package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type hyperFlood struct{ flooding }

func newHyperFlood(in task.Information) *hyperFlood { return &hyperFlood{*newFlooding(in)} }

func (h *hyperFlood) Receiving(x *model.Node, sender model.Port, m model.Message) {
	h.value = m.(information).value
	for dimension := model.Label(1); dimension < x.Label(sender); dimension++ {
		x.Send(x.Toward(dimension), m)
	}
	x.Finish(done)
}

// HyperFlood broadcasts in a hypercube by forwarding only in the dimensions
// below the sender's.
var HyperFlood = properties.Broadcast.SolvedBy(model.Define(newHyperFlood), properties.Spec{
	Name:         "hyper-flood",
	Source:       "Santoro §2.1.3",
	Restrictions: properties.Restrictions{Topology: properties.Hypercube, Oriented: true, Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= n - 1"},
		{Of: properties.Time, Is: "= log2(n)"},
	},
	ProveUpTo: 16,
}).With(hyperFloodVariants...)
