package grids

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var electMeshVariants = []properties.Variant{{
	Name:  "two-rows",
	Flaw:  "in a mesh of two rows a border's third neighbour is a border too, so the election messages meant for the interior re-enter the ring for ever",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.4.1",
		Repair: "Exclude the meshes of two rows and three or more columns.",
		Doubt:  "The text may take it for granted that a mesh has interior nodes.",
	},
	Edit: func(s *properties.Spec) {
		s.Also, s.Bounds, s.Witness = nil, nil, &properties.Example{Graph: "mesh:2x3", Initiators: "0"}
	},
}, {
	Name:  "printed-election-cost",
	Flaw:  "the text adds up two stages of 4(a+b-2) messages as 4(a+b-2)",
	Fails: string(properties.MessagesOf("election")),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.4.1",
		Repair: "The election in an a×b mesh takes 8(a+b-2) + 2(a+b-4) messages.",
	},
	Edit: only(properties.MessagesOf("election"), "<= 6*(rows + columns) - 16"),
}, {
	Name:  "printed-total",
	Flaw:  "the total 6(a+b) + 5n + k - 16 leaves out one stage, which shows once a+b > 8",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.4.1, before (3.32)",
		Repair: "With one notification on each link, an a×b mesh takes 5n + 7(a+b) + k - 24 messages.",
		Doubt:  "The text leaves the notification to Exercise 3.10.49, and a cheaper one than that used here could make up the difference.",
	},
	Edit: only(properties.Messages, "<= 6*(rows + columns) + 5*n + k - 16"),
}, {
	Name:  "printed-saving",
	Flaw:  "(3.32) leaves out one stage and has -32 for -8, so it fails even if every message to the interior is saved",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.4.1, (3.32)",
		Repair: "With one notification on each link, an a×b mesh takes 5n + 7(a+b) + k - 24 messages, of which Exercise 3.10.51 saves at most 2(a+b-4).",
	},
	Edit: only(properties.Messages, "<= 4*(rows + columns) + 5*n + k - 32 + 2*(rows + columns - 4)"),
}, {
	Name:  "one-stage",
	Flaw:  "a corner that survives the first stage is leader, but two opposite corners can",
	Fails: properties.OneLeader,
	Rules: model.Define(func(task.None) *oneStage { return new(oneStage) }).Rules(),
	Edit:  func(s *properties.Spec) { s.Bounds = nil },
}, {
	Name:  "always-strays",
	Flaw:  "a border sends every election message on both other ports",
	Fails: string(properties.Messages),
	Rules: model.Define(func(task.None) *alwaysStrays { return new(alwaysStrays) }).Rules(),
}}

// only replaces a claim's bounds by one.
func only(of properties.Measure, is string) func(*properties.Spec) {
	return func(s *properties.Spec) { s.Bounds = []properties.Bound{{Of: of, Is: is}} }
}

type oneStage struct{ electMesh }

func (e *oneStage) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if e.stage == 1 {
		e.stage = 2
	}
	if x.Status() != task.Leader {
		e.electMesh.Receiving(x, sender, m)
	}
}

type alwaysStrays struct{ electMesh }

func (e *alwaysStrays) Receiving(x *model.Node, sender model.Port, m model.Message) {
	e.electMesh.Receiving(x, sender, m)
	e.ring = model.Ports{}
}
