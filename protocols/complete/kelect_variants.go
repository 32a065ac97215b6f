package complete

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var kelectVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the bound 8n - 12 fails for n = 2 to 5, and its own terms add up to 9n - 12",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.6.3, before (3.39)",
		Repair: "Use the bound 7n of (3.39).",
	},
	Edit: boundOnly("< 8*n - 12"),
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
