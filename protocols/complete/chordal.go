package complete

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

type chordal struct{ stages }

// notify goes clockwise round the ring.
type notify struct{ toGo int }

func (c *chordal) Receiving(x *model.Node, _ model.Port, m model.Message) {
	switch e, isElection := m.(election); {
	case !isElection:
		announce(x, m.(notify).toGo, task.Follower)
	case e.toGo > 0:
		hop(x, e)
	case c.compete(x, e):
		announce(x, x.N()-1, task.Leader)
	}
}

func announce(x *model.Node, uninformed int, status model.Status) {
	if uninformed > 0 {
		x.Send(x.Toward(1), notify{uninformed - 1})
	}
	x.Halt(status)
}

// ChordalStages is KelectStages in any chordal ring, where a shortcut may take several hops.
var ChordalStages = properties.ElectMin.SolvedBy(model.Define(func(task.None) *chordal { return new(chordal) }), properties.Spec{
	Name:         "chordal-stages",
	Source:       "Santoro §3.7.1",
	Restrictions: properties.Restrictions{Topology: properties.Chordal, IDs: true, Knows: model.Size},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*hops + n - 1"},
		{Of: properties.Messages, Is: "<= 7*n - 5 + 2*n*(floor(log2(n)) - 1)/t"},
		{Of: properties.Messages, Is: "< 10*n", When: "doublecube"},
		stageBound,
	},
	Variables: []properties.Variable{
		lapHops("the greedy hops once round the rings of all stages, played sequentially", greedyHops),
		properties.OfInstance("t", "the largest t up to n/2 such that 1 to t are chords", consecutiveChords),
		properties.OfInstance("doublecube", "whether every power of two up to n/2 is a chord", hasDoubleCube),
		lastStage,
	},
	Worst:     cyclic.Halving,
	ProveUpTo: 5,
	Repairs: slices.Concat(stagesRepairs, []string{
		"A message crosses a distance greedily, by the longest chord that does not overshoot, and the notification goes round the ring. The text leaves both open.",
	}),
}).With(chordalVariants...)

func hasChord(g *model.Network, span int) bool {
	return g.Labelled(0, model.Label(span)) != model.NoPort
}

func greedyHops(g *model.Network, gap int) (hops int) {
	for span := gap; gap > 0; span = min(span-1, gap) {
		if hasChord(g, span) {
			hops, gap = hops+gap/span, gap%span
		}
	}
	return hops
}

func consecutiveChords(in *model.Instance) int {
	t := 1
	for t < in.Nodes()/2 && hasChord(in.Network, t+1) {
		t++
	}
	return t
}

func hasDoubleCube(in *model.Instance) int {
	for span := 2; span <= in.Nodes()/2; span *= 2 {
		if !hasChord(in.Network, span) {
			return 0
		}
	}
	return 1
}
