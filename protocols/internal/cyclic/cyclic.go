// Package cyclic has the sequential oracles and the worst-case rings that the
// elections in rings share.
package cyclic

import (
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// Around lists the ids from node 0, going to its right.
func Around(in *model.Instance) []int {
	ids := make([]int, in.Nodes())
	x, p := 0, in.Labelled(0, model.Right)
	for i := range ids {
		ids[i] = in.IDs[x]
		x, p = in.Peer(x, p)
		p = 1 - p
	}
	return ids
}

// Initiators is [Around] without the entities that did not initiate.
func Initiators(r properties.Run) []int {
	initiated := map[int]bool{}
	for _, x := range r.Initiated() {
		initiated[r.IDs[x]] = true
	}
	return slices.DeleteFunc(Around(r.Instance), func(id int) bool { return !initiated[id] })
}

// A Rule says whether a candidate survives a stage. at(0) is its id, at(1) that
// of the next candidate and at(-1) that of the one before.
type Rule func(stage int, at func(offset int) int) bool

// Play plays a staged election on the cyclic list of candidates, and lists
// those that start each stage. In the last, the lone survivor tours the ring.
func Play(candidates []int, survives Rule) [][]int {
	stages := [][]int{candidates}
	for n := len(candidates); n > 1; n = len(candidates) {
		var survivors []int
		for i, id := range candidates {
			if survives(len(stages), func(offset int) int { return candidates[(i+n+offset%n)%n] }) {
				survivors = append(survivors, id)
			}
		}
		candidates, stages = survivors, append(stages, survivors)
	}
	return stages
}

// LeastWithin spares the candidates with no smaller one within reach places.
func LeastWithin(reach int) Rule {
	return func(_ int, at func(int) int) bool {
		for offset := -reach; offset <= reach; offset++ {
			if at(offset) < at(0) {
				return false
			}
		}
		return true
	}
}

// CountStages counts the stages of [Play], for a rule that sees only neighbours.
func CountStages(candidates []int, survives func(stage, before, own, after int) bool) int {
	return len(Play(candidates, func(stage int, at func(int) int) bool { return survives(stage, at(-1), at(0), at(1)) }))
}

// FibonacciSteps is the largest s with Fib(s+1) <= n, where Fib(1) = Fib(2) = 1.
func FibonacciSteps(n int) int {
	s := 1
	for a, b := 1, 2; b <= n; a, b = b, a+b {
		s++
	}
	return s
}

// SF is the variable sF, the most steps that a Fibonacci election can take.
var SF = properties.OfInstance("sF", "the largest s with Fib(s+1) <= n", func(in *model.Instance) int { return FibonacciSteps(in.Nodes()) })
