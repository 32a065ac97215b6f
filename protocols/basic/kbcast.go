package basic

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type kBcast struct{ flooding }

func (k *kBcast) Receiving(x *model.Node, _ model.Port, m model.Message) {
	k.value = m.(information).value
	x.Finish(done)
}

// A kWakeUp is a broadcast whose value does not matter.
type kWakeUp struct{ kBcast }

func (*kWakeUp) Output(status model.Status) (task.None, bool) { return task.None{}, status == done }

// KBcast wakes a complete graph: each initiator tells everyone, and nobody
// forwards. With a unique initiator it is a broadcast.
var KBcast = properties.WakeUp.SolvedBy(model.Define(func(task.None) *kWakeUp { return new(kWakeUp) }), properties.Spec{
	Name:         "k-bcast",
	Source:       "Santoro §2.1.3 and §2.2.2",
	Restrictions: properties.Restrictions{Topology: properties.Complete},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= k*(n - 1)"},
		{Of: properties.Time, Is: "= k < n ? 1 : 0"},
	},
	ProveUpTo: 12,
}).With(kBcastVariants...)
