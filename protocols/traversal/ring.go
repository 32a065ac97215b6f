package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type ring struct{ task.Visitor }

func (r *ring) Spontaneously(x *model.Node) {
	r.Visit = 1
	x.Send(x.Ports().First(), token{r.Visit})
	x.Become(reached)
}

func (r *ring) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if idle(x) {
		r.Visit = m.(token).count + 1
		x.Send(x.Other(sender), token{r.Visit})
	}
	x.Halt(done)
}

// Ring sends the token once around a ring, which need not be oriented.
var Ring = properties.DepthFirstTraversal.SolvedBy(model.Define(func(task.None) *ring { return new(ring) }), properties.Spec{
	Name:         "ring-traversal",
	Source:       "Santoro §2.3.3",
	Restrictions: properties.Restrictions{Topology: properties.Ring, Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= n"},
		{Of: properties.Time, Is: "= n"},
	},
	ProveUpTo: 9,
}).With(ringVariants...)
