package complete

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var chordalVariants = []properties.Variant{{
	Name:  "one-hop",
	Flaw:  "a shortcut is taken to end after one hop, as in a complete graph",
	Fails: string(properties.Messages),
	Rules: model.Define(func(task.None) *oneHop { return new(oneHop) }).Rules(),
}}

type oneHop struct{ chordal }

func (c *oneHop) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if e, ok := m.(election); ok {
		e.toGo = 0
		m = e
	}
	c.chordal.Receiving(x, sender, m)
}
