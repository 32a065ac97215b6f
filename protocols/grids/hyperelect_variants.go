package grids

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var hyperElectVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "a duellist has no rule for Notify, which can come before the Match that defeats it",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.5.1, Fig. 3.41",
		Repair: "Let a duellist treat Notify as a defeated entity does.",
	},
	Rules: model.Define(func(task.None) *deafDuellist { return new(deafDuellist) }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO = true },
}, {
	Name:  "own-source",
	Flaw:  "a defeated entity stores its own Source instead of the winner's, so routes are not shortest and (3.35) fails",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.5.1, Fig. 3.42",
		Repair: "Store Source*, the path of the winner's Match, in NextDuelist.",
		Doubt:  "The star of Source* may have been lost when the text was extracted.",
	},
	Rules: model.Define(func(task.None) *ownSource { return new(ownSource) }).Rules(),
	Edit: func(s *properties.Spec) {
		s.Bounds = s.Bounds[:1]
		s.Witness = &properties.Example{Graph: "hypercube:4", IDs: "16,4,8,15,7,14,13,1,6,12,11,2,10,3,5,9", Initiators: "all"}
	},
}, {
	Name:  "few-initiators",
	Flaw:  "the time is taken to be cubic in log n whoever initiates, but a subcube sleeps until a Match enters it",
	Fails: string(properties.Time),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.5.1, after (3.35)",
		Repair: "Claim the time O(log³ n) only if all entities initiate, since one initiator can need 2n + log n - 2.",
		Doubt:  "The text does not say who initiates and gives no constant, so the trace breaks the explicit bound that holds when all do.",
	},
	Edit: only(properties.Time, "<= 2*d + (d^3 - d)/6"),
}, {
	Name:  "fights-early",
	Flaw:  "a duellist fights a Match of a later stage at once",
	Fails: subcubeLemma,
	Rules: model.Define(func(task.None) *fightsEarly { return new(fightsEarly) }).Rules(),
	Edit:  func(s *properties.Spec) { s.Bounds = nil },
}, {
	Name:  "forgets-delayed",
	Flaw:  "a duellist that loses does not forward the Matches that it has delayed",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *forgetsDelayed { return new(forgetsDelayed) }).Rules(),
}}

type deafDuellist struct{ hyperElect }

func (h *deafDuellist) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if h.stage == 0 || m != (notify{}) {
		h.hyperElect.Receiving(x, sender, m)
	}
}

type ownSource struct{ hyperElect }

func (h *ownSource) Receiving(x *model.Node, sender model.Port, m model.Message) {
	stage, before := max(h.stage, 1), h.nextDuellist
	if h.hyperElect.Receiving(x, sender, m); before == 0 && h.nextDuellist != 0 {
		h.nextDuellist = path(0).cross(stage)
	}
}

type fightsEarly struct{ hyperElect }

func (h *fightsEarly) Receiving(x *model.Node, sender model.Port, message model.Message) {
	if m, ok := message.(match); ok && h.stage > 0 {
		m.stage = h.stage
		message = m
	}
	h.hyperElect.Receiving(x, sender, message)
}

type forgetsDelayed struct {
	hyperElect
	delayed uint64 // a bit for each stage
}

func (h *forgetsDelayed) Receiving(x *model.Node, sender model.Port, message model.Message) {
	m, _ := message.(match)
	if h.stage == 0 && h.delayed>>m.stage&1 == 1 {
		return
	}
	if h.hyperElect.Receiving(x, sender, message); h.stage > 0 && m.stage > h.stage {
		h.delayed |= 1 << m.stage
	}
}
