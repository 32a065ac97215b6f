package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type dfTraversal struct{ search }

type backedge struct{}

func (d *dfTraversal) Spontaneously(x *model.Node) {
	d.enter(x, model.NoPort, token{})
	d.visit(x)
}

func (d *dfTraversal) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m := m.(type) {
	case token:
		if idle(x) {
			d.enter(x, sender, m)
			d.visit(x)
		} else {
			d.strike(x, sender)
			x.Send(sender, backedge{})
		}
	case returning:
		d.resume(x, m)
	case backedge:
		d.visit(x)
	}
}

// DFTraversal sends the token over every link, and so only ever has one message
// in transit.
var DFTraversal = properties.DepthFirstTraversal.SolvedBy(model.Define(func(task.None) *dfTraversal { return new(dfTraversal) }), properties.Spec{
	Name:         "df-traversal",
	Source:       "Santoro §2.3.1, Fig. 2.6",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*m"},
		{Of: properties.MessagesOf("token"), Is: "= m"},
		{Of: properties.MessagesOf("returning"), Is: "= n - 1"},
		{Of: properties.MessagesOf("backedge"), Is: "= m - n + 1"},
		{Of: properties.Time, Is: "= 2*m"},
	},
	ProveUpTo: 7,
}).With(dfTraversalVariants...)
