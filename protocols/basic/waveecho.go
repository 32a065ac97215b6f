package basic

import (
	"cmp"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type waveEcho struct {
	tree  task.SharedTree
	heard int
}

type (
	probe    struct{}
	echo     struct{ parents []task.ParentLink }
	topology struct{ parents []task.ParentLink }
)

func newWaveEcho(task.None) *waveEcho {
	return &waveEcho{tree: task.SharedTree{Tree: task.Tree{Parent: model.NoPort}}}
}

func (w *waveEcho) Spontaneously(x *model.Node) {
	x.SendAll(probe{})
	x.Become(active)
}

func (w *waveEcho) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m := m.(type) {
	case probe:
		if x.Status() == model.Asleep {
			w.tree.Tree = task.Tree{Parent: sender, Neighbours: model.PortsOf(sender)}
			w.tree.Parents = []task.ParentLink{{Child: x.ID(), Parent: x.NeighbourID(sender)}}
			x.SendExcept(sender, m)
			x.Become(active)
		}
	case echo:
		w.tree.Neighbours = w.tree.Neighbours.With(sender)
		w.tree.Parents = slices.Concat(w.tree.Parents, m.parents)
		slices.SortFunc(w.tree.Parents, func(a, b task.ParentLink) int { return cmp.Compare(a.Child, b.Child) })
	case topology:
		w.distribute(x, m.parents)
		return
	}
	if w.heard++; w.heard < x.Degree() {
		return
	}
	if w.tree.Parent == model.NoPort {
		w.distribute(x, w.tree.Parents)
	} else {
		x.Send(w.tree.Parent, echo{w.tree.Parents})
		w.tree.Parents = nil
	}
}

func (w *waveEcho) distribute(x *model.Node, parents []task.ParentLink) {
	w.tree.Parents = parents
	x.SendTo(w.tree.Neighbours.Without(w.tree.Parent), topology{parents})
	x.Finish(done)
}

func (w *waveEcho) Output(status model.Status) (task.SharedTree, bool) { return w.tree, status == done }

// WaveEcho builds a spanning tree by a wave of probes. The echoes bring the
// parent array to the initiator, which sends it down to all.
var WaveEcho = properties.SharedSpanningTree.SolvedBy(model.Define(newWaveEcho), properties.Spec{
	Name:         "wave-echo",
	Source:       "Wave Algorithms lab, Building the Covering Tree: Wave - Echo",
	Restrictions: properties.Restrictions{IDs: true, Knows: model.NeighbourIDs, Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*m + n - 1"},
		{Of: properties.MessagesOf("probe"), Is: "= 2*m - n + 1"},
		{Of: properties.MessagesOf("echo"), Is: "= n - 1"},
		{Of: properties.Time, Is: "= 3*r + psi"},
	},
	Repairs: []string{
		"The parent array is a list of pairs of ids without the lab's entries of -1, so the ids need not be 0 to n-1 and nobody needs n.",
	},
	ProveUpTo: 4,
})
