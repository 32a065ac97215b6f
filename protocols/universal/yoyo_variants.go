package universal

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var yoYoVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "a NO on a pruned link counts, so an internal node can flip all its in-links and become a source",
	Fails: noNewSource,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.8.3, rules 5 and 10",
		Repair: "Let a vote on a link that is being pruned count for nothing.",
		Doubt:  "The text does not say whether a pruned link carries a vote, and the rules are here read literally.",
	},
	Rules: model.Define(func(task.None) *printedYoYo { return new(printedYoYo) }).Rules(),
	Edit: func(s *properties.Spec) {
		s.Bounds, s.ProveUpTo = nil, 3
		s.Witness = &properties.Example{Graph: "edges:0-4,1-3,1-4,2-3,3-4"}
	},
}, {
	Name:  "printed-diameter",
	Flaw:  "Property 3.8.16 allows log diam + 1 iterations, but two sources with a common sink take 2",
	Fails: string(properties.Value("iterations")),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.8.3, Property 3.8.16",
		Repair: "With s sources, the iterations number at most the largest j with F(j+1) <= s, where F(1) = F(2) = 1, which is about 1.44 log s.",
	},
	Edit: func(s *properties.Spec) {
		s.Bounds = []properties.Bound{{Of: properties.Value("iterations"), Is: "<= ceil(log2(max(diam, 1))) + 1"}}
		s.Variables = append(slices.Clip(s.Variables), properties.OfInstance("diam", "the diameter of the graph of sources with a common sink",
			func(in *model.Instance) int { return orient(in).sourceDiameter() }))
	},
}, {
	Name:  "printed-iterations",
	Flaw:  "the text allows log n iterations, but the sources can fall as slowly as the Fibonacci numbers",
	Fails: string(properties.Value("iterations")),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.8.3, before (3.42)",
		Repair: "With s sources, the iterations number at most the largest j with F(j+1) <= s, where F(1) = F(2) = 1, which is about 1.44 log s.",
	},
	Edit: func(s *properties.Spec) {
		s.Bounds = []properties.Bound{{Of: properties.Value("iterations"), Is: "<= ceil(log2(n))"}}
		s.ProveUpTo = 3
		s.Witness = &properties.Example{Graph: "edges:0-7,1-6,2-5,3-5,3-7,4-5,4-6"}
	},
}, {
	Name:  "hasty-leader",
	Flaw:  "a source becomes leader after one iteration of only YES",
	Fails: properties.OneLeader,
	Rules: model.Define(func(task.None) *hastyLeader { return new(hastyLeader) }).Rules(),
	Edit: func(s *properties.Spec) {
		s.Bounds, s.ProveUpTo = nil, 3
		s.Witness = &properties.Example{Graph: "path:5", IDs: "1,4,3,5,2"}
	},
}, {
	Name:  "keeps-duplicates",
	Flaw:  "links that repeat a value are not pruned, so a cycle stays for ever",
	Fails: properties.Termination,
	Rules: model.Define(func(task.None) *keepsDuplicates { return new(keepsDuplicates) }).Rules(),
	Edit:  func(s *properties.Spec) { s.Bounds = nil },
}}

type printedYoYo struct{ yoYo }

func (y *printedYoYo) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if v, ok := m.(vote); ok && !v.yes {
		y.refused = true
	}
	y.yoYo.Receiving(x, sender, m)
}

// hastyLeader floods its notification, since it has no tree yet.
type hastyLeader struct{ yoYo }

func (y *hastyLeader) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch {
	case x.Finished():
	case m == notify{}:
		x.SendExcept(sender, m)
		x.Finish(task.Follower)
	case !y.take(x, sender, m):
	case x.Status() == source && !y.refused:
		x.SendAll(notify{})
		x.Finish(task.Leader)
	default:
		y.advance(x)
	}
}

// keepsDuplicates stops counting iterations, so that its endless run is a cycle.
type keepsDuplicates struct{ yoYo }

func (y *keepsDuplicates) Receiving(x *model.Node, sender model.Port, m model.Message) {
	complete := y.take(x, sender, m)
	if y.spare = (model.Ports{}); complete {
		y.advance(x)
	}
	y.iteration = min(y.iteration, 1)
}

// sourceDiameter is the diameter of the text's G(i), which links two sources
// if some node can be reached from both.
func (d dag) sourceDiameter() (diameter int) {
	above, below := d.adjacent()
	sources := d.sources()
	for _, x := range sources {
		hops := 0
		for near := []int{x}; len(near) < len(sources); hops++ {
			near = slices.DeleteFunc(closure(above, closure(below, near)), func(y int) bool { return above[y] != nil })
		}
		diameter = max(diameter, hops)
	}
	return diameter
}

// closure adds to nodes all that next leads to.
func closure(next [][]int, nodes []int) []int {
	for i := 0; i < len(nodes); i++ {
		for _, y := range next[nodes[i]] {
			if !slices.Contains(nodes, y) {
				nodes = append(nodes, y)
			}
		}
	}
	return nodes
}
