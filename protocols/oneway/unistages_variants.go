package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var uniStagesVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the last two candidates each get their own value back as the second message, and both win",
	Fails: properties.OneLeader,
	Rules: protocol[printedUniStages]().Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO = true },
}, {
	Name:  "yields-to-later-stages",
	Flaw:  "as in Fig. 3.24, a message of a later stage defeats a candidate whose own messages it has overtaken",
	Fails: properties.Termination,
	Rules: protocol[yieldingUniStages]().Rules(),
}}

type yieldingUniStages struct{ uniStages }

func (u *yieldingUniStages) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch stage := stageOf(m); {
	case x.Status() != candidate || stage == u.stage:
		u.uniStages.Receiving(x, sender, m)
	case m == envelope{value: u.value, stage: stage}:
		u.win(x)
	case stage > u.stage:
		u.relay(x, m)
	}
}

type printedUniStages struct{ yieldingUniStages }

func (u *printedUniStages) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if s, ok := m.(second); ok && x.Status() == candidate && s.value == u.value {
		u.win(x)
	} else {
		u.yieldingUniStages.Receiving(x, sender, m)
	}
}
