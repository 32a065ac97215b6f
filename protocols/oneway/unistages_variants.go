package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var uniStagesVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the last two candidates each get their own value back as the second message, and both win",
	Fails: properties.OneLeader,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.7, Fig. 3.23",
		Repair: "Apply the test for its own value only to a candidate's first message of a stage, that of order 0.",
	},
	Rules: protocol[printedUniStages]().Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO = true },
}, {
	Name:  "yields-to-later-stages",
	Flaw:  "without FIFO links, a candidate acts on a message of a later stage that has overtaken its own, so a leader can emerge while another candidate remains and ignores Notify",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.7, Figs. 3.23 and 3.24",
		Repair: "Let a candidate hold back the messages of later stages.",
	},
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
