package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

type minMax struct{ player }

func (p *minMax) Receiving(x *model.Node, _ model.Port, m model.Message) {
	if e, ok := p.rival(x, m); ok && p.spares(e) {
		p.originate(x, e.value, p.stage+1)
	} else if ok {
		p.lose(x)
	}
}

// spares reports whether e survives: odd stages keep the smaller value, and
// even ones the larger.
func (p *minMax) spares(e envelope) bool {
	return odd(e.stage) && e.value < p.value || !odd(e.stage) && e.value > p.value
}

// MinMax seeks the minimum and the maximum in turn.
var MinMax = withAnyWinner(minMaxOracle.playedBy(protocol[minMax](), properties.Spec{
	Name:         "min-max",
	Source:       "Santoro §3.3.7, Figs. 3.29 and 3.30",
	Restrictions: fifoRing,
	Bounds:       fibonacciBounds,
	Variables:    []properties.Variable{sFk},
	Worst:        minMaxRing,
	Repairs: []string{
		"An initiator becomes CANDIDATE: Fig. 3.29 makes it ORIGINATOR, a status that has no rules.",
		"Odd stages keep the smaller value and even stages the larger, as in Fig. 3.30: rules 2(b)(i) and (ii) of the prose have their inequalities backwards.",
		"The leader can have the smallest or the largest id, which the text denies: the ring (1,3,2) elects 3.",
		"Exercise 3.10.37 holds only for the candidate that receives the largest value: on the ring (2,4,1,3,5) two consecutive candidates survive stage 2.",
	},
}).With(minMaxVariants...), alwaysMinVariant)

type orderedMinMax struct{ minMax }

func (p *orderedMinMax) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if p.early(x, m) {
		x.Hold()
	} else {
		p.minMax.Receiving(x, sender, m)
	}
}

// MinMaxOrdered needs no FIFO links, since a candidate holds back the envelopes
// of later stages.
var MinMaxOrdered = ordered(MinMax, protocol[orderedMinMax](), "Santoro §3.3.7, Exercise 3.10.39")
