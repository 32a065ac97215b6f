// Package trees has the computations in trees, built on saturation and convergecast
// (Santoro §2.6 and §3.2).
package trees

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

const done model.Status = "done"

var (
	anyTree    = properties.Restrictions{Topology: properties.Tree}
	namedTree  = properties.Restrictions{Topology: properties.Tree, IDs: true}
	rootStarts = properties.Restrictions{Topology: properties.Tree, Start: properties.UniqueInitiator}
)

// wakesEarly is the repair of every protocol that starts with Fig. 2.19.
const wakesEarly = "A saturation message wakes an entity that is still asleep. Without that the figure needs FIFO links."

// saturationBounds are the costs of the first two stages, after the given total.
func saturationBounds(messages string, more ...properties.Bound) []properties.Bound {
	return append([]properties.Bound{
		{Of: properties.Messages, Is: messages},
		{Of: properties.MessagesOf("Activate"), Is: "= n + k - 2"},
		{Of: properties.MessagesOf("Saturate"), Is: "= n"},
	}, more...)
}

// resolutionBounds are the costs when the resolution reaches the whole tree.
// They need resolutionTime.
var resolutionBounds = slices.Clip(saturationBounds("= 3*n + k - 4",
	properties.Bound{Of: properties.Time, Is: "= latest"},
	properties.Bound{Of: properties.Time, Is: "<= 2*d"},
))

// resolved is the spec of a protocol with those costs.
func resolved(name, source string, proveUpTo int, repairs ...string) properties.Spec {
	return properties.Spec{
		Name: name, Source: source, Restrictions: anyTree, ProveUpTo: proveUpTo,
		Bounds: resolutionBounds, Variables: []properties.Variable{resolutionTime},
		Repairs: append([]string{wakesEarly}, repairs...),
	}
}

// resolutionTime is the ideal time of saturation followed by a notification of
// the whole tree: the farthest entity has to hear from the leaf that is latest.
var resolutionTime = properties.OfRun("latest", "the largest, over leaves, of the waking time plus the eccentricity",
	func(r properties.Run) int {
		latest, woken, eccentricity := 0, r.Distances(r.Initiated()...), eccentricities(r.Network)
		for x := range r.Nodes() {
			if r.Degree(x) == 1 {
				latest = max(latest, woken[x]+eccentricity[x])
			}
		}
		return latest
	})

// eccentricities uses that in a tree a node is farthest from one of the two
// ends of a longest path.
func eccentricities(tree *model.Network) []int {
	fromOne := tree.Distances(farthest(tree.Distances(0)))
	eccentricity := tree.Distances(farthest(fromOne))
	for x := range eccentricity {
		eccentricity[x] = max(eccentricity[x], fromOne[x])
	}
	return eccentricity
}

func farthest(distance []int) (node int) {
	for x, d := range distance {
		if d > distance[node] {
			node = x
		}
	}
	return node
}
