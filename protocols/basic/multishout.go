package basic

import (
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/multishout"
)

// MultiShout builds a spanning tree from any initiators: each starts a Shout+,
// and only that of the smallest id is completed.
var MultiShout = properties.MinInitiatorTree.SolvedBy(multishout.Protocol, properties.Spec{
	Name:         "multi-shout",
	Source:       "Santoro §2.5.7, Figs. 2.16 and 2.17",
	Restrictions: properties.Restrictions{IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= k*(2*m + n - 1) + n - 1"},
		{Of: properties.Messages, Is: ">= 2*m + 2*(n - 1) + k - 1"},
		{Of: properties.MessagesOf("Terminate"), Is: "= n - 1"},
		{Of: properties.Time, Is: "= 3*r + psi", When: "k == 1"},
	},
	Repairs: []string{
		"CHECK runs TERM whenever every child has sent its Check. In Fig. 2.17 it acts only for a leaf, so an entity whose last Check precedes its last answer waits for ever, even on FIFO links.",
		"CONSTRUCT clears done and Children, which Fig. 2.17 keeps from the abandoned tree, so that an entity can report too early.",
		"An initiator starts with done false and no parent; Fig. 2.16 sets neither.",
	},
	Witness:   &properties.Example{Graph: "path:4", Initiators: "0,3"},
	ProveUpTo: 3,
}).With(multiShoutVariants...)
