package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// A span describes the sender's side: its distance from the receiver, and the
// longest path that the sender knows of. In a resolution that is the diameter.
type span struct{ distance, longest int }

type diametralTree struct {
	reach
	longest int
}

func (s *diametralTree) Prepare(x *model.Node) span { return span{s.reach.Prepare(x), s.longest} }

func (s *diametralTree) Process(x *model.Node, sender model.Port, side span) {
	s.reach.Process(x, sender, side.distance)
	s.longest = max(s.longest, side.longest, s.d1+s.d2)
}

func (s *diametralTree) Resolve(x *model.Node, parent model.Port) {
	resolveEach(x, parent, func(y model.Port) span { return span{s.seenFrom(y), s.longest} })
	x.Finish(onPath.status(s.d1+s.d2 == s.longest))
}

func (*diametralTree) Output(status model.Status) (bool, bool) { return onPath.output(status) }

// DiametralTree tells each entity of a tree whether a longest path goes through it.
var DiametralTree = properties.DiametralPath.SolvedBy(saturate(blank[diametralTree]),
	resolved("diametral-tree", "Santoro §2.6.6, Lemma 2.6.9 and Exercise 2.9.45", 6))
