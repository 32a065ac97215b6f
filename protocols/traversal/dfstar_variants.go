package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var dfStarVariants = []properties.Variant{{
	Name:  "printed-messages",
	Flaw:  "(2.12) and (2.18) give 4m-2n+f+1 as the exact cost, which needs two mistakes on every back edge",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §2.3.2, (2.12), and §2.5.2, (2.18)",
		Repair: "Read 4m-2n+f+1 as an upper bound: the cost is 2m+f-1, and one more for each token sent to a visited entity.",
	},
	Edit: func(s *properties.Spec) {
		s.Bounds = []properties.Bound{{Of: properties.Messages, Is: "= 4*m - 2*n + f + 1"}}
	},
}, {
	Name:  "waits-after-token",
	Flaw:  "an entity goes on waiting for a neighbour whose token has crossed its own",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *waitsAfter[token] { return new(waitsAfter[token]) }).Rules(),
}, {
	Name:  "waits-after-visited",
	Flaw:  "an entity goes on waiting for a neighbour whose Visited has crossed its token, which unit delays never show",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *waitsAfter[visited] { return new(waitsAfter[visited]) }).Rules(),
}}

// waitsAfter does not send the token anew when an M shows its mistake.
type waitsAfter[M any] struct{ dfStar }

func (d *waitsAfter[M]) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if _, isM := m.(M); isM && !idle(x) {
		d.strike(x, sender)
		return
	}
	d.dfStar.Receiving(x, sender, m)
}
