package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

type changRoberts struct{ announcer }

func (c *changRoberts) Spontaneously(x *model.Node) {
	x.Send(x.Right(), election{x.ID()})
	x.Become(awake)
}

func (c *changRoberts) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m := m.(type) {
	case elected:
		c.follow(x, sender, m)
	case election:
		if m.id > x.ID() {
			x.Send(x.Right(), m)
		} else if x.Status() == model.Asleep {
			c.Spontaneously(x)
		}
		if m.id == x.ID() {
			c.win(x)
		} else if x.Status() == model.Asleep {
			x.Become(awake)
		}
	}
}

// ChangRoberts relays larger ids round a one-way ring, and drops smaller ones.
var ChangRoberts = properties.ElectMax.SolvedBy(model.Define(func(task.None) *changRoberts { return new(changRoberts) }), properties.Spec{
	Name:         "chang-roberts",
	Source:       "De Turck §3.1",
	Restrictions: properties.Restrictions{Topology: properties.Ring, Direction: properties.OneWay, IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= n*(n + 3)/2"},
		{Of: properties.Messages, Is: ">= 2*n"},
		{Of: properties.Messages, Is: ">= 3*n - 1", When: "k == n"},
		{Of: properties.Messages, Is: "<= 3*n - 1", When: "k == 1"},
		{Of: properties.Time, Is: "<= 3*n - 2"},
	},
	Worst:   cyclic.Mirrored(cyclic.Ascending),
	Repairs: []string{"The text gives no rules. These are the classical ones, with the winner's id sent once round the ring."},
})
