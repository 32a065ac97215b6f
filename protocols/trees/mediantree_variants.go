package trees

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var medianVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "Lemma 2.6.7 with G[x,y] = n+2-2|T[y-x]| accepts a side that has more than half of the entities",
	Fails: "no false median",
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.6, Lemma 2.6.7",
		Repair: "Define G[x,y] as g[T,y] - g[T,x], which is n - 2|T[y-x]|.",
	},
	Rules: medianBy(func(n, side int) int { return n + 2 - 2*side }),
}, {
	Name:  "printed-sign",
	Flaw:  "Lemma 2.6.7 with G[x,y] = g[T,x]-g[T,y] accepts the entities that are worse than all their neighbours",
	Fails: "no false median",
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.6, Lemma 2.6.7",
		Repair: "Define G[x,y] as g[T,y] - g[T,x], which is n - 2|T[y-x]|.",
	},
	Rules: medianBy(func(n, side int) int { return 2*side - n }),
}}

// printedMedian applies Lemma 2.6.7 to another G[x,y].
type printedMedian struct {
	medianTree
	gain model.Fixed[func(n, side int) int]
}

func medianBy(gain func(n, side int) int) model.Rules {
	fixed := model.Fix(gain)
	return saturate(func(in task.None) *printedMedian { return &printedMedian{*newMedianTree(in), fixed} }).Rules()
}

func (s *printedMedian) Resolve(x *model.Node, parent model.Port) {
	s.inform(x, parent)
	x.Finish(median.status(!slices.ContainsFunc(s.weights, func(side int) bool { return s.gain.Get()(s.total(), side) < 0 })))
}
