package properties

import (
	"errors"
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// OneLeader is the name of the invariant that all elections share.
const OneLeader = "at most one leader"

// Elect is the problem of §3.1: any entity may win.
var Elect = election("elect", "one entity becomes leader, and all others followers", nil)

// ElectMin is Elect, won by the smallest id.
var ElectMin = election("elect-min", "the entity with the smallest id becomes leader, and all others followers",
	func(in *model.Instance, _ []Seen[task.Role]) int { return slices.Min(in.IDs) })

// ElectMinInitiator is Elect, won by the smallest id among those that initiated.
var ElectMinInitiator = electAmongInitiators("elect-min-initiator", "the initiator with the smallest id becomes leader, and all others followers",
	func(in *model.Instance, initiated []int) int {
		return in.IDs[slices.MinFunc(initiated, func(x, y int) int { return in.IDs[x] - in.IDs[y] })]
	})

// ElectAs is Elect for a protocol whose winner a sequential oracle can predict
// from the nodes that initiated.
func ElectAs(winner func(in *model.Instance, initiated []int) (id int)) Problem[task.None, task.Role] {
	return electAmongInitiators(Elect.Name, Elect.Summary, winner)
}

func electAmongInitiators(name, summary string, winner func(*model.Instance, []int) int) Problem[task.None, task.Role] {
	p := election(name, summary, func(in *model.Instance, entities []Seen[task.Role]) int {
		var initiated []int
		for x, e := range entities {
			if e.Initiated {
				initiated = append(initiated, x)
			}
		}
		return winner(in, initiated)
	})
	p.NeedsInitiators = true
	return p
}

func election(name, summary string, winner func(*model.Instance, []Seen[task.Role]) (id int)) Problem[task.None, task.Role] {
	leads := func(e Seen[task.Role]) bool { return e.Output.Leader }
	return Problem[task.None, task.Role]{
		Name: name, Summary: summary, Statuses: []model.Status{task.Leader, task.Follower},
		Final: func(in *model.Instance, entities []Seen[task.Role]) error {
			leader := slices.IndexFunc(entities, leads)
			switch {
			case leader < 0:
				return errors.New("nobody is leader")
			case slices.ContainsFunc(entities[leader+1:], leads):
				return errors.New("there are several leaders")
			case winner != nil && in.IDs[leader] != winner(in, entities):
				return fmt.Errorf("the leader has id %d instead of %d", in.IDs[leader], winner(in, entities))
			}
			return nil
		},
		Invariants: []Invariant[task.Role]{AtMost(OneLeader, 1, leads), WriteOnce[task.Role]()},
	}
}

// ElectMax is De Turck's coordinator election.
var ElectMax = Problem[task.None, task.Coordinator]{
	Name:    "elect-max",
	Summary: "the entity with the largest id becomes leader, and every entity outputs that id",
	Final: func(in *model.Instance, entities []Seen[task.Coordinator]) error {
		largest := slices.Max(in.IDs)
		return each(entities, func(x int) task.Coordinator { return task.Coordinator{Leader: in.IDs[x] == largest, ID: largest} })
	},
	Invariants: []Invariant[task.Coordinator]{
		AtMost(OneLeader, 1, func(e Seen[task.Coordinator]) bool { return e.Output.Leader }),
		WriteOnce[task.Coordinator](),
	},
}
