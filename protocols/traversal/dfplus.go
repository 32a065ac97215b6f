package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type dfPlus struct {
	search
	awaited int // Acks
}

type (
	visited struct{}
	ack     struct{}
)

func (d *dfPlus) Spontaneously(x *model.Node) { d.firstVisit(x, model.NoPort, token{}) }

func (d *dfPlus) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m := m.(type) {
	case token:
		d.firstVisit(x, sender, m)
	case visited:
		d.strike(x, sender)
		x.Send(sender, ack{})
	case ack:
		if d.awaited--; d.awaited == 0 {
			d.visit(x)
		}
	case returning:
		d.resume(x, m)
	}
}

func (d *dfPlus) firstVisit(x *model.Node, entry model.Port, t token) {
	d.enter(x, entry, t)
	others := x.Ports().Without(entry)
	x.SendTo(others, visited{})
	if d.awaited = others.Len(); d.awaited == 0 {
		d.visit(x)
	}
}

// DFPlus keeps the token off the back edges: an entity tells its neighbours of its
// visit, and waits until they all know.
var DFPlus = properties.DepthFirstTraversal.SolvedBy(model.Define(func(task.None) *dfPlus { return new(dfPlus) }), properties.Spec{
	Name:         "df-plus",
	Source:       "Santoro §2.3.2, Basic Hacking",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 4*m"},
		{Of: properties.MessagesOf("token"), Is: "= n - 1"},
		{Of: properties.MessagesOf("returning"), Is: "= n - 1"},
		{Of: properties.MessagesOf("visited"), Is: "= 2*m - n + 1"},
		{Of: properties.MessagesOf("ack"), Is: "= 2*m - n + 1"},
		{Of: properties.Time, Is: "= 4*n - 2 - 2*L1"},
	},
	Variables: []properties.Variable{properties.OfInstance("L1", "the number of nodes of degree 1, other than the initiator", pendants)},
	ProveUpTo: 6,
	Repairs: []string{
		"The time 4n-2 of (2.7) is only an upper bound: each entity of degree 1 other than the initiator has no Ack to wait for, which saves 2.",
	},
}).With(dfPlusVariants...)

func pendants(in *model.Instance) (count int) {
	for x := range in.Nodes() {
		if in.Degree(x) == 1 && !in.Initiates(x) {
			count++
		}
	}
	return count
}
