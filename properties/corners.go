package properties

import (
	"fmt"
	"math"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// ElectMinCorner is Elect in a mesh, won by the smallest id among the corners.
var ElectMinCorner = election("elect-min-corner", "the corner with the smallest id becomes leader, and all others followers",
	func(in *model.Instance, _ []Seen[task.Role]) int {
		n, columns, least := in.Nodes(), in.Family().Columns, math.MaxInt
		for _, corner := range []int{0, columns - 1, n - columns, n - 1} {
			least = min(least, in.IDs[corner])
		}
		return least
	})

// ElectNorthEast is Elect in an oriented mesh, won by the last node of the first
// row. It needs no ids.
var ElectNorthEast = Problem[task.None, task.Role]{
	Name:    "elect-north-east",
	Summary: "the north-east corner becomes leader, and all others followers",
	Final: func(in *model.Instance, entities []Seen[task.Role]) error {
		if corner := in.Family().Columns - 1; !entities[corner].Output.Leader {
			return fmt.Errorf("node %d is the north-east corner, but is not leader", corner)
		}
		return Elect.Final(in, entities)
	},
	Invariants: slices.Clip(Elect.Invariants),
}
