package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type medianFinding struct{ medianTree }

func newMedianFinding(in task.None) *medianFinding { return &medianFinding{*newMedianTree(in)} }

func (s *medianFinding) Resolve(x *model.Node, parent model.Port) {
	n := s.total()
	for y := range x.Ports().Without(parent).All() {
		if 2*s.weights[y] >= n {
			x.Send(y, resolution[int]{n - s.weights[y]})
		}
	}
	if s.balanced() {
		x.Finish(median.in)
	}
}

// MedianFinding tells only the medians of a tree what they are.
var MedianFinding = properties.MedianPlugIn.SolvedBy(saturate(newMedianFinding), walking("median-finding", "Santoro §2.6.6, Exercise 2.9.41", medianTest))
