package grids

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// hyperBroadcast passes each match on as HyperFlood (§2.1.3) does, even after it has finished.
type hyperBroadcast struct{ tournament }

func (h *hyperBroadcast) Receiving(x *model.Node, sender model.Port, message model.Message) {
	if m, due := h.receive(x, sender, message); due {
		if sendAcross(x, 1, dimension(x, sender)-1, m); h.stage > 0 {
			h.duel(x, m.id)
		}
	}
}

// HyperElectBroadcast is HyperElect without paths: a match floods the opponent's subcube.
var HyperElectBroadcast = electByTournament().SolvedBy(model.Define(func(task.None) *hyperBroadcast { return new(hyperBroadcast) }), properties.Spec{
	Name:         "hyper-elect-broadcast",
	Source:       "Santoro §3.5.1, Exercise 3.10.59",
	Restrictions: orientedCubes,
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= n*d + n - 1"},
		{Of: properties.MessagesOf("match"), Is: "= n*d"},
	},
	ProveUpTo: 4,
	Witness:   longestRoutes,
})
