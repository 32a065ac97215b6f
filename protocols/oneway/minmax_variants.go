package oneway

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var minMaxVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "an initiator becomes ORIGINATOR, a status that has no rules",
	Fails: properties.Termination,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.7, Fig. 3.29",
		Repair: "Let an initiator become CANDIDATE.",
	},
	Rules: protocol[printedMinMax]().Rules(),
}, {
	Name:  "prose-rules",
	Flaw:  "rules 2(b)(i) and (ii) keep the larger value in odd stages, and so elect another leader than Fig. 3.30",
	Fails: properties.Correctness,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.7, rules 2(b)(i) and (ii) of MinMax",
		Repair: "Reverse both inequalities, as in Fig. 3.30.",
	},
	Rules: protocol[maxMin]().Rules(),
}, {
	Name:  "printed-leader",
	Flaw:  "the text says that the leader has neither the smallest id nor the largest, but it can have the largest",
	Fails: string(properties.Value(leaderRank.Name)),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.7, the note on the leader of MinMax",
		Repair: "The leader need not have the smallest or the largest id, but it can.",
	},
	Edit: func(s *properties.Spec) {
		rank := properties.Value(leaderRank.Name)
		s.Start, s.Simultaneous, s.Variables = properties.AllInitiators, true, []properties.Variable{leaderRank}
		s.Bounds = []properties.Bound{{Of: rank, Is: "> 1", When: "n > 2"}, {Of: rank, Is: "< n", When: "n > 2"}}
	},
}, {
	Name:  "printed-survivors",
	Flaw:  "the exercise says that the predecessor of every survivor of an even stage is defeated, so that at most half survive, but two consecutive candidates can",
	Fails: string(properties.Value(thirdStage.Name)),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.10.1, Exercise 3.10.37",
		Repair: "Claim it only of the candidate that receives the largest value, as §3.3.7 does.",
	},
	Rules: protocol[countingMinMax]().Rules(),
	Edit: func(s *properties.Spec) {
		s.Variables = []properties.Variable{secondStage, thirdStage}
		s.Bounds = []properties.Bound{{Of: properties.Value(thirdStage.Name), Is: "<= n2/2"}}
	},
}, {
	Name:  "unordered",
	Flaw:  "without FIFO links, a candidate takes an envelope of a later stage for that of its own",
	Fails: properties.Termination,
	Edit:  func(s *properties.Spec) { s.FIFO = false },
}}

var alwaysMinVariant = properties.Variant{
	Name:  "always-min",
	Flaw:  "every stage keeps the smaller value, so a sorted ring loses one value a stage",
	Fails: string(properties.Messages),
	Rules: protocol[alwaysMin]().Rules(),
	Edit:  func(s *properties.Spec) { s.Bounds = s.Bounds[1:3] },
}

var leaderRank = properties.OfRun("rank", "the rank of the leader's id, 1 for the smallest", func(r properties.Run) int {
	leader := slices.IndexFunc(r.Entities, func(e model.Observation) bool { return e.Status == task.Leader })
	return 1 + slices.Index(slices.Sorted(slices.Values(r.IDs)), r.IDs[leader])
})

var (
	secondStage = properties.Sum("n2", "the candidates that start stage 2")
	thirdStage  = properties.Sum("n3", "the candidates that start stage 3")
)

// countingMinMax is MinMax, and counts the candidates of stages 2 and 3.
type countingMinMax struct{ minMax }

func (p *countingMinMax) Receiving(x *model.Node, sender model.Port, m model.Message) {
	before := p.stage
	switch p.minMax.Receiving(x, sender, m); {
	case before == 1 && p.stage == 2:
		x.Count(secondStage.Name)
	case before == 2 && p.stage == 3:
		x.Count(thirdStage.Name)
	}
}

const originator model.Status = "originator"

type printedMinMax struct{ minMax }

func (p *printedMinMax) Spontaneously(x *model.Node) {
	p.minMax.Spontaneously(x)
	x.Become(originator)
}

func (p *printedMinMax) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Status() != originator {
		p.minMax.Receiving(x, sender, m)
	}
}

type maxMin struct{ minMax }

func (p *maxMin) Receiving(x *model.Node, sender model.Port, m model.Message) {
	p.minMax.Receiving(x, sender, p.misread(x, m, p.stage+1))
}

type alwaysMin struct{ minMax }

func (p *alwaysMin) Receiving(x *model.Node, sender model.Port, m model.Message) {
	p.minMax.Receiving(x, sender, p.misread(x, m, 1))
}

// misread has a candidate judge an envelope by the rule of another stage.
func (p *minMax) misread(x *model.Node, m model.Message, stage int) model.Message {
	if e, ok := m.(envelope); ok && x.Status() == candidate {
		return envelope{value: e.value, stage: stage}
	}
	return m
}
