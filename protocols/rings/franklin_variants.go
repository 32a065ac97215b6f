package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var franklinVariants = []properties.Variant{{
	Name:  "elects-smallest",
	Flaw:  "the comparison is the wrong way round",
	Fails: properties.Correctness,
	Rules: model.Define(func(task.None) *electsSmallest { return new(electsSmallest) }).Rules(),
}, {
	Name:  "nameless",
	Flaw:  "the followers do not learn the coordinator's id",
	Fails: properties.Correctness,
	Rules: model.Define(func(task.None) *nameless { return new(nameless) }).Rules(),
}}

type electsSmallest struct{ franklin }

func (f *electsSmallest) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if t, isToken := m.(token); isToken && f.first != 0 && sender != f.side {
		f.endRound(x, 2*x.ID()-min(f.first, t.id))
		return
	}
	f.franklin.Receiving(x, sender, m)
}

type nameless struct{ franklin }

func (f *nameless) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if f.franklin.Receiving(x, sender, m); x.Status() == task.Follower {
		f.coordinator = 0
	}
}
