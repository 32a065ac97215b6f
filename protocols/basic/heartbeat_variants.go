package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var heartbeatVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "an entity receives from any neighbour, so a fast one can use up the rounds before a slow one is heard, and d rounds end in disagreement",
	Fails: properties.Correctness,
	Erratum: &properties.Erratum{
		In:     "Wave Algorithms lab, Leader Selection: Heartbeat",
		Repair: "In each round, send to all neighbours and then wait for one message from each.",
	},
	Rules: model.Define(func(rounds int) *printedHeartbeat { return &printedHeartbeat{heartbeat: *newHeartbeat(rounds)} }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO, s.Bounds = true, s.Bounds[:1] },
}, {
	Name:  "receives-in-turn",
	Flaw:  "the lab's loop, receiving from the neighbour that it has just sent to: entities on a cycle can each wait for the next",
	Fails: properties.Termination,
	Rules: model.Define(func(rounds int) *receivesInTurn {
		return &receivesInTurn{printedHeartbeat{heartbeat: *newHeartbeat(rounds)}}
	}).Rules(),
	Edit: func(s *properties.Spec) { s.FIFO, s.Bounds = true, s.Bounds[:1] },
}, {
	Name:  "one-round-short",
	Flaw:  "with d-1 rounds, for d of 2 or more, the largest id does not reach a node at distance d",
	Fails: properties.Correctness,
	Rules: model.Define(func(rounds int) *heartbeat { return newHeartbeat(max(rounds-1, 1)) }).Rules(),
	Edit:  func(s *properties.Spec) { s.Bounds = nil },
}}

type printedHeartbeat struct {
	heartbeat
	turn model.Port
}

func (h *printedHeartbeat) Spontaneously(x *model.Node) {
	h.leader = x.ID()
	x.Send(h.turn, beat{h.leader})
	x.Become(active)
}

func (h *printedHeartbeat) Receiving(x *model.Node, _ model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		h.Spontaneously(x)
	}
	h.leader = max(h.leader, m.(beat).leader)
	if h.turn++; int(h.turn) == x.Degree() {
		h.turn, h.rounds = 0, h.rounds-1
	}
	if h.rounds == 0 {
		x.Finish(done)
	} else {
		x.Send(h.turn, beat{h.leader})
	}
}

type receivesInTurn struct{ printedHeartbeat }

func (h *receivesInTurn) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		h.Spontaneously(x)
	}
	if sender == h.turn {
		h.printedHeartbeat.Receiving(x, sender, m)
	} else {
		x.Hold()
	}
}
