package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/properties"
)

// A place is a pair of terminal statuses: for the entities that have some
// position in the tree, and for the others.
type place struct{ in, out model.Status }

var (
	center = place{"center", "not-center"}
	median = place{"median", "not-median"}
	onPath = place{"on-path", "off-path"}
)

func (p place) status(holds bool) model.Status {
	if holds {
		return p.in
	}
	return p.out
}

func (p place) output(status model.Status) (holds, decided bool) {
	return status == p.in, status == p.in || status == p.out
}

// walkBound limits the resolutions of a plug-in that walks from the saturated
// link to the one or two entities that it looks for.
var walkBound = properties.Bound{Of: properties.MessagesOf("resolution"), Is: "<= floor(n/2) - 1"}

// walking is the spec of such a plug-in.
func walking(name, source string, repairs ...string) properties.Spec {
	return properties.Spec{
		Name: name, Source: source, Restrictions: anyTree, ProveUpTo: 6,
		Bounds: saturationBounds("= 2*n + k - 2 + delta", walkBound,
			properties.Bound{Of: properties.Messages, Is: "<= 2*n + k - 3 + floor(n/2)"}),
		Variables: []properties.Variable{properties.OfRun("delta", "the largest distance from an entity that is found to the nearer saturated one", walk)},
		Repairs:   append([]string{wakesEarly}, repairs...),
	}
}

// walk reads the saturated entities from their status. One that is found has
// left it, and is a link nearer than its partner to all that are found.
func walk(r properties.Run) (delta int) {
	var saturated []int
	for x, e := range r.Entities {
		if e.Status == plugin.Saturated {
			saturated = append(saturated, x)
		}
	}
	if len(saturated) == 0 {
		return 0
	}
	for x, distance := range r.Distances(saturated...) {
		if r.Entities[x].Decided {
			delta = max(delta, distance-(2-len(saturated)))
		}
	}
	return delta
}
