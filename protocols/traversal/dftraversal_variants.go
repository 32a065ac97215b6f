package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var dfTraversalVariants = []properties.Variant{{
	Name:  "keeps-back-edge",
	Flaw:  "an entity does not strike the sender of a back-edge token, and later sends it the token when it is done",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *keepsBackEdge { return new(keepsBackEdge) }).Rules(),
}}

type keepsBackEdge struct{ dfTraversal }

func (d *keepsBackEdge) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if _, isToken := m.(token); isToken && !idle(x) {
		x.Send(sender, backedge{})
		return
	}
	d.dfTraversal.Receiving(x, sender, m)
}
