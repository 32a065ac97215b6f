package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// A traverser is the entity of a depth-first protocol.
type traverser interface {
	model.Entity
	model.Initiator
}

// treeBuilder notes the df-tree of a traversal: the port of the first token, and
// those of the Returns.
type treeBuilder struct {
	traverser
	tree task.Tree
}

func newTreeBuilder(t traverser) *treeBuilder {
	return &treeBuilder{t, task.Tree{Parent: model.NoPort}}
}

func (b *treeBuilder) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m.(type) {
	case token:
		if idle(x) {
			b.tree = task.Tree{Parent: sender, Neighbours: model.PortsOf(sender)}
		}
	case returning:
		b.tree.Neighbours = b.tree.Neighbours.With(sender)
	}
	b.traverser.Receiving(x, sender, m)
}

func (b *treeBuilder) Output(status model.Status) (task.Tree, bool) { return b.tree, status == done }

// DFSPT is DFStar with the tree as its output.
var DFSPT = properties.DepthFirstTree.SolvedBy(model.Define(func(task.None) *treeBuilder { return newTreeBuilder(new(dfStar)) }), properties.Spec{
	Name:         "df-spt",
	Source:       "Santoro §2.5.2",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds:       dfStarBounds,
	Variables:    dfStarVariables,
	Repairs: []string{
		"The 4m-2n+f+1 messages of (2.18) are an upper bound, not an equality.",
		"The number f is at most the number of leaves of the tree, not equal to it as Exercise 2.9.26 says: a leaf that a Visited reaches late does not know that it is one.",
	},
}).With(dfSPTVariants...)
