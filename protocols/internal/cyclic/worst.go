package cyclic

import "slices"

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
func Halving(n int) []int {
	if n == 1 {
		return []int{1}
	}
	ids, next := make([]int, 0, n), n/2+1
	for _, id := range Halving(n / 2) {
		ids, next = append(ids, id, next), next+1
	}
	return append(ids, Ascending(n)[next-1:]...)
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
