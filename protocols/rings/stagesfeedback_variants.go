package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var stagesFeedbackVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "feedback goes only to an id that is smaller than the other side's, so the last two candidates send none",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *strictFeedback { return new(strictFeedback) }).Rules(),
}, {
	Name:  "open-after-feedback",
	Flaw:  "as in the text, any Election of the next stage is a negative feedback, so one can defeat the minimum",
	Fails: properties.Correctness,
	Rules: model.Define(func(task.None) *openAfterFeedback { return new(openAfterFeedback) }).Rules(),
	Edit: func(s *properties.Spec) {
		s.ProveUpTo, s.Witness = 3, &properties.Example{Graph: "ring:6", IDs: "1,3,4,2,5,6"}
	},
}, {
	Name:  "relays-own-feedback",
	Flaw:  "a defeated entity relays even a feedback that is meant for it",
	Fails: string(properties.Messages),
	Rules: model.Define(func(task.None) *relaysOwnFeedback { return new(relaysOwnFeedback) }).Rules(),
	Edit:  func(s *properties.Spec) { s.Bounds = s.Bounds[:1] },
}}

type strictFeedback struct{ stagesFeedback }

func (s *strictFeedback) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == waiting && m == (election{s.first}) {
		s.first = 0
		x.Open(x.Other(sender))
		x.Become(hopeful)
		return
	}
	s.stagesFeedback.Receiving(x, sender, m)
}

type openAfterFeedback struct{ stagesFeedback }

func (s *openAfterFeedback) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if s.stagesFeedback.Receiving(x, sender, m); x.Status() == backed {
		x.Open(sender)
	}
}

type relaysOwnFeedback struct{ stagesFeedback }

func (s *relaysOwnFeedback) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == defeated && m == (feedback{}) {
		x.Send(x.Other(sender), m)
		return
	}
	s.stagesFeedback.Receiving(x, sender, m)
}
