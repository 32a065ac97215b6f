package grids

import (
	"math/bits"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// A path is a compressed list of labels: the set of the dimensions that a walk
// crosses an odd number of times.
type path uint64

// cross is the book's ⊕ and ⊖.
func (p path) cross(dimension int) path { return p ^ 1<<(dimension-1) }

func (p path) first() int { return bits.TrailingZeros64(uint64(p)) + 1 }

type hyperElect struct {
	tournament
	nextDuellist path
}

func (h *hyperElect) Receiving(x *model.Node, sender model.Port, message model.Message) {
	m, due := h.receive(x, sender, message)
	switch m.source = m.source.cross(dimension(x, sender)); {
	case x.Finished():
		h.nextDuellist = 0
	case !due:
	case h.stage == 0:
		h.forward(x, m)
	case !h.duel(x, m.id):
		h.nextDuellist = m.source
	}
}

func (h *hyperElect) forward(x *model.Node, m match) {
	if m.dest == 0 {
		m.dest = h.nextDuellist
	}
	l := m.dest.first()
	m.dest, m.forwarded = m.dest.cross(l), m.forwarded+1
	x.Send(x.Toward(model.Label(l)), m)
	x.Record("excess", max(0, m.forwarded-m.stage*(m.stage-1)/2))
}

// HyperElect is a tournament in which the defeated forward each match toward their winners.
var HyperElect = electByTournament().SolvedBy(model.Define(func(task.None) *hyperElect { return new(hyperElect) }), properties.Spec{
	Name:         "hyper-elect",
	Source:       "Santoro §3.5.1, Figs. 3.41 and 3.42",
	Restrictions: orientedCubes,
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= 7*n - d^2 - 3*d - 7"},
		{Of: properties.Messages, Is: ">= 3*(n - 1)"},
		{Of: properties.MessagesOf("notify"), Is: "= n - 1"},
		{Of: properties.Value("excess"), Is: "= 0"},
		{Of: properties.Time, Is: "<= 2*d + (d^3 - d)/6", When: "k == n"},
	},
	Variables: []properties.Variable{properties.Highest("excess", "the most hops that a Match of stage i makes beyond 1 + i(i-1)/2")},
	ProveUpTo: 4,
	Witness:   longestRoutes,
	Repairs: []string{
		"A duellist treats Notify as a defeated entity does. In the figure it has no such rule, and a loser that is notified before its last Match arrives never terminates.",
		"A defeated entity stores the path Source* of the winner's Match in NextDuelist. With its own Source, as the figure reads unless a star was lost in copying, routes are not shortest and (3.35) fails.",
		"The time is O(log³ n) only if all entities initiate. One initiator can need 2n + log n - 2, since a subcube sleeps until a Match enters it.",
		"The sum before (3.35) ends in -6, not -7; (3.35) itself is right.",
	},
}).With(hyperElectVariants...)
