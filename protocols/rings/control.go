package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// control leaves the stage out of its messages, where no rule reads it.
type control struct {
	task.Elector
	id         int // its own, or 0 if it never competed
	stage, dis int
	backs      int
}

type (
	forth struct{ id, limit int }
	back  struct{ id int }
)

func (c *control) Spontaneously(x *model.Node) {
	c.id = x.ID()
	c.startStage(x, 1)
	x.Become(candidate)
}

func (c *control) startStage(x *model.Node, dis int) {
	c.stage, c.dis, c.backs = c.stage+1, dis, 0
	x.Record("stages", c.stage)
	x.Count(starters(c.stage))
	x.SendAll(forth{c.id, dis})
}

func (c *control) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Finished() {
		return
	}
	switch m := m.(type) {
	case forth:
		c.receiveForth(x, sender, m)
	case back:
		if x.Status() == defeated && m.id != c.id {
			x.Send(x.Other(sender), m)
		} else if x.Status() == candidate && m.id == c.id {
			if c.backs++; c.backs == 2 {
				c.startStage(x, c.dis*x.Param("c"))
			}
		}
	case notify:
		follow(x, sender)
	}
}

func (c *control) receiveForth(x *model.Node, sender model.Port, m forth) {
	if x.Status() == model.Asleep {
		c.id = x.ID()
	}
	switch {
	case c.id == 0 || m.id < c.id:
		if m.limit == 1 {
			x.Send(sender, back{m.id})
		} else {
			x.Send(x.Other(sender), forth{m.id, m.limit - 1})
		}
		*c = control{id: c.id}
		x.Become(defeated)
	case x.Status() == model.Asleep:
		c.Spontaneously(x)
	case x.Status() == candidate && m.id == c.id:
		leadOneWay(x)
	}
}

// Control lets an id travel c times as far in each stage, if it came back from both sides.
var Control = properties.ElectMin.SolvedBy(model.Define(func(task.None) *control { return new(control) }), controlSpec(properties.Spec{
	Name:   "control",
	Source: "Santoro §3.3.3, Figs. 3.11 and 3.12",
	Bounds: []properties.Bound{
		{Of: properties.Time, Is: "= " + controlTime, When: "prompt"},
		{Of: properties.Time, Is: ">= " + controlTime},
	},
	Variables: []properties.Variable{properties.OfRun("prompt", "1 if the smallest id initiated, else 0", minimumInitiated)},
	ProveUpTo: 4,
	Repairs: []string{
		"A defeated entity counts down the limit of a smaller id, and stops larger ids and its own. In Fig. 3.11 it relays everything unchanged, which makes the cost quadratic.",
		"A candidate starts the next stage on its second Back, as the prose says. Procedure CHECK of Fig. 3.12 reads as if one were enough.",
		"The time bound (3.14) holds if the smallest id initiates. Otherwise waking that entity can take much longer than the n that the bound allows.",
	},
})).With(controlVariants...)

// ControlMinit is Control among the initiators.
var ControlMinit = properties.ElectMinInitiator.SolvedBy(model.Define(func(task.None) *minit { return &minit{new(control)} }), controlSpec(properties.Spec{
	Name:   "control-minit",
	Source: "Santoro §3.3.3, (3.15)",
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= n + staged"},
		{Of: properties.Time, Is: "= " + controlTime},
	},
	Variables: []properties.Variable{
		properties.OfRun("staged", "the sum over the stages of min(4k dis(i), n(3 dis(i)/dis(i-1) + 1))", controlMinitCost),
	},
	ProveUpTo: 4,
	Repairs:   []string{"Each stage is charged the smaller of the two terms of (3.15), which is at least as strict as switching between them at a fixed stage."},
}))
