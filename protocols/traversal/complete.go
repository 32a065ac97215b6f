package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// complete is a depth-first search in which only the initiator goes forward.
type complete struct{ dfTraversal }

func (c *complete) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m := m.(type) {
	case token:
		c.Visit = m.count + 1
		x.Send(sender, returning{c.Visit})
		x.Halt(done)
	case returning:
		c.resume(x, m)
	}
}

// Complete has the initiator lend the token to each of its neighbours in turn.
var Complete = properties.Traversal.SolvedBy(model.Define(func(task.None) *complete { return new(complete) }), properties.Spec{
	Name:         "complete-traversal",
	Source:       "Santoro §2.3.3",
	Restrictions: properties.Restrictions{Topology: properties.Complete, Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*n - 2"},
		{Of: properties.Time, Is: "= 2*n - 2"},
	},
	ProveUpTo: 16,
}).With(completeVariants...)
