package trees

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type medianTree struct{ sides }

func newMedianTree(task.None) *medianTree { return &medianTree{sides{own: 1}} }

// balanced reports whether no side has more than half of the entities.
func (s *medianTree) balanced() bool { return 2*slices.Max(s.weights) <= s.total() }

// inform tells each child how many entities lie outside its side.
func (s *medianTree) inform(x *model.Node, parent model.Port) {
	n := s.total()
	resolveEach(x, parent, func(y model.Port) int { return n - s.weights[y] })
}

func (s *medianTree) Resolve(x *model.Node, parent model.Port) {
	s.inform(x, parent)
	x.Finish(median.status(s.balanced()))
}

func (*medianTree) Output(status model.Status) (bool, bool) { return median.output(status) }

const medianTest = "An entity x is a median if n-2|T[y-x]| >= 0 for every neighbour y. The G[x,y] of Lemma 2.6.7 is defined with the opposite sign and equated to n+2-2|T[y-x]|; either makes a leaf of a path of three a median."

// MedianTree finds the entities of a tree that have the least sum of distances.
var MedianTree = properties.Median.SolvedBy(saturate(newMedianTree), resolved("median-tree", "Santoro §2.6.6", 6, medianTest)).With(medianVariants...)
