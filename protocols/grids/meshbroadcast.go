package grids

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

const informed model.Status = "informed"

type meshBroadcast struct{ value int }

type information struct{ value int }

func newMeshBroadcast(in task.Information) *meshBroadcast { return &meshBroadcast{in.Value} }

func (b *meshBroadcast) Spontaneously(x *model.Node) {
	b.Receiving(x, model.NoPort, information{b.value})
}

func (b *meshBroadcast) Receiving(x *model.Node, sender model.Port, m model.Message) {
	b.value = m.(information).value
	x.SendTo(comb(x).Without(sender), m)
	x.Halt(informed)
}

func (b *meshBroadcast) Output(status model.Status) (int, bool) { return b.value, status == informed }

// OrientedMeshBroadcast floods a spanning tree that the compass defines.
var OrientedMeshBroadcast = properties.Broadcast.SolvedBy(model.Define(newMeshBroadcast), properties.Spec{
	Name:         "oriented-mesh-broadcast",
	Source:       "Santoro §3.4.1, Exercise 3.10.52",
	Restrictions: properties.Restrictions{Topology: properties.Mesh, Oriented: true, Start: properties.UniqueInitiator},
	Bounds:       []properties.Bound{{Of: properties.Messages, Is: "= n - 1"}},
	Repairs: []string{
		"Exercise 3.10.53, which asks the same n-1 messages of a traversal, has no solution: no Hamiltonian path of the 3×3 mesh starts in the middle of a side.",
	},
})
