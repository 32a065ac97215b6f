package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type dfPlusPlus struct{ search }

func (d *dfPlusPlus) Spontaneously(x *model.Node) { d.Receiving(x, model.NoPort, token{}) }

func (d *dfPlusPlus) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if t, isToken := m.(token); isToken && idle(x) {
		d.enter(x, sender, t)
		x.SendExcept(sender, visited{})
		d.visit(x)
	} else if r, isReturn := m.(returning); isReturn {
		d.resume(x, r)
	} else if d.strike(x, sender); !idle(x) && sender == d.next {
		x.Count(mistakes.Name)
		d.visit(x)
	}
}

// mistakes are counted by the sender when it finds out, since the receiver may
// have halted.
var mistakes = properties.Sum("mu", "the number of mistakes: tokens sent to an entity that had been visited")

// simple excludes the networks on which a Visited can tie with the token, and lose.
var simple = properties.OfInstance("simple", "whether no two links join the same nodes", func(in *model.Instance) int {
	joined := make(map[[2]int]bool, len(in.Links()))
	for _, l := range in.Links() {
		joined[[2]int{min(l.From.Node, l.To.Node), max(l.From.Node, l.To.Node)}] = true
	}
	if len(joined) < len(in.Links()) {
		return 0
	}
	return 1
})

// DFPlusPlus is DFPlus without Acks. An entity that sends the token to a visited
// neighbour learns so from that neighbour's late message, and sends it anew.
var DFPlusPlus = properties.DepthFirstTraversal.SolvedBy(model.Define(func(task.None) *dfPlusPlus { return new(dfPlusPlus) }), properties.Spec{
	Name:         "df-plus-plus",
	Source:       "Santoro §2.3.2, Advanced Hacking",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*m + n - 1 + mu"},
		{Of: properties.Messages, Is: "<= 4*m - n + 1"},
		{Of: properties.MessagesOf("visited"), Is: "= 2*m - n + 1"},
		{Of: properties.Value("mu"), Is: "<= 2*(m - n + 1)"},
		{Of: properties.Value("mu"), Is: "= 0", When: "simple", UnitDelays: true},
		{Of: properties.Time, Is: "= 2*n - 2"},
	},
	Variables: []properties.Variable{mistakes, simple},
	ProveUpTo: 4,
})
