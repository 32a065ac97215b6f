package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var uniAlternateVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "the survivor of a left step keeps its own value, so the smallest value is lost",
	Fails: string(rightValue.Of),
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
