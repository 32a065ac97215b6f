package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// central is the test of Lemma 2.6.4, for an entity that has heard from all sides.
func (r *reach) central() bool { return r.d1-r.d2 <= 1 }

type centerTree struct{ reach }

func (s *centerTree) Resolve(x *model.Node, parent model.Port) {
	resolveEach(x, parent, s.seenFrom)
	x.Finish(center.status(s.central()))
}

func (*centerTree) Output(status model.Status) (bool, bool) { return center.output(status) }

// CenterTree finds the centers of a tree by a local test after Eccentricities.
var CenterTree = properties.Center.SolvedBy(saturate(blank[centerTree]), resolved("center-tree", "Santoro §2.6.5", 6,
	"The time is that of Eccentricities. (2.32) gives that of Full Saturation, which leaves out the resolution.",
)).With(centerTreeVariants...)
