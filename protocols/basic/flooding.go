package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type flooding struct{ value int }

type information struct{ value int }

func newFlooding(in task.Information) *flooding { return &flooding{in.Value} }

func (f *flooding) Spontaneously(x *model.Node) {
	x.SendAll(information{f.value})
	x.Finish(done)
}

func (f *flooding) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		f.value = m.(information).value
		x.SendExcept(sender, m)
		x.Finish(done)
	}
}

func (f *flooding) Output(status model.Status) (int, bool) { return f.value, status != model.Asleep }

// Flooding broadcasts by telling every neighbour but the first sender.
var Flooding = properties.Broadcast.SolvedBy(model.Define(newFlooding), properties.Spec{
	Name:         "flooding",
	Source:       "Santoro §1.5, Fig. 1.5",
	Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*m - n + 1"},
		{Of: properties.Time, Is: "= r"},
		{Of: properties.LastDelivery, Is: "= r + phi"},
	},
}).With(floodingVariants...)
