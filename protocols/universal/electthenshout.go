package universal

import (
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/shoutplus"
)

func leaderInitiates(_ task.None, role task.Role) (task.None, bool) { return task.None{}, role.Leader }

// ElectThenShout builds a spanning tree from any initiators: Yo-Yo elects a
// leader, which starts Shout+.
var ElectThenShout = properties.SpanningTree.SolvedBy(plugin.Then(yoYoProtocol, leaderInitiates, shoutplus.Protocol), properties.Spec{
	Name:         "elect-then-shout",
	Source:       "Santoro §3.8.4",
	Restrictions: properties.Restrictions{IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= (2*m + 2*live + n - 1) + 2*m"},
		{Of: properties.MessagesOf("Question", "Yes"), Is: "= 2*m"},
	},
	Variables: []properties.Variable{liveLinks},
	ProveUpTo: 4,
	Repairs:   []string{"The leader starts Shout+. The text names Shout, which costs 4m-2n+2 messages and not the 2m that it counts."},
})
