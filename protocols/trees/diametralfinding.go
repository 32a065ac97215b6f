package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/properties"
)

// diametralFinding is Center Finding, after which spans travel outward from the
// centers. An entity halts when it knows, since a span may overtake the
// saturation message that it makes needless.
type diametralFinding struct {
	plugin.Saturation[int]
	reach
}

func (s *diametralFinding) Spontaneously(x *model.Node) { s.Start(x, model.NoPort, s) }

func (s *diametralFinding) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch m := m.(type) {
	case resolution[int]:
		s.Process(x, sender, m.value)
		s.Resolve(x)
	case span:
		// The side of the centers is the deepest, so m.distance is d1.
		on := m.distance+s.seenFrom(sender)-1 == m.longest
		if on {
			x.SendExcept(sender, span{m.distance + 1, m.longest})
		}
		s.halt(x, on)
	default:
		s.Handle(x, sender, m, s)
	}
}

func (s *diametralFinding) Resolve(x *model.Node) {
	if s.seekCenter(x, s.Parent); s.central() {
		x.SendExcept(s.via, span{1 + s.d1, s.d1 + s.d2}) // via leads to the other center, if there is one
		s.halt(x, true)
	}
}

func (s *diametralFinding) halt(x *model.Node, on bool) {
	*s = diametralFinding{}
	x.Halt(onPath.status(on))
}

func (*diametralFinding) Output(status model.Status) (bool, bool) { return onPath.output(status) }

// DiametralFinding tells the entities on the longest paths of a tree that they are.
var DiametralFinding = properties.DiametralPathPlugIn.SolvedBy(model.Define(blank[diametralFinding]), properties.Spec{
	Name:         "diametral-finding",
	Source:       "Santoro §2.6.6, Exercise 2.9.46",
	Restrictions: anyTree,
	Bounds: saturationBounds("<= 3*n + k - 4 + floor(n/2)", walkBound,
		properties.Bound{Of: properties.MessagesOf("span"), Is: "= near - 1 - d % 2"},
		properties.Bound{Of: properties.MessagesOf("span"), Is: "<= n - 1"},
	),
	Variables: []properties.Variable{properties.OfRun("near", "the number of entities that have a neighbour on a diametral path", nearPaths)},
	ProveUpTo: 6,
	Repairs:   []string{wakesEarly, "That every center is on every diametral path is Lemma 2.6.3; §2.6.6 cites Lemma 2.6.4."},
})

func nearPaths(r properties.Run) int {
	near := map[int]bool{}
	for x, e := range r.Entities {
		for p := model.Port(0); e.Status == onPath.in && int(p) < r.Degree(x); p++ {
			near[r.Neighbour(x, p)] = true
		}
	}
	return len(near)
}
