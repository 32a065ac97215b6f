package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/shoutplus"
)

var shoutPlusVariants = []properties.Variant{{
	Name:  "adopts-every-asker",
	Flaw:  "an entity puts the sender of every question in the tree, which closes a cycle",
	Fails: properties.Correctness,
	Rules: model.Define(func(in task.None) *adoptsEveryAsker { return &adoptsEveryAsker{*shoutplus.New(in)} }).Rules(),
}}

type adoptsEveryAsker struct{ shoutplus.Entity }

func (s *adoptsEveryAsker) Receiving(x *model.Node, sender model.Port, m model.Message) {
	s.Entity.Receiving(x, sender, m)
	s.Tree.Neighbours = s.Tree.Neighbours.With(sender)
}
