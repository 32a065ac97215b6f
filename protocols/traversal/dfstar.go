package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// dfStar differs from dfPlusPlus only in the procedure FIRST-VISIT.
type dfStar struct{ dfPlusPlus }

func (d *dfStar) Spontaneously(x *model.Node) { d.Receiving(x, model.NoPort, token{}) }

func (d *dfStar) Receiving(x *model.Node, sender model.Port, m model.Message) {
	t, isToken := m.(token)
	if !isToken || !idle(x) {
		d.dfPlusPlus.Receiving(x, sender, m)
		return
	}
	if d.enter(x, sender, t); d.unvisited.Empty() {
		x.Count("f")
	}
	d.visit(x)
	x.SendTo(x.Ports().Without(d.entry).Without(d.next), visited{})
}

var dfStarBounds = []properties.Bound{
	{Of: properties.Messages, Is: "= 2*m + f - 1 + mu"},
	{Of: properties.Messages, Is: "<= 4*m - 2*n + f + 1"},
	{Of: properties.Messages, Is: ">= 2*m + L - 1"},
	{Of: properties.Messages, Is: "<= 2*n^2 - 4*n + 1", When: "simple && n >= 3 && 2*m == n*(n - 1)"},
	{Of: properties.Messages, Is: "= 2*m + L - 1", When: "simple", UnitDelays: true},
	{Of: properties.Value("f"), Is: "<= L"},
	{Of: properties.Time, Is: "= 2*n - 2"},
}

var dfStarVariables = []properties.Variable{
	properties.Sum("f", "the number of entities that know of no unvisited neighbour at their visit"),
	mistakes, properties.DepthFirstLeaves, simple,
}

// DFStar is DFPlusPlus in which the first token that an entity sends stands for
// its Visited on that link.
var DFStar = properties.DepthFirstTraversal.SolvedBy(model.Define(func(task.None) *dfStar { return new(dfStar) }), properties.Spec{
	Name:         "df-star",
	Source:       "Santoro §2.3.2, Figs. 2.8 and 2.9",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds:       dfStarBounds,
	Variables:    dfStarVariables,
	ProveUpTo:    5,
	Repairs: []string{
		"The 4m-2n+f+1 messages of (2.12) are an upper bound, not an equality: the cost is 2m+f-1, and one more for each token sent to a visited entity.",
	},
}).With(dfStarVariants...)
