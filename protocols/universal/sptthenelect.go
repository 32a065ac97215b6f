package universal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/multishout"
)

// treeElector finds the smallest id by saturation (§2.6.2) on the ports of a
// spanning tree, where [plugin.Saturation] would use all ports. Every entity
// must initiate it, so it has no activation.
type treeElector struct {
	task.Elector
	pending, heard model.Ports // the tree's ports
	least          int
}

type (
	saturate   struct{ least int }
	resolution struct{ least int }
)

func newTreeElector(tree task.Tree) *treeElector { return &treeElector{pending: tree.Neighbours} }

func (e *treeElector) Spontaneously(x *model.Node) {
	e.least = x.ID()
	x.Become(plugin.Active)
	e.advance(x)
}

func (e *treeElector) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m := m.(type) {
	case saturate:
		e.least, e.pending = min(e.least, m.least), e.pending.Without(sender)
		if x.Status() == plugin.Active {
			e.heard = e.heard.With(sender)
		}
	case resolution:
		e.least, e.pending = m.least, model.Ports{}
	}
	e.advance(x)
}

func (e *treeElector) advance(x *model.Node) {
	switch e.pending.Len() {
	case 1:
		x.SendTo(e.pending, saturate{e.least})
		x.Become(plugin.Processing)
	case 0:
		x.SendTo(e.heard, resolution{e.least})
		if e.least == x.ID() {
			x.Finish(task.Leader)
		} else {
			x.Finish(task.Follower)
		}
	}
}

func allInitiate(_ task.None, tree task.Tree) (task.Tree, bool) { return tree, true }

// SptThenElect elects in any network by way of a spanning tree: MultiShout
// builds one, and saturation finds its smallest id.
var SptThenElect = properties.ElectMin.SolvedBy(plugin.Then(multishout.Protocol, allInitiate, model.Define(newTreeElector)), properties.Spec{
	Name:         "spt-then-elect",
	Source:       "Santoro §3.8.4, Exercise 3.10.86",
	Restrictions: properties.Restrictions{IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= (k*(2*m + n - 1) + n - 1) + 2*n - 2"},
		{Of: properties.MessagesOf("saturate"), Is: "= n"},
		{Of: properties.MessagesOf("resolution"), Is: "= n - 2"},
	},
	ProveUpTo: 3,
})
