package grids

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// The kinds of node in a mesh, by their degree.
const (
	corner = 2
	border = 3
)

type electMesh struct {
	task.Elector
	stage    int         // of a corner that has not lost, or 0
	rival    int         // the id on this stage's first message, or 0
	ring     model.Ports // where a border has had election messages from
	notifier model.Ports // where the first of two notifications came from
}

type (
	election struct{ stage, id int }
	// A notice is near while it runs along one of the leader's two sides.
	notice struct{ near bool }
)

func (e *electMesh) Spontaneously(x *model.Node) { e.wakeUp(x, model.NoPort) }

func (e *electMesh) wakeUp(x *model.Node, sender model.Port) {
	x.SendExcept(sender, wake{})
	if x.Become(relay); x.Degree() == corner {
		e.enter(x, 1)
		x.Become(candidate)
	}
}

func (e *electMesh) enter(x *model.Node, stage int) {
	e.stage = stage
	x.SendAll(election{stage, x.ID()})
}

func (e *electMesh) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		if m == (wake{}) {
			e.wakeUp(x, sender)
		} else {
			x.Hold()
		}
		return
	}
	switch m := m.(type) {
	case election:
		if e.stage > 0 {
			e.compete(x, m)
		} else {
			e.forward(x, sender, m)
		}
	case notice:
		e.follow(x, sender, m)
	}
}

// compete is protocol Stages, which leaves one of four corners after two stages.
func (e *electMesh) compete(x *model.Node, m election) {
	switch least := min(e.rival, m.id); {
	case x.Finished():
	case m.stage > e.stage:
		x.Hold()
	case e.rival == 0:
		e.rival = m.id
	case least < x.ID():
		e.stage, e.rival = 0, 0
		x.Become(relay)
	case e.stage == 1:
		e.rival = 0
		e.enter(x, 2)
	default:
		x.SendAll(notice{near: true})
		x.Finish(task.Leader)
	}
}

// forward passes m along the outer ring. A border's first two messages come from
// opposite sides, so only the first strays into the interior.
func (e *electMesh) forward(x *model.Node, sender model.Port, m election) {
	switch x.Degree() {
	case corner:
		x.SendExcept(sender, m)
	case border:
		if e.ring = e.ring.With(sender); e.ring.Len() == 1 {
			x.SendExcept(sender, m)
		} else {
			x.SendTo(e.ring.Without(sender), m)
		}
	}
}

// follow uses each link once, in the direction away from the leader.
func (e *electMesh) follow(x *model.Node, sender model.Port, m notice) {
	switch {
	case m.near && x.Degree() <= border:
		x.SendExcept(sender, notice{near: x.Degree() == border})
	case e.notifier.Empty():
		e.notifier = model.PortsOf(sender)
		return
	default:
		x.SendTo(x.Ports().Minus(e.notifier.With(sender)), notice{})
	}
	e.rival, e.notifier = 0, model.Ports{}
	x.Finish(task.Follower)
}

// ElectMesh wakes the mesh up, and lets its corners hold an election on the outer ring.
var ElectMesh = properties.ElectMinCorner.SolvedBy(model.Define(func(task.None) *electMesh { return new(electMesh) }), properties.Spec{
	Name:   "elect-mesh",
	Source: "Santoro §3.4.1, Exercises 3.10.49 and 3.10.50",
	Restrictions: properties.Restrictions{Topology: properties.Mesh, IDs: true, Also: &properties.Narrowing{
		Says: "2x2, or at least 3 rows and 3 columns",
		Admits: func(g *model.Network) bool {
			f := g.Family()
			return min(f.Rows, f.Columns) >= 3 || f.Rows == 2 && f.Columns == 2
		},
	}},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 5*n + 7*(rows + columns) + k - 24"},
		{Of: properties.MessagesOf("wake"), Is: "= 3*n - 2*(rows + columns) + k"},
		{Of: properties.MessagesOf("election"), Is: "= 8*(rows + columns - 2) + 2*(rows + columns - 4)"},
		{Of: properties.MessagesOf("notice"), Is: "= m"},
	},
	ProveUpTo: 4,
	Witness:   &properties.Example{Graph: "mesh:3x3", IDs: "1,5,3,6,7,8,4,9,2", Initiators: "4"},
	Repairs: []string{
		"A mesh of two rows and three or more columns is excluded: a border's third neighbour is a border too, so stray election messages re-enter the ring.",
		"The election in an a×b mesh takes 8(a+b-2) + 2(a+b-4) messages, not 6(a+b) - 16: the text counts only one of its two stages.",
		"The total is 5n + 7(a+b) + k - 24, which exceeds the printed 6(a+b) + 5n + k - 16 once a+b > 8.",
		"(3.32) is not asserted: it inherits the missing stage, and saving 2(a+b-4) messages would turn its constant into -8, not -32.",
		"An a×b mesh has 2(a+b-4) border nodes, not 2(a+b).",
	},
}).With(electMeshVariants...)
