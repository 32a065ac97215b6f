package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type wflood struct{}

type wakeUp struct{}

func (*wflood) Spontaneously(x *model.Node) {
	x.SendAll(wakeUp{})
	x.Finish(awake)
}

func (*wflood) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		x.SendExcept(sender, m)
		x.Finish(awake)
	}
}

func (*wflood) Output(status model.Status) (task.None, bool) { return task.None{}, status == awake }

// WFlood wakes the network by flooding from every initiator.
var WFlood = properties.WakeUp.SolvedBy(model.Define(func(task.None) *wflood { return new(wflood) }), properties.Spec{
	Name:   "wflood",
	Source: "Santoro §2.2.1, Fig. 2.5",
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*m - n + k"},
		{Of: properties.Time, Is: "= r"},
		{Of: properties.Time, Is: "<= d"},
	},
}).With(wfloodVariants...)
