package cyclic

import (
	"math/bits"
	"slices"
)

// Ascending is the ring 1, 2, ..., n.
func Ascending(n int) []int {
	ids := make([]int, n)
	for x := range ids {
		ids[x] = x + 1
	}
	return ids
}

// Mirrored is a family of rings with the order of the ids turned upside down.
func Mirrored(family func(n int) []int) func(n int) []int {
	return func(n int) []int {
		ids := family(n)
		for x := range ids {
			ids[x] = n + 1 - ids[x]
		}
		return ids
	}
}

// Halving loses only half of its candidates in each stage, when the local
// minima survive.
func Halving(n int) []int { return dividing(n, 2) }

// Thirding keeps a third of its candidates in each stage, when those survive
// that are the least within two places.
func Thirding(n int) []int { return dividing(n, 3) }

// dividing puts b-1 larger ids after each id of the ring that is b times smaller.
func dividing(n, b int) (ids []int) {
	if n < 2*b {
		return Ascending(n)
	}
	unused := Ascending(n)[n/b:]
	for _, id := range dividing(n/b, b) {
		ids, unused = append(append(ids, id), unused[:b-1]...), unused[b-1:]
	}
	return append(ids, unused...)
}

// BitReversal gives node x the id 1 + (x with its bits reversed). n is a power of 2.
func BitReversal(n int) []int {
	ids := make([]int, n)
	for x := range ids {
		ids[x] = 1 + int(bits.Reverse(uint(x))>>bits.LeadingZeros(uint(n-1)))
	}
	return ids
}

// Fibonacci takes Alternate as many steps as n allows. It is built from the
// last step back, adding a loser after each candidate that the step must spare.
func Fibonacci(n int) []int {
	ids := []int{1}
	for step := FibonacciSteps(n) - 1; step >= 1; step-- {
		var grown []int
		next := len(ids) + 1
		for i, id := range ids {
			grown = append(grown, id)
			if after := ids[(i+1)%len(ids)]; len(ids) == 1 || (step%2 == 1) == (id < after) {
				grown, next = append(grown, next), next+1
			}
		}
		ids = grown
	}
	return slices.Insert(ids, slices.Index(ids, len(ids))+1, Ascending(n)[len(ids):]...)
}
