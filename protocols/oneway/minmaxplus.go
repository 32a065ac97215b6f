package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

// minMaxPlus remembers its last envelope after a defeat in an even stage.
type minMaxPlus struct{ minMax }

func (p *minMaxPlus) Receiving(x *model.Node, _ model.Port, m model.Message) {
	switch e, electing := m.(envelope); {
	case !electing:
		p.relay(x, m)
	case x.Status() == candidate && e.value == p.value:
		x.Record(lastStage.Name, e.stage)
		p.win(x)
	case x.Status() == candidate && e.stage == p.stage:
		p.contest(x, e)
	case odd(e.stage) && e.stage == p.stage+1 && e.value < p.value: // IV
		p.originate(x, e.value, e.stage+1)
	case odd(e.stage): // III
		p.relay(x, e)
	case e.passed+1 >= fib(e.stage+2): // II
		p.originate(x, e.value, e.stage+1)
	default: // I and V
		e.passed++
		p.relay(x, e)
	}
}

func (p *minMaxPlus) contest(x *model.Node, e envelope) {
	switch {
	case p.spares(e):
		p.originate(x, e.value, e.stage+1)
	case odd(e.stage):
		p.lose(x)
	default:
		x.Become(defeated)
	}
}

// fib has fib(1) = fib(2) = 1.
func fib(i int) int {
	a, b := 0, 1
	for range i {
		a, b = b, a+b
	}
	return a
}

// plusBounds are (3.27). Stages 1 and 2 and Notify cost at most n each, and each
// later pair of stages at most (4 - √5)n.
var plusBounds = []properties.Bound{
	{Of: properties.Messages, Is: "<= floor(n*(3 + (4 - sqrt(5))*(floor(sF/2) - 1) + sF%2))"},
	{Of: properties.Messages, Is: "< 1.271*n*log2(n) + 2.24*n"},
}

// MinMaxPlus lets defeated entities promote an envelope early: in an even stage
// once it has gone far enough, and in an odd stage if it is sure to survive.
var MinMaxPlus = withAnyWinner(minMaxPlusOracle.playedBy(protocol[minMaxPlus](), properties.Spec{
	Name:         "min-max-plus",
	Source:       "Santoro §3.3.7, rules I to V",
	Restrictions: fifoRing,
	Bounds: append([]properties.Bound{
		{Of: properties.Messages, Is: "= hops + n"},
		{Of: properties.Value(lastStage.Name), Is: "= s"},
		{Of: properties.Value(lastStage.Name), Is: "<= sF"},
		rightValue,
	}, plusBounds...),
	Variables: []properties.Variable{
		cyclic.SF, lastStage,
		minMaxPlusOracle.variable("hops", "how far all envelopes go, played sequentially", func(g game) int { return g.hops }),
	},
	Worst: minMaxRing, // that of MinMax: no family is known that meets (3.27)
	Repairs: []string{
		"The F(i) of MinMax+ has F(1) = F(2) = 1: with the F(2) = 2 of §3.3.6, Property 3.3.1 and the bound on two consecutive stages are both false.",
		"A candidate that a later stage defeats treats that same envelope as any defeated entity would: if it only forwards it, as rules III and V say, the saving of the odd stages is lost.",
		"A candidate wins when its value returns in any stage, and the candidates that are still waiting then relay Notify, for which MinMax gives them no rule.",
		"Stage 1 saves nothing, since nobody has been defeated before it, so the saving of Exercise 3.10.44 starts with stage 3.",
	},
}).With(deafCandidatesVariant), costlyPlusVariants...)
