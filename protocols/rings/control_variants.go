package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var controlVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "a defeated entity relays everything unchanged, so the limits control nothing and a sorted ring costs about n^2",
	Fails: string(properties.Messages),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.3, Fig. 3.11",
		Repair: "Let a defeated entity count down the limit of a smaller id, and stop larger ids and its own.",
	},
	Rules: model.Define(func(task.None) *printedControl { return new(printedControl) }).Rules(),
	Edit: func(s *properties.Spec) {
		s.Bounds, s.Witness = []properties.Bound{controlMessages}, &properties.Example{Graph: "ring:45", Initiators: "all"}
		s.ProveUpTo = 3
	},
}, {
	Name:  "one-back",
	Flaw:  "one Back starts the next stage, so the two Backs of a stage start two more",
	Fails: string(properties.Value("stages")),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.3, Fig. 3.12",
		Repair: "Start the next stage on the second Back, as the prose says.",
		Doubt:  "The test \"count = 1\" in CHECK may be a ≠ whose stroke was lost when the text was extracted.",
	},
	Rules: model.Define(func(task.None) *oneBack { return new(oneBack) }).Rules(),
}, {
	Name:  "linear-distance",
	Flaw:  "the distance grows by one in each stage, so there are n stages",
	Fails: string(properties.Value("stages")),
	Rules: model.Define(func(task.None) *linearDistance { return new(linearDistance) }).Rules(),
}, {
	Name:  "printed-time",
	Flaw:  "(3.14) allows n for waking the smallest id, but each entity woken on the way starts again from distance 1",
	Fails: string(properties.Time),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.3, (3.14)",
		Repair: "Claim (3.14) only if the entity with the smallest id is an initiator.",
	},
	Edit: func(s *properties.Spec) {
		s.Bounds = []properties.Bound{{Of: properties.Time, Is: "<= 2*n + 2*(c^(ceil(log(n, c)) + 1) - 1)/(c - 1)"}}
		s.Witness = &properties.Example{Graph: "ring:14", IDs: "10,11,1,9,3,13,8,5,2,7,12,4,14,6", Initiators: "0"}
		s.ProveUpTo = 3
	},
}}

type printedControl struct{ control }

func (c *printedControl) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == defeated && m != (notify{}) {
		x.Send(x.Other(sender), m)
		return
	}
	c.control.Receiving(x, sender, m)
}

type oneBack struct{ control }

func (c *oneBack) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == candidate && m == (back{x.ID()}) {
		c.backs = 1
	}
	c.control.Receiving(x, sender, m)
}

type linearDistance struct{ control }

func (c *linearDistance) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == candidate && m == (back{x.ID()}) && c.backs == 1 {
		c.startStage(x, c.dis+1)
		return
	}
	c.control.Receiving(x, sender, m)
}
