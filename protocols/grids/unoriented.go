package grids

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

const surveying model.Status = "surveying"

// A survey is the compass of an unoriented torus: the ids at distance 1 and 2
// through each port. Its handrails are the ids of neighbours.
type survey struct {
	near [4]int
	far  [4][]int // sorted
}

func (s *survey) complete() bool {
	return !slices.Contains(s.near[:], 0) && !slices.ContainsFunc(s.far[:], func(ids []int) bool { return len(ids) < 3 })
}

// other finds another port than p through which one of ids came, or none did.
func (s *survey) other(p model.Port, came bool, ids ...int) model.Port {
	for q, far := range s.far {
		if model.Port(q) != p && came == slices.ContainsFunc(ids, func(id int) bool { return slices.Contains(far, id) }) {
			return model.Port(q)
		}
	}
	return model.NoPort
}

func (s *survey) axes(*model.Node) (north, east model.Port) { return 0, s.other(0, true, s.far[0]...) }

func (s *survey) handrail(_ *model.Node, side model.Port) int { return s.near[side] }

func (s *survey) arrive(_ *model.Node, sender model.Port, handrail int) heading {
	return heading{s.other(sender, false, s.far[sender]...), s.other(sender, true, handrail)}
}

// surveyor runs markBoundary once its survey is complete.
type surveyor struct {
	markBoundary
	initiator bool
}

type (
	nearID struct{ id int }
	farID  struct{ id int }
)

func newSurveyor(task.None) *surveyor {
	return &surveyor{markBoundary: markBoundary{compass: new(survey)}}
}

func (s *surveyor) Spontaneously(x *model.Node) {
	s.initiator = true
	s.wakeUp(x)
}

func (*surveyor) wakeUp(x *model.Node) {
	x.SendAll(nearID{x.ID()})
	x.Become(surveying)
}

func (s *surveyor) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		s.wakeUp(x)
	}
	if x.Status() != surveying {
		s.markBoundary.Receiving(x, sender, m)
		return
	}
	known := s.compass.(*survey)
	switch m := m.(type) {
	case nearID:
		known.near[sender] = m.id
		x.SendExcept(sender, farID(m))
	case farID:
		known.far[sender] = append(known.far[sender], m.id)
		slices.Sort(known.far[sender])
	default:
		x.Hold()
	}
	switch {
	case !known.complete():
	case s.initiator:
		s.initiator = false
		s.markBoundary.Spontaneously(x)
	default:
		x.Become(relay)
	}
}

// MarkBoundaryUnoriented is MarkBoundary steered by the ids within distance 2.
var MarkBoundaryUnoriented = properties.Elect.SolvedBy(model.Define(newSurveyor), properties.Spec{
	Name:   "mark-boundary-unoriented",
	Source: "Santoro §3.4.2, Fig. 3.38",
	Restrictions: properties.Restrictions{
		Topology: properties.Torus, IDs: true, Knows: model.Dimensions,
		Also: &properties.Narrowing{
			Says:   "a square of side 3, or 5 or more",
			Admits: func(g *model.Network) bool { return squares.Admits(g) && g.Family().Rows != 4 },
		},
	},
	Bounds: slices.Concat([]properties.Bound{
		{Of: properties.Messages, Is: "<= B + 16*n"},
		{Of: properties.Messages, Is: "= alone + 16*n", When: "k == 1"},
		{Of: properties.MessagesOf("nearID", "farID"), Is: "= 16*n"},
	}, territoryBounds),
	Variables: territoryVariables,
	ProveUpTo: belowEveryTorus,
	Witness:   &properties.Example{Graph: "torus:3x3", Initiators: "0"},
	Repairs: []string{
		"The 4×4 torus is excluded: there opposite ports also share a node at distance 2, so the ids do not tell which ports are opposite.",
	},
}).With(unorientedVariants...)
