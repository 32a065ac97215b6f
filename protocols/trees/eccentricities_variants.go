package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var eccentricitiesVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the distance sent to a child leaves out the parent's side",
	Fails: properties.Correctness,
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.4, Fig. 2.24",
		Repair: "Leave only the receiver out of the maximum that Resolve sends, as in (2.28).",
	},
	Rules: saturate(blank[printedEccentric]).Rules(),
}, {
	Name:  "one-value",
	Flaw:  "all children get the same distance, which may lead back into their own side",
	Fails: properties.Correctness,
	Rules: saturate(blank[oneValue]).Rules(),
}}

type printedEccentric struct {
	eccentric
	children reach
}

func (s *printedEccentric) Prepare(x *model.Node) int {
	s.children = s.reach
	return s.reach.Prepare(x)
}

func (s *printedEccentric) Resolve(x *model.Node, parent model.Port) {
	resolveEach(x, parent, s.children.seenFrom)
	x.Finish(done)
}

type oneValue struct{ eccentric }

func (s *oneValue) Resolve(x *model.Node, parent model.Port) {
	x.SendExcept(parent, resolution[int]{1 + s.d1})
	x.Finish(done)
}
