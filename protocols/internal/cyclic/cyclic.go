// Package cyclic has the sequential oracles and the worst-case rings that the
// elections in rings share.
package cyclic

import (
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

// CountStages plays a staged election on the cyclic list of candidates. It
// counts the last stage too, in which the lone survivor tours the ring.
func CountStages(candidates []int, survives func(stage, before, own, after int) bool) int {
	stage := 1
	for ; len(candidates) > 1; stage++ {
		var survivors []int
		for i, id := range candidates {
			if n := len(candidates); survives(stage, candidates[(i+n-1)%n], id, candidates[(i+1)%n]) {
				survivors = append(survivors, id)
			}
		}
		candidates = survivors
	}
	return stage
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
