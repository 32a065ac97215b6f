package basic

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

type heartbeat struct {
	leader int
	rounds int   // still to end
	unused []int // for each port, the beats that no round has used yet
}

type beat struct{ leader int }

func newHeartbeat(rounds int) *heartbeat { return &heartbeat{rounds: rounds} }

func (h *heartbeat) Spontaneously(x *model.Node) {
	h.leader, h.unused = x.ID(), make([]int, x.Degree())
	x.SendAll(beat{h.leader})
	x.Become(active)
}

func (h *heartbeat) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		h.Spontaneously(x)
	}
	h.leader = max(h.leader, m.(beat).leader)
	if h.unused[sender]++; slices.Contains(h.unused, 0) {
		return
	}
	for p := range h.unused {
		h.unused[p]--
	}
	if h.rounds--; h.rounds == 0 {
		x.Finish(done)
	} else {
		x.SendAll(beat{h.leader})
	}
}

func (h *heartbeat) Output(status model.Status) (int, bool) { return h.leader, status != model.Asleep }

// HeartbeatElection spreads the largest id by one link a round, for a given
// number of rounds.
var HeartbeatElection = properties.MaxElection.SolvedBy(model.Define(newHeartbeat), properties.Spec{
	Name:         "heartbeat-election",
	Source:       "Wave Algorithms lab, Leader Selection: Heartbeat",
	Restrictions: properties.Restrictions{IDs: true, Start: properties.AllInitiators},
	Variables: []properties.Variable{
		properties.OfInstance("rounds", "the number of rounds, which is every entity's input", func(in *model.Instance) int { return in.Inputs[0][0] }),
	},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*m*rounds"},
		{Of: properties.Time, Is: "= rounds"},
	},
	Repairs: []string{
		"A round sends to all neighbours and then waits for a message from each. The lab's loop receives from any neighbour, so a fast one can stand in for a slow one, and d rounds end in disagreement.",
	},
	ProveUpTo: 4,
}).With(heartbeatVariants...)
