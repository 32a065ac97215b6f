package complete

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var kelectVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the terms of the bound 8n - 12 are added up wrongly",
	Fails: string(properties.Messages),
	Edit:  boundOnly("< 8*n - 12"),
}, {
	Name:  "no-shortcuts",
	Flaw:  "defeated entities keep forwarding to distance 1",
	Fails: string(properties.Messages),
	Rules: model.Define(func(task.None) *noShortcuts { return new(noShortcuts) }).Rules(),
}}

type noShortcuts struct{ kelect }

func (k *noShortcuts) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if k.kelect.Receiving(x, sender, m); x.Status() == defeated {
		k.gap = [2]int{1, 1}
	}
}
