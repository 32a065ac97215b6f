package generators

import (
	"iter"
	"math/rand/v2"

	"github.com/everyway-go/everyway/properties"
)

// Seeded is a random source. The same seed and stream give the same answers on
// every machine.
func Seeded(seed, stream uint64) properties.Source {
	return seeded{rand.New(rand.NewPCG(seed, stream))}
}

type seeded struct{ *rand.Rand }

func (s seeded) Choose(n int) int     { return s.IntN(n) }
func (s seeded) Vary(_, many int) int { return s.IntN(many) }

// Each yields what generate returns for every sequence of answers.
func Each[T any](generate func(properties.Source) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for o, more := new(odometer), true; more; {
			more = yield(generate(o)) && o.advance()
		}
	}
}

type odometer struct {
	digits []digit
	next   int
}

type digit struct{ value, base int }

func (o *odometer) Choose(n int) int {
	if o.next == len(o.digits) {
		o.digits = append(o.digits, digit{0, n})
	}
	o.next++
	return o.digits[o.next-1].value
}

func (o *odometer) Vary(few, many int) int { return o.Choose(min(few, many)) }

func (o *odometer) advance() bool {
	for o.next = 0; len(o.digits) > 0; o.digits = o.digits[:len(o.digits)-1] {
		if last := &o.digits[len(o.digits)-1]; last.value+1 < last.base {
			last.value++
			return true
		}
	}
	return false
}

// shuffle permutes items. An enumeration takes every order if all is set, and
// otherwise leaves them as they are.
func shuffle[T any](src properties.Source, items []T, all bool) {
	for i := range len(items) - 1 {
		few := 1
		if all {
			few = len(items)
		}
		j := i + src.Vary(few, len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
}

// sequence is from, from+1 and so on: n numbers.
func sequence(from, n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = from + i
	}
	return numbers
}
