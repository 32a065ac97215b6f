package basic

import (
	"cmp"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/shoutplus"
)

type multipleSPT struct {
	shouts   []construction // by ascending root
	building int
}

// A construction is the Shout+ of the initiator whose id is root.
type construction struct {
	root  int
	stage model.Stage[task.Tree]
}

type tagged struct {
	root    int
	message model.Message
}

func (m tagged) Unwrap() model.Message { return m.message }

func (c *construction) tag(m model.Message) model.Message { return tagged{c.root, m} }

func (s *multipleSPT) Spontaneously(x *model.Node) { s.join(x, x.ID(), true) }

func (s *multipleSPT) Receiving(x *model.Node, sender model.Port, m model.Message) {
	c := s.join(x, m.(tagged).root, false)
	if c.stage.Receiving(x, c.tag, sender, m.(tagged).message); c.stage.Finished() {
		if s.building--; s.building == 0 {
			x.Become(idle)
		}
	}
}

// join finds the construction of a root, and starts it if it is new.
func (s *multipleSPT) join(x *model.Node, root int, initiate bool) *construction {
	i, known := slices.BinarySearchFunc(s.shouts, root, func(c construction, root int) int { return cmp.Compare(c.root, root) })
	if !known {
		s.shouts, s.building = slices.Insert(s.shouts, i, construction{root: root}), s.building+1
		model.StartStage(x, &s.shouts[i].stage, s.shouts[i].tag, shoutplus.Protocol, task.None{}, initiate)
		x.Become(active)
	}
	return &s.shouts[i]
}

func (s *multipleSPT) Output(status model.Status) ([]task.InitiatorTree, bool) {
	if status != idle {
		return nil, false
	}
	trees := make([]task.InitiatorTree, len(s.shouts))
	for i, c := range s.shouts {
		trees[i].Root = c.root
		trees[i].Tree, _ = c.stage.Output()
	}
	return trees, true
}

// MultipleSPT builds a spanning tree for each initiator, by a Shout+ of its own.
var MultipleSPT = properties.TreePerInitiator.SolvedBy(model.Define(func(task.None) *multipleSPT { return new(multipleSPT) }), properties.Spec{
	Name:         "multiple-spt",
	Source:       "Santoro §2.5.7",
	Restrictions: properties.Restrictions{IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*m*k"},
		{Of: properties.Time, Is: "<= d + 1"},
	},
	ProveUpTo: 3,
})
