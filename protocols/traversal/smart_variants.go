package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/shoutplus"
)

var smartVariants = []properties.Variant{{
	Name:  "drops-early-token",
	Flaw:  "an entity that is still in Shout+ has no rule for the token, and loses it",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §2.5.4",
		Repair: "Let an entity hold an early token until its own part of Shout+ is over.",
		Doubt:  "The text prints no rules, and does not say when the traversal starts.",
	},
	Rules: model.Define(func(task.None) *dropsEarlyToken { return new(dropsEarlyToken) }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO = true },
}}

type dropsEarlyToken struct{ inner model.Stage[task.Visit] }

func untagged(m model.Message) model.Message { return m }

func (d *dropsEarlyToken) Spontaneously(x *model.Node) {
	model.StartStage(x, &d.inner, untagged, smart, task.None{}, true)
	x.Become(d.inner.Status())
}

func (d *dropsEarlyToken) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if !d.inner.Started() {
		model.StartStage(x, &d.inner, untagged, smart, task.None{}, false)
	}
	if x.Status() != shoutplus.Active || model.KindOf(m) != model.KindOf(token{}) {
		d.inner.Receiving(x, untagged, sender, m)
	}
	if x.Become(d.inner.Status()); d.inner.Finished() {
		x.Finish(d.inner.Status())
	}
}

func (d *dropsEarlyToken) Output(model.Status) (task.Visit, bool) { return d.inner.Output() }
