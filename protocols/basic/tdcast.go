package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/shoutplus"
)

type tdCast struct {
	value  int
	shout  model.Stage[task.Tree]
	checks int
}

type check struct{}

func newTDCast(in task.Information) *tdCast { return &tdCast{value: in.Value} }

// inform makes the questions of Shout+ carry the value.
func (t *tdCast) inform(m model.Message) model.Message {
	if m == (shoutplus.Question{}) {
		return information{t.value}
	}
	return m
}

func (t *tdCast) Spontaneously(x *model.Node) { t.begin(x, true) }

func (t *tdCast) begin(x *model.Node, initiate bool) {
	model.StartStage(x, &t.shout, t.inform, shoutplus.Protocol, task.None{}, initiate)
	x.Become(active)
}

func (t *tdCast) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m := m.(type) {
	case information:
		if x.Status() == model.Asleep {
			t.value = m.value
			t.begin(x, false)
		}
		t.shout.Receiving(x, t.inform, sender, shoutplus.Question{})
	case shoutplus.Yes:
		t.shout.Receiving(x, t.inform, sender, m)
	case check:
		t.checks++
	}
	if tree, built := t.shout.Output(); built && t.checks == tree.Neighbours.Without(tree.Parent).Len() {
		t.report(x, tree.Parent)
	}
}

func (t *tdCast) report(x *model.Node, parent model.Port) {
	if parent != model.NoPort {
		x.Send(parent, check{})
	}
	*t = tdCast{value: t.value}
	x.Halt(done)
}

func (t *tdCast) Output(status model.Status) (int, bool) { return t.value, status != model.Asleep }

// TDCast broadcasts with Shout+, and detects the end by a convergecast on its tree.
var TDCast = properties.BroadcastDetect.SolvedBy(model.Define(newTDCast), properties.Spec{
	Name:         "td-cast",
	Source:       "Santoro §2.6.7",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*m + n - 1"},
		{Of: properties.MessagesOf("check"), Is: "= n - 1"},
		{Of: properties.Time, Is: "= 2*r + psi"},
	},
	Repairs: []string{
		"The time is 2r+psi, and the 2r+1 of §2.6.7 only an upper bound: the convergecast starts at time r unless a link joins two nodes at distance r.",
	},
	ProveUpTo: 4,
}).With(tdCastVariants...)
