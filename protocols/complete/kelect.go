package complete

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

type kelect struct{ stages }

func (k *kelect) Receiving(x *model.Node, _ model.Port, m model.Message) {
	switch e, isElection := m.(election); {
	case !isElection:
		x.Halt(task.Follower)
	case k.compete(x, e):
		x.SendAll(terminate{})
		x.Halt(task.Leader)
	}
}

// KelectStages runs Stages in a complete graph with chordal labels, and bypasses
// the entities that lost before the previous stage in one hop.
var KelectStages = properties.ElectMin.SolvedBy(model.Define(func(task.None) *kelect { return new(kelect) }), properties.Spec{
	Name:         "kelect-stages",
	Source:       "Santoro §3.6.3",
	Restrictions: properties.Restrictions{Topology: properties.Complete, Oriented: true, IDs: true, Knows: model.Size},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*hops + n - 1"},
		{Of: properties.Messages, Is: "<= 7*n - 5"},
		stageBound,
	},
	Variables: []properties.Variable{
		lapHops("the sizes of the rings of all stages, played sequentially", func(*model.Network, int) int { return 1 }),
		lastStage,
	},
	Worst:     cyclic.Halving,
	ProveUpTo: 5,
	Repairs: slices.Concat(stagesRepairs, []string{
		"The bound 8n - 12 from planarity fails for n = 2 to 5, and the text's own terms add up to 9n - 12. The bound 7n of (3.39) holds.",
	}),
}).With(kelectVariants...)
