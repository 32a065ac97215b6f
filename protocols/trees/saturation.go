package trees

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type fullSaturation struct{ plugin.Saturation[task.None] }

func (s *fullSaturation) Spontaneously(x *model.Node) { s.Start(x, model.NoPort, s) }

func (s *fullSaturation) Receiving(x *model.Node, sender model.Port, m model.Message) {
	s.Handle(x, sender, m, s)
}

func (*fullSaturation) Prepare(*model.Node) task.None { return task.None{} }

func (*fullSaturation) Process(*model.Node, model.Port, task.None) {}

func (*fullSaturation) Resolve(*model.Node) {}

func (s *fullSaturation) Output(status model.Status) (model.Port, bool) {
	return s.Parent, status == plugin.Saturated
}

// FullSaturation elects a link of a tree.
var FullSaturation = properties.EdgeElection.SolvedBy(model.Define(blank[fullSaturation]), properties.Spec{
	Name:         "full-saturation",
	Source:       "Santoro §2.6.1, Figs. 2.19 and 2.20",
	Restrictions: anyTree,
	Bounds: saturationBounds("= 2*n + k - 2",
		properties.Bound{Of: properties.Time, Is: "= saturated"},
		properties.Bound{Of: properties.Time, Is: "<= soonest + 1"},
		properties.Bound{Of: properties.Time, Is: "<= 2*d"},
	),
	Variables: []properties.Variable{saturationTime, soonestSaturation},
	ProveUpTo: 7,
	Repairs: []string{
		wakesEarly,
		"The last term of (2.25) is the distance from the leaf to the saturated entity, as the prose says, and not to the initiator.",
	},
}).With(saturationVariants...)

var (
	saturationTime = properties.OfRun("saturated", "when the later saturated entity has heard from every leaf", func(r properties.Run) (time int) {
		for x, heard := range heardAll(r) {
			if r.Entities[x].Decided {
				time = max(time, heard)
			}
		}
		return time
	})
	soonestSaturation = properties.OfRun("soonest", "the earliest that any entity can have heard from every leaf", func(r properties.Run) int {
		return slices.Min(heardAll(r))
	})
)

// heardAll gives each node the largest, over leaves, of the waking time plus
// the distance.
func heardAll(r properties.Run) []int {
	heard := make([]int, r.Nodes())
	for leaf, woken := range r.Distances(r.Initiated()...) {
		if r.Degree(leaf) == 1 {
			for x, distance := range r.Distances(leaf) {
				heard[x] = max(heard[x], woken+distance)
			}
		}
	}
	return heard
}
