package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var selectionVariants = []properties.Variant{{
	Name:  "entity-first",
	Flaw:  "the root draws an entity and that draws an item, which favours the items of small sets (Exercise 2.9.51)",
	Fails: string(properties.Value("tickets")),
	Rules: model.Define(func(in task.Rooted) *entityFirst {
		return &entityFirst{selection{newCensus(in.Tree, min(1, in.Value))}, in.Value}
	}).Rules(),
	Edit: claiming(properties.Value("tickets"), "= items", properties.Sum("tickets", "the options of the root's draw"), properties.SelectableItems),
}}

type entityFirst struct {
	selection
	items int
}

func (s *entityFirst) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if s.selection.Receiving(x, sender, m); x.Finished() {
		s.number = 1 + x.Draw(s.items)
	}
}
