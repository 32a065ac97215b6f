package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// leastEccentric is the last two stages of MinF-Tree. Its minima are the centers.
type leastEccentric struct{ minF }

func (s *leastEccentric) Spontaneously(x *model.Node) { s.Join(x, s) }

func (s *leastEccentric) Output(status model.Status) (bool, bool) {
	return place{minimum, large}.output(status)
}

// CenterSimple finds the centers of a tree as the entities of least eccentricity.
var CenterSimple = properties.Center.SolvedBy(plugin.Then(
	findEccentricities,
	func(_ task.None, eccentricity int) (int, bool) { return eccentricity, true },
	model.Define(func(eccentricity int) *leastEccentric { return &leastEccentric{*newMinF(eccentricity)} }),
), properties.Spec{
	Name:         "center-simple",
	Source:       "Santoro §2.6.5",
	Restrictions: anyTree,
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 5*n + k - 6"},
		{Of: properties.MessagesOf("Saturate"), Is: "= 2*n"},
		{Of: properties.Time, Is: "<= latest + 2*d"},
		{Of: properties.Time, Is: "<= 4*d"},
	},
	Variables: []properties.Variable{resolutionTime},
	ProveUpTo: 5,
	Repairs: []string{
		wakesEarly,
		"The messages of the two saturations are told apart, and those of the second wait until the entity knows its eccentricity.",
	},
})
