package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

type probAsFar struct{ asFar }

func (a *probAsFar) Spontaneously(x *model.Node) { a.start(x, model.Port(x.Draw(2))) }

func (a *probAsFar) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		a.Spontaneously(x)
	}
	a.asFar.Receiving(x, sender, m)
}

// ProbAsFar is AsFar in which a fair coin picks the direction of each id.
var ProbAsFar = properties.ElectMin.SolvedBy(model.Define(func(task.None) *probAsFar { return new(probAsFar) }), properties.Spec{
	Name:         "prob-as-far",
	Source:       "Santoro §3.3.2, Theorem 3.3.3",
	Restrictions: properties.Restrictions{Topology: properties.Ring, IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= n*(n + 3)/2"},
		{Of: properties.Messages, Is: ">= 3*n - 1"},
		{Of: properties.Time, Is: "<= n*(n + 3)/2 - 1"},
		{Of: properties.Time, Is: "= 2*n - 1", When: "k == n"},
	},
	Worst:     cyclic.Ascending,
	ProveUpTo: 4,
	Repairs: []string{
		"The mean (√2/2)nH(n) of Theorem 3.3.3 is only a leading term: without the notification, 6 entities average 13.4 messages and not 10.4.",
		"The time is not linear, even in an oriented ring: the coins can make the wake-up zigzag, and take n(n-1)/2 to reach the minimum.",
	},
}).With(probAsFarVariants...)

// ProbAsFarMinit is ProbAsFar among the initiators.
var ProbAsFarMinit = properties.ElectMinInitiator.SolvedBy(model.Define(func(task.None) *minit { return &minit{new(probAsFar)} }), properties.Spec{
	Name:         "prob-as-far-minit",
	Source:       "Santoro §3.3.2, Theorem 3.3.4",
	Restrictions: ProbAsFar.Restrictions,
	Bounds:       AsFarMinit.Bounds,
	Worst:        cyclic.Ascending,
	ProveUpTo:    4,
	Repairs:      []string{"The mean (√2/2)nH(k) of Theorem 3.3.4 is only a leading term: a lone initiator's id already costs n messages."},
})
