package rings

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// around lists the ids from node 0, going to its right.
func around(in *model.Instance) []int {
	ids := make([]int, in.Nodes())
	x, p := 0, in.Labelled(0, model.Right)
	for i := range ids {
		ids[i] = in.IDs[x]
		x, p = in.Peer(x, p)
		p = 1 - p
	}
	return ids
}

// countStages plays a staged election on the cyclic list of candidates. It
// counts the last stage too, in which the lone survivor tours the ring.
func countStages(candidates []int, survives func(stage, before, own, after int) bool) int {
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

// fibonacciSteps is the largest s with Fib(s+1) <= n, where Fib(1) = Fib(2) = 1.
func fibonacciSteps(n int) int {
	s := 1
	for a, b := 1, 2; b <= n; a, b = b, a+b {
		s++
	}
	return s
}

var sF = properties.OfInstance("sF", "the largest s with Fib(s+1) <= n", func(in *model.Instance) int { return fibonacciSteps(in.Nodes()) })
