package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var completeVariants = []properties.Variant{{
	Name:  "all-at-once",
	Flaw:  "the initiator sends every neighbour its number at once, so the outputs are right but the visits are not sequential",
	Fails: properties.VisitsInTurn,
	Rules: model.Define(func(task.None) *allAtOnce { return new(allAtOnce) }).Rules(),
}, {
	Name:  "any-network",
	Flaw:  "only a complete graph lets the token skip links (Theorem 2.3.1): elsewhere some entity is not the initiator's neighbour",
	Fails: properties.VisitsBeforeEnd,
	Edit:  func(s *properties.Spec) { s.Topology = properties.AnyGraph },
}}

type allAtOnce struct {
	complete
	returns int
}

func (c *allAtOnce) Spontaneously(x *model.Node) {
	c.enter(x, model.NoPort, token{})
	for p := range x.Ports().All() {
		x.Send(p, token{c.Visit + task.Visit(p)})
	}
}

func (c *allAtOnce) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if idle(x) {
		c.complete.Receiving(x, sender, m)
	} else if c.returns++; c.returns == x.Degree() {
		x.Halt(done)
	}
}
