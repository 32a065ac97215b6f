package complete

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

// stages is the ring protocol Stages with shortcuts, under a chordal labelling.
// Each stage after the first runs on the ring of the previous one's candidates.
type stages struct {
	task.Elector
	stage int
	gap   [2]int // in each direction, the distance to the next member of the entity's ring
	heard int    // the messages of this stage that are in
	least int    // the smallest id on them, or the entity's own
}

type direction int

const (
	clockwise direction = iota
	counterclockwise
)

type election struct {
	id, stage int
	heading   direction
	covered   int // the distance from the candidate to the member that it is bound for
	toGo      int // how much of that is left
}

func (s *stages) Spontaneously(x *model.Node) {
	s.gap = [2]int{1, 1}
	s.nextStage(x)
	x.Become(candidate)
}

func (s *stages) nextStage(x *model.Node) {
	*s = stages{stage: s.stage + 1, gap: s.gap, least: x.ID()}
	s.forward(x, election{id: x.ID(), stage: s.stage, heading: clockwise})
	s.forward(x, election{id: x.ID(), stage: s.stage, heading: counterclockwise})
}

// compete takes a message that has reached a member of its ring, and reports
// whether the entity has now won.
func (s *stages) compete(x *model.Node, e election) (won bool) {
	if x.Status() == model.Asleep {
		s.Spontaneously(x)
	}
	if x.Status() == defeated {
		s.forward(x, e)
		return false
	}
	if e.stage > s.stage {
		x.Hold()
		return false
	}
	s.gap[1-e.heading], s.least = e.covered, min(s.least, e.id)
	switch s.heard++; {
	case s.heard < 2:
	case e.id == x.ID():
		x.Record(lastStage.Name, s.stage)
		return true
	case s.least == x.ID():
		s.nextStage(x)
	default:
		*s = stages{gap: s.gap}
		x.Become(defeated)
	}
	return false
}

// forward sends e to the next member of the entity's ring.
func (s *stages) forward(x *model.Node, e election) {
	e.toGo = s.gap[e.heading]
	e.covered += e.toGo
	hop(x, e)
}

// hop sends e over the longest chord that does not overshoot. In a complete
// graph that goes all the way.
func hop(x *model.Node, e election) {
	port, longest := model.NoPort, 0
	for p := range model.Port(x.Degree()) {
		span := int(x.Label(p))
		if e.heading == counterclockwise {
			span = x.N() - span
		}
		if longest < span && span <= e.toGo {
			port, longest = p, span
		}
	}
	e.toGo -= longest
	x.Send(port, e)
}

// lapHops is the variable hops: what one lap of each stage's ring takes in all,
// if cross gives the hops over a gap. It plays the stages sequentially.
func lapHops(means string, cross func(g *model.Network, gap int) int) properties.Variable {
	return properties.OfInstance("hops", means, func(in *model.Instance) int {
		n, place := in.Nodes(), map[int]int{}
		for x, id := range in.IDs {
			place[id] = x
		}
		hops := n
		cyclic.CountStages(in.IDs, func(_, before, own, after int) bool {
			hops += cross(in.Network, (place[after]-place[own]+n)%n)
			return own < min(before, after)
		})
		return hops
	})
}

// The bounds on the stages, and the repairs, of both protocols.
var (
	stageBound = properties.Bound{Of: properties.Value("stages"), Is: "<= floor(log2(n)) + 1"}
	lastStage  = properties.Highest("stages", "the stage in which the leader wins")

	stagesRepairs = []string{
		"An Election message says in which direction it travels. The text reads that from the port, but with two candidates left both directions may use one link.",
		"A candidate holds back messages of later stages, and stores the distances to its rivals whether it wins or loses, since the defeated forward across them.",
		"A candidate is leader once both its messages are back, so that none is in transit when the notification starts.",
	}
)
