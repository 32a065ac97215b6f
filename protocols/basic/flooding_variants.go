package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var floodingVariants = []properties.Variant{{
	Name:  "never-done",
	Flaw:  "the first attempt of §1.5: an entity tells all its neighbours every time that it hears the value",
	Fails: properties.Termination,
	Rules: model.Define(func(in task.Information) *neverDone { return &neverDone{*newFlooding(in)} }).Rules(),
}, {
	Name:  "answers-sender",
	Flaw:  "an entity also tells the neighbour that told it, which costs 2m",
	Fails: string(properties.Messages),
	Rules: model.Define(func(in task.Information) *answersSender { return &answersSender{*newFlooding(in)} }).Rules(),
}}

type neverDone struct{ flooding }

func (f *neverDone) Spontaneously(x *model.Node) {
	x.SendAll(information{f.value})
	x.Become(active)
}

func (f *neverDone) Receiving(x *model.Node, _ model.Port, m model.Message) {
	f.value = m.(information).value
	f.Spontaneously(x)
}
