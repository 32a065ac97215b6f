package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type answersSender struct{ flooding }

func (f *answersSender) Receiving(x *model.Node, _ model.Port, m model.Message) {
	f.flooding.Receiving(x, model.NoPort, m)
}

// FloodingAll broadcasts by telling every neighbour once, even the first sender.
var FloodingAll = properties.Broadcast.SolvedBy(
	model.Define(func(in task.Information) *answersSender { return &answersSender{*newFlooding(in)} }), properties.Spec{
		Name:         "flooding-all",
		Source:       "Santoro §1.5, the second version",
		Restrictions: properties.Restrictions{Start: properties.UniqueInitiator},
		Bounds: []properties.Bound{
			{Of: properties.Messages, Is: "= 2*m"},
			{Of: properties.Time, Is: "= r"},
		},
		ProveUpTo: 7,
	})
