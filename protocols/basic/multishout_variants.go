package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/multishout"
)

var multiShoutVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "an entity whose last Check comes before its last answer never reports, even with FIFO links and one initiator",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §2.5.7, Figs. 2.16 and 2.17",
		Repair: "Let CHECK run TERM whenever every child has sent its Check, and not only in a leaf.",
	},
	Rules: model.Define(func(in task.None) *printedMultiShout { return &printedMultiShout{Entity: *multishout.New(in)} }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO, s.Start, s.Witness = true, properties.UniqueInitiator, nil },
}, {
	Name:  "keeps-old-tree",
	Flaw:  "even with CHECK repaired, an entity keeps done and Children from a tree that it has abandoned, and reports too early",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §2.5.7, Fig. 2.17",
		Repair: "Clear done and Children in CONSTRUCT.",
	},
	Rules: model.Define(func(in task.None) *keepsOldTree { return &keepsOldTree{printedMultiShout{Entity: *multishout.New(in)}} }).Rules(),
	Edit:  func(s *properties.Spec) { s.Bounds = nil },
}, {
	Name:  "counts-any-yes",
	Flaw:  "an entity counts a Yes to a tree that it has abandoned",
	Fails: properties.Termination,
	Rules: model.Define(func(in task.None) *countsAnyYes { return &countsAnyYes{*multishout.New(in)} }).Rules(),
}}

// A printedMultiShout has the figure's done and Children, which only CHECK sets.
type printedMultiShout struct {
	multishout.Entity
	answered bool
	children model.Ports
}

func (s *printedMultiShout) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if s.reachesCheck(x, sender, m) && s.children.Empty() {
		s.Report(x)
	}
}

// reachesCheck runs the rules of Fig. 2.16, up to the test in CHECK.
func (s *printedMultiShout) reachesCheck(x *model.Node, sender model.Port, m model.Message) bool {
	switch {
	case m == multishout.Terminate{}:
		x.SendTo(s.children, m)
		x.Halt(done)
	case !s.Hear(x, sender, m):
	case m == multishout.Check{Root: s.Root}:
		if s.answered && s.Checks == s.children.Len() {
			s.Report(x)
		}
	case s.Heard == x.Degree():
		s.answered, s.children = true, s.Children()
		return true
	}
	return false
}

type keepsOldTree struct{ printedMultiShout }

func (s *keepsOldTree) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if s.reachesCheck(x, sender, m) && s.Checks == s.children.Len() {
		s.Report(x)
	}
}

type countsAnyYes struct{ multishout.Entity }

func (s *countsAnyYes) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if _, agrees := m.(multishout.Yes); agrees {
		m = multishout.Yes{Root: s.Root}
	}
	s.Entity.Receiving(x, sender, m)
}
