package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// reach is all that an entity needs of the distances d[x,y] into its
// neighbours' sides: the two largest, and the port of the largest.
type reach struct {
	d1, d2 int
	via    model.Port // means something only if d1 > d2
}

func (r *reach) Prepare(*model.Node) int { return 1 + r.d1 }

func (r *reach) Process(_ *model.Node, sender model.Port, distance int) {
	if distance > r.d1 {
		r.d1, r.d2, r.via = distance, r.d1, sender
	} else {
		r.d2 = max(r.d2, distance)
	}
	if r.d1 == r.d2 {
		r.via = model.NoPort
	}
}

// seenFrom is d[y,x], by (2.28).
func (r *reach) seenFrom(y model.Port) int {
	if y == r.via {
		return 1 + r.d2
	}
	return 1 + r.d1
}

type eccentric struct{ reach }

func (s *eccentric) Resolve(x *model.Node, parent model.Port) {
	resolveEach(x, parent, s.seenFrom)
	x.Finish(done)
}

func (s *eccentric) Output(status model.Status) (int, bool) { return s.d1, status == done }

var findEccentricities = saturate(blank[eccentric])

// Eccentricities tells each entity of a tree its distance to the farthest one.
var Eccentricities = properties.Eccentricities.SolvedBy(findEccentricities, resolved("eccentricities", "Santoro §2.6.4, Figs. 2.19 and 2.24", 6,
	"The distance sent to a neighbour leaves out only that neighbour, as in (2.28). Fig. 2.24 leaves out the parent too, and gives wrong values.",
)).With(eccentricitiesVariants...)
