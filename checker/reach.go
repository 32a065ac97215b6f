package checker

import (
	"maps"
	"math/bits"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// A landmark is something that a property speaks of. If no execution reaches
// it, perhaps through a typing error, the property holds without saying anything.
type landmark struct{ kind, name string }

const (
	statusMark   = "the status "
	messageMark  = "a message of type "
	variableMark = "a record of the variable "
	countMark    = "an entity counted by the invariant "
)

func (p *plan) landmarksOf(claim properties.Claim) landmarks {
	marks := landmarks{}
	for _, status := range claim.Problem.Statuses {
		marks[landmark{statusMark, string(status)}] = true
	}
	for _, invariant := range p.invariants {
		if invariant.Counts != nil && invariant.Limit > 0 {
			marks[landmark{countMark, invariant.Name}] = true
		}
	}
	for _, s := range p.full.slots {
		for _, name := range s.names {
			switch s.kind {
			case kindsSlot:
				marks[landmark{messageMark, name}] = true
			case sumSlot, highestSlot:
				marks[landmark{variableMark, name}] = true
			default:
			}
		}
	}
	return marks
}

// landmarks are those not reached so far.
type landmarks map[landmark]bool

func (l landmarks) reachState(p *plan, status model.Status, counted uint32) {
	if len(l) == 0 {
		return
	}
	delete(l, landmark{statusMark, string(status)})
	for ; counted != 0; counted &= counted - 1 {
		delete(l, landmark{countMark, p.invariants[bits.TrailingZeros32(counted)].Name})
	}
}

func (l landmarks) reachEffect(e *model.Effect) {
	if len(l) == 0 {
		return
	}
	for _, send := range e.Sends {
		delete(l, landmark{messageMark, model.KindOf(send.Message)})
	}
	for _, r := range e.Records {
		delete(l, landmark{variableMark, r.Name})
	}
}

// retain keeps only the landmarks that others has not reached either.
func (l landmarks) retain(others landmarks) {
	maps.DeleteFunc(l, func(mark landmark, _ bool) bool { return !others[mark] })
}
