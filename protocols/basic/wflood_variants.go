package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var wfloodVariants = []properties.Variant{{
	Name:  "answers-sender",
	Flaw:  "a woken entity also wakes its waker: always 2m messages, which is right only when k = n",
	Fails: string(properties.Messages),
	Rules: model.Define(func(task.None) *wakesWaker { return new(wakesWaker) }).Rules(),
}}

type wakesWaker struct{ wflood }

func (w *wakesWaker) Receiving(x *model.Node, _ model.Port, m model.Message) {
	w.wflood.Receiving(x, model.NoPort, m)
}
