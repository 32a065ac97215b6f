package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/shoutplus"
)

var smart = plugin.Then(
	shoutplus.Protocol,
	func(_ task.None, tree task.Tree) (model.Ports, bool) {
		return tree.Neighbours, tree.Parent == model.NoPort
	},
	model.Define(func(subnet model.Ports) *dfTraversal { return &dfTraversal{search{unvisited: subnet}} }),
)

// Smart builds a tree with Shout+, and traverses that. The order is depth first in
// the tree, but not in the network.
var Smart = properties.Traversal.SolvedBy(smart, properties.Spec{
	Name:         "smart-traversal",
	Source:       "Santoro §2.5.4",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*(m + n - 1)"},
		{Of: properties.MessagesOf("token", "returning"), Is: "= 2*(n - 1)"},
		{Of: properties.Time, Is: "= 2*n"},
		{Of: properties.Time, Is: "<= 2*n + d - 1"},
	},
	ProveUpTo: 4,
	Repairs: []string{
		"The text does not say when the traversal starts, and the initiator cannot see the end of Shout+: it starts when its own part is over, and an entity that gets the token early holds it until its part is over too.",
	},
}).With(smartVariants...)
