package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

// uniAlternate leaves out the figure's direction: odd steps are the right ones.
type uniAlternate struct{ player }

func (u *uniAlternate) Receiving(x *model.Node, _ model.Port, m model.Message) {
	switch e, ok := u.rival(x, m); {
	case !ok:
	case odd(u.stage) && u.value < e.value:
		u.originate(x, u.value, u.stage+1)
	case !odd(u.stage) && e.value < u.value:
		u.originate(x, e.value, u.stage+1)
	default:
		u.lose(x)
	}
}

// UniAlternate simulates Alternate: in a left step, each candidate decides for
// the one before it.
var UniAlternate = alternateOracle.playedBy(protocol[uniAlternate](), properties.Spec{
	Name:         "uni-alternate",
	Source:       "Santoro §3.3.7, Figs. 3.26 and 3.27",
	Restrictions: fifoRing,
	Bounds:       fibonacciBounds,
	Variables:    []properties.Variable{sFk},
	Worst:        cyclic.Fibonacci,
	Repairs:      []string{"The survivor of a left step adopts the value that it received, as the prose says: in Fig. 3.27 it keeps its own, which does not simulate Alternate."},
}).With(uniAlternateVariants...)

type orderedUniAlternate struct{ uniAlternate }

func (u *orderedUniAlternate) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if u.early(x, m) {
		x.Hold()
	} else {
		u.uniAlternate.Receiving(x, sender, m)
	}
}

// UniAlternateOrdered needs no FIFO links, since a candidate holds back the
// envelopes of later steps.
var UniAlternateOrdered = ordered(UniAlternate, protocol[orderedUniAlternate](), "Santoro §3.3.7, Exercise 3.10.34")
