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
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.5",
		Repair: "Let a candidate that gets the same smaller id from both sides send feedback to both.",
	},
	Rules: model.Define(func(task.None) *strictFeedback { return new(strictFeedback) }).Rules(),
}, {
	Name:  "open-after-feedback",
	Flaw:  "any Election of the next stage is a negative feedback, although its id need not be smaller, so one can defeat the minimum",
	Fails: properties.Correctness,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.5",
		Repair: "Close the port on which a feedback arrives until the stage ends.",
	},
	Rules: model.Define(func(task.None) *openAfterFeedback { return new(openAfterFeedback) }).Rules(),
	Edit: func(s *properties.Spec) {
		s.ProveUpTo, s.Witness = 3, &properties.Example{Graph: "ring:6", IDs: "1,3,4,2,5,6"}
	},
}, {
	Name:  "printed-stages",
	Flaw:  "the text lets at most a third of the candidates survive a stage, and so allows log3(n) + 1 stages, but one of two survives",
	Fails: string(properties.MessagesOf("election")),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.5, before (3.18)",
		Repair: "There are at most 2 + floor(log3(n/2)) stages.",
		Doubt:  "The count of stages holds if log3(n) is rounded up, and such brackets were lost when the text was extracted.",
	},
	Edit: func(s *properties.Spec) {
		s.Bounds = []properties.Bound{{Of: properties.MessagesOf("election"), Is: "<= 2*n*(log(n, 3) + 1)"}}
	},
}, {
	Name:  "printed-segments",
	Flaw:  "the text counts one segment without feedback for each survivor of a stage, but there is one for each local minimum",
	Fails: string(properties.MessagesOf("feedback")),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.5 and Exercise 3.10.19",
		Repair: "With three or more candidates, the segments without feedback are as many as the candidates that are smaller than both neighbouring ones.",
	},
	// With two stages, only the first has feedback. Its n segments are single links, and it has one survivor.
	Edit: func(s *properties.Spec) {
		s.Bounds = []properties.Bound{{Of: properties.MessagesOf("feedback"), Is: "= n - 1", When: "s == 2 && n > 2"}}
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
