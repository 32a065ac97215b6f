package checker

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// A tally is a vector of numbers that steps add to, and a layout says what each
// stands for. Its first slots, the keys, are the variables that bounds name;
// the others are costs.
type layout struct {
	slots  []slot
	keys   int
	bounds []*bound
	marks  bool // a variable needs to know who initiated
}

type slot struct {
	kind    slotKind
	measure properties.Measure
	names   []string // the variable, or the kinds of message
}

type slotKind int

const (
	brokenSlot slotKind = iota // always slot 0: the execution ended wrongly, so no bound applies
	runSlot
	sumSlot
	highestSlot
	initiatorsSlot
	messagesSlot
	kindsSlot
	timeSlot
	lastDeliverySlot
)

func measureKind(m properties.Measure) slotKind {
	switch {
	case m == properties.Messages:
		return messagesSlot
	case m == properties.Time:
		return timeSlot
	case m == properties.LastDelivery:
		return lastDeliverySlot
	case m.Kinds() != nil:
		return kindsSlot
	}
	return -1
}

// layOut makes room for the measures, in their order, and for all that the
// bounds need.
func (p *plan) layOut(bounds []*bound, measures ...properties.Measure) *layout {
	l := &layout{slots: []slot{{kind: brokenSlot}}, bounds: bounds}
	for _, b := range bounds {
		for _, name := range b.varying {
			kind := [...]slotKind{properties.RunVariable: runSlot, properties.SumVariable: sumSlot,
				properties.HighestVariable: highestSlot, properties.InitiatorVariable: initiatorsSlot}[p.variables[name].Kind]
			if l.marks = l.marks || kind == runSlot; l.index(properties.Value(name)) < 0 {
				l.slots = append(l.slots, slot{kind, properties.Value(name), []string{name}})
			}
		}
		measures = append(measures, b.Of)
	}
	l.keys = len(l.slots)
	for _, m := range measures {
		if measureKind(m) >= 0 && l.index(m) < 0 {
			l.slots = append(l.slots, slot{measureKind(m), m, m.Kinds()})
		}
	}
	return l
}

func (l *layout) index(m properties.Measure) int {
	return slices.IndexFunc(l.slots, func(s slot) bool { return s.measure == m })
}

// add adds an action to a tally. initiates says that it is an entity's first
// impulse, and sends are its messages to other entities.
func (l *layout) add(tally []int, initiates bool, sends []model.Letter, records []model.Record) {
	for i := 1; i < len(l.slots); i++ {
		switch s := &l.slots[i]; s.kind {
		case messagesSlot:
			tally[i] += len(sends)
		case kindsSlot:
			for _, letter := range sends {
				if slices.Contains(s.names, model.KindOf(letter.Message)) {
					tally[i]++
				}
			}
		case initiatorsSlot:
			if initiates {
				tally[i]++
			}
		case sumSlot, highestSlot:
			for _, r := range records {
				if r.Name == s.names[0] {
					tally[i] = s.combine(tally[i], r.Value)
				}
			}
		default:
		}
	}
}

func (s *slot) combine(a, b int) int {
	if s.kind == highestSlot || s.kind == brokenSlot {
		return max(a, b)
	}
	return a + b
}

// outward drops the messages that a node sends to itself, which cost nothing.
func outward(g *model.Network, node int, sends []model.Letter) []model.Letter {
	loops := func(l model.Letter) bool { return g.Neighbour(node, l.Port) == node }
	if !slices.ContainsFunc(sends, loops) {
		return sends
	}
	return slices.DeleteFunc(slices.Clone(sends), loops)
}
