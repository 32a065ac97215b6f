package checker

import (
	"math/bits"
	"math/rand/v2"
)

// A Schedule is a way to pick the next event of a sampled execution.
type Schedule string

// The schedules. Each takes constant time for an event.
const (
	// UnitDelays delivers every message one tick after it is sent, in the order
	// of sending, with all impulses at tick 0.
	UnitDelays Schedule = "unit"
	// RandomTies is UnitDelays with simultaneous arrivals in random order.
	RandomTies Schedule = "ties"
	// Uniform picks any pending event with equal probability.
	Uniform Schedule = "uniform"
	// Priorities gives links random priorities, which change a few times.
	Priorities Schedule = "priority"
	// SlowLink serves one link only when nothing else can happen.
	SlowLink Schedule = "slow-link"
	// NewestFirst picks the event that has waited least.
	NewestFirst Schedule = "newest"
)

// Schedules lists them all.
func Schedules() []Schedule {
	return []Schedule{Uniform, NewestFirst, RandomTies, SlowLink, Priorities, UnitDelays}
}

func (s Schedule) timed() bool { return s == UnitDelays || s == RandomTies }

// A ticket entitles one event to happen. For a delivery, at is the arc and item
// the message; on a FIFO link the ticket delivers the oldest one instead. For
// an impulse or an alarm, at is the node.
type ticket struct{ at, item int32 }

const (
	impulseItem = -1 - iota
	alarmItem
)

// A bag holds tickets, and hands them out by a schedule.
type bag interface {
	// add takes a ticket. One that is due has already waited, at a closed port.
	add(t ticket, due bool)
	take() (ticket, bool)
	// spare is how many tickets can be taken ahead of their events without
	// distorting the schedule.
	spare() int
}

type dice struct{ rand.PCG }

func (d *dice) roll(n int) int {
	high, _ := bits.Mul64(d.Uint64(), uint64(n))
	return int(high)
}

// Choose makes dice a model.Chooser.
func (d *dice) Choose(options int, weights []int) int {
	if weights == nil {
		return d.roll(options)
	}
	total := 0
	for _, w := range weights {
		total += w
	}
	i := 0
	for point := d.roll(total); point >= weights[i]; i++ {
		point -= weights[i]
	}
	return i
}

func newBag(schedule Schedule, d *dice, arcs int) bag {
	switch schedule {
	case UnitDelays:
		return new(ticks)
	case RandomTies:
		return &ticks{dice: d}
	case NewestFirst:
		return new(pile)
	case Priorities:
		salt := d.Uint64() | 1
		return &classes{dice: d, bags: make([][]ticket, 16), change: 2 * arcs, class: func(t ticket) int {
			return int((uint64(t.at)*3 + uint64(-min(t.item, 0))) * salt >> 60)
		}}
	case SlowLink:
		slow := int32(d.roll(arcs))
		return &classes{dice: d, bags: make([][]ticket, 2), class: func(t ticket) int { return int(bit(t.at == slow && t.item >= 0)) }}
	default:
		return &classes{dice: d, bags: make([][]ticket, 1), class: func(ticket) int { return 0 }}
	}
}

// ticks is fair: it serves all that was due before anything newer.
type ticks struct {
	dice              *dice // nil keeps the order of sending
	now, next, alarms []ticket
	served, ordered   int
}

func (b *ticks) add(t ticket, due bool) {
	switch {
	case due:
		b.now = append(b.now, t)
	case t.item == alarmItem:
		b.alarms = append(b.alarms, t)
	default:
		b.next = append(b.next, t)
	}
}

func (b *ticks) take() (ticket, bool) {
	if b.served == len(b.now) {
		if b.ordered = len(b.alarms); b.ordered > 0 {
			b.next, b.alarms = append(b.alarms, b.next...), nil
		}
		if b.now, b.next, b.served = b.next, b.now[:0], 0; len(b.now) == 0 {
			return ticket{}, false
		}
	}
	if b.dice != nil && b.served >= b.ordered {
		i := b.served + b.dice.roll(len(b.now)-b.served)
		b.now[b.served], b.now[i] = b.now[i], b.now[b.served]
	}
	b.served++
	return b.now[b.served-1], true
}

func (b *ticks) spare() int { return len(b.now) - b.served }

type pile []ticket

func (b *pile) spare() int { return 0 }

func (b *pile) add(t ticket, _ bool) { *b = append(*b, t) }

func (b *pile) take() (t ticket, ok bool) {
	if ok = len(*b) > 0; ok {
		t, *b = (*b)[len(*b)-1], (*b)[:len(*b)-1]
	}
	return t, ok
}

// classes serves a random ticket of the first class that has one.
type classes struct {
	dice   *dice
	bags   [][]ticket
	class  func(ticket) int
	first  int
	change int // unless 0, the first class goes last about once in so many takes
}

func (b *classes) add(t ticket, _ bool) {
	class := b.class(t)
	b.bags[class] = append(b.bags[class], t)
}

func (b *classes) spare() int { return len(b.bags[b.first&(len(b.bags)-1)]) / 16 }

func (b *classes) take() (ticket, bool) {
	for i := range b.bags {
		class := (b.first + i) & (len(b.bags) - 1)
		if bag := b.bags[class]; len(bag) > 0 {
			j := b.dice.roll(len(bag))
			t := bag[j]
			bag[j], b.bags[class] = bag[len(bag)-1], bag[:len(bag)-1]
			if b.change > 0 && b.dice.roll(b.change) == 0 {
				b.first = class + 1
			}
			return t, true
		}
	}
	return ticket{}, false
}
