package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var uniAlternateVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the survivor of a left step keeps its own value, so the smallest value can be lost and Alternate is not simulated",
	Fails: string(rightValue.Of),
	Erratum: &properties.Erratum{
		In:     "Santoro §3.3.7, Fig. 3.27",
		Repair: "Let the survivor of a left step adopt the value that it received, as the prose says.",
	},
	Rules: protocol[printedUniAlternate]().Rules(),
}, {
	Name:  "unordered",
	Flaw:  "without FIFO links, a candidate takes an envelope of a later step for that of its own",
	Fails: properties.Termination,
	Edit:  func(s *properties.Spec) { s.FIFO = false },
}}

type printedUniAlternate struct{ player }

func (u *printedUniAlternate) Receiving(x *model.Node, _ model.Port, m model.Message) {
	if e, ok := u.rival(x, m); ok && odd(u.stage) == (u.value < e.value) {
		u.originate(x, u.value, u.stage+1)
	} else if ok {
		u.lose(x)
	}
}
