package grids

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type electOrientedMesh struct{ task.Elector }

func (e *electOrientedMesh) Spontaneously(x *model.Node) { e.Receiving(x, model.NoPort, wake{}) }

func (*electOrientedMesh) Receiving(x *model.Node, sender model.Port, m model.Message) {
	x.SendTo(comb(x).Without(sender), m)
	if x.Toward(model.North) == model.NoPort && x.Toward(model.East) == model.NoPort {
		x.Halt(task.Leader)
	} else {
		x.Halt(task.Follower)
	}
}

// ElectOrientedMesh is a wake-up along a spanning tree: the compass has chosen the leader already.
var ElectOrientedMesh = properties.ElectNorthEast.SolvedBy(model.Define(func(task.None) *electOrientedMesh { return new(electOrientedMesh) }), properties.Spec{
	Name:         "elect-oriented-mesh",
	Source:       "Santoro §3.4.1, Exercise 3.10.54",
	Restrictions: properties.Restrictions{Topology: properties.Mesh, Oriented: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= n + k - 2"},
		{Of: properties.Messages, Is: "< 2*n"},
	},
	Repairs: []string{"The corner whose ports are south and west is the north-east one, not the south-west one."},
})
