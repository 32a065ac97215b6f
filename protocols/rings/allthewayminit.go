package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// allTheWayMinit counts only initiators, so an id comes back with the counter k.
type allTheWayMinit struct{ allTheWay }

func (a *allTheWayMinit) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		x.Become(defeated)
	}
	switch t, touring := m.(tour); {
	case x.Status() == task.Leader:
	case !touring:
		follow(x, sender)
	case a.count == 0:
		x.Send(x.Other(sender), m)
	case a.see(x, sender, t) && a.min == x.ID():
		leadOneWay(x)
	}
}

// AllTheWayMinit sends only the initiators' ids round the ring, and then a notification.
var AllTheWayMinit = properties.ElectMinInitiator.SolvedBy(model.Define(func(task.None) *allTheWayMinit { return new(allTheWayMinit) }), properties.Spec{
	Name:         "all-the-way-minit",
	Source:       "Santoro §3.3.1, Exercise 3.10.4",
	Restrictions: AllTheWay.Restrictions,
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= n*k + n"},
		{Of: properties.Time, Is: "<= 3*n - 1"},
		{Of: properties.Time, Is: "= 2*n - 1"},
	},
	ProveUpTo: 4,
	Repairs: []string{
		"The text gives no rules. Here a message counts the initiators that it passes, and followers go on relaying ids, which the notification can overtake.",
	},
})
