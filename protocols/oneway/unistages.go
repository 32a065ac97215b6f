package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

// second is the figure's message of order 1: an envelope, sent on to one more candidate.
type second struct{ value, stage int }

type uniStages struct {
	player
	near, far int // the values of the two candidates before, or 0 until they come
}

func (u *uniStages) Receiving(x *model.Node, _ model.Port, m model.Message) {
	if x.Status() == candidate && stageOf(m) > u.stage {
		x.Hold()
		return
	}
	if s, ok := m.(second); ok && x.Status() == candidate {
		u.far = s.value
	} else if e, ok := u.rival(x, m); ok {
		u.near = e.value
		x.Send(x.Right(), second{e.value, e.stage})
	}
	if u.near == 0 || u.far == 0 {
		return
	}
	if u.near < min(u.value, u.far) {
		u.originate(x, u.near, u.stage+1)
	} else {
		u.lose(x)
	}
	u.near, u.far = 0, 0
}

// stageOf is 0 for Notify.
func stageOf(m model.Message) int {
	if s, ok := m.(second); ok {
		return s.stage
	}
	e, _ := m.(envelope)
	return e.stage
}

// UniStages simulates Stages: each candidate decides for the one before it.
var UniStages = stagesOracle.playedBy(protocol[uniStages](), properties.Spec{
	Name:         "uni-stages",
	Source:       "Santoro §3.3.7, Figs. 3.23 and 3.24",
	Restrictions: properties.Restrictions{Topology: properties.Ring, Direction: properties.OneWay, IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*n*s"},
		{Of: properties.Messages, Is: "<= 2*n*floor(log2(k)) + 2*n"},
		rightValue,
	},
	Worst: cyclic.Halving,
	Repairs: []string{
		"Only a first message (order 0) can make a leader: in Fig. 3.23 the last two candidates both get their own value back as the second message, and both win.",
		"A candidate holds back the messages of later stages: in Fig. 3.24 it yields to them, and without FIFO links the election then fails to end.",
	},
}).With(uniStagesVariants...)
