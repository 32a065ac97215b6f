package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var functionVariants = []properties.Variant{{
	Name:  "notifies-parent",
	Flaw:  "the saturated entities notify each other too",
	Fails: string(properties.Messages),
	Rules: saturate(func(own task.Operand) *notifiesParent { return &notifiesParent{*newSum(own)} }).Rules(),
	Edit:  func(s *properties.Spec) { s.FIFO = true },
}}

var newSum = newFunction(add)

type notifiesParent struct{ function }

func (s *notifiesParent) Resolve(x *model.Node, parent model.Port) {
	if x.Status() == plugin.Saturated {
		parent = model.NoPort
	}
	if !x.Finished() {
		s.function.Resolve(x, parent)
	}
}
