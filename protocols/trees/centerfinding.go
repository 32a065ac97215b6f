package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// seekCenter passes the resolution on if a center lies beyond a child.
func (r *reach) seekCenter(x *model.Node, parent model.Port) {
	if r.d1 > r.d2 && r.via != parent {
		x.Send(r.via, resolution[int]{1 + r.d2})
	}
}

type centerFinding struct{ centerTree }

func (s *centerFinding) Resolve(x *model.Node, parent model.Port) {
	if s.seekCenter(x, parent); s.central() {
		x.Finish(center.in)
	}
}

// CenterFinding tells only the centers of a tree what they are.
var CenterFinding = properties.CenterPlugIn.SolvedBy(saturate(blank[centerFinding]), walking("center-finding", "Santoro §2.6.5, Figs. 2.19 and 2.25",
	"The Center message carries the second largest distance plus one, as the prose says. Fig. 2.25 leaves out the one, and elects wrong entities.",
	"The Center message never goes to the parent. Fig. 2.25 lets both saturated entities send it, which can cost more than (2.33).",
	"Max Counter in Fig. 2.25 is read as Max Value.",
	"The 2.5n+k-2 messages of (2.33) are an upper bound that is never reached: the Center message crosses at most floor(n/2)-1 links.",
)).With(centerFindingVariants...)
