// Package trees has the computations in trees, built on saturation (Santoro §2.6).
package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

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
