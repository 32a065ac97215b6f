package grids

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var markBoundaryVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "a relay forwards one SeenbyLarger in a stage, and swallows the one that its next mark needs",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.4.2, rule (V)",
		Repair: "Let a relay forward one SeenbyLarger for each mark that it bears.",
		Doubt:  "The rule says \"only forward one\", which is here read as one for each node and stage.",
	},
	Rules: model.Define(func(in task.None) *onceAStage { return &onceAStage{markBoundary: *newMarkBoundary(in)} }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO = true },
}, {
	Name:  "needs-fifo",
	Flaw:  "without FIFO links, a SeenbyLarger that overtakes its Marking finds no mark, and is lost",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.4.2, rules (III) and (IV)",
		Repair: "Hold a SeenbyLarger until the Marking that it follows has arrived, or require FIFO links.",
	},
	Rules: model.Define(func(in task.None) *losesEarlySeen { return &losesEarlySeen{*newMarkBoundary(in)} }).Rules(),
}, {
	Name:  "advances-unseen",
	Flaw:  "a candidate that saw a larger id advances without having been seen by one",
	Fails: string(properties.Value("n")),
	Rules: model.Define(func(in task.None) *advancesUnseen { return &advancesUnseen{*newMarkBoundary(in)} }).Rules(),
}}

type onceAStage struct {
	markBoundary
	spent int // the last stage in which a seenByLarger was forwarded
}

func (b *onceAStage) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if b.markBoundary.Receiving(x, sender, m); x.Status() == relay && (b.mark.seen || b.spent == b.mark.stage) {
		b.mark.seen, b.spent = true, b.mark.stage
	}
}

type losesEarlySeen struct{ markBoundary }

func (b *losesEarlySeen) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if s, ok := m.(seenByLarger); !ok || !b.mark.yieldsTo(s.stage, s.target) {
		b.markBoundary.Receiving(x, sender, m)
	}
}

type advancesUnseen struct{ markBoundary }

func (b *advancesUnseen) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if b.markBoundary.Receiving(x, sender, m); b.back {
		b.advance(x)
	}
}
