package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

// A token is a value, at the place in the ring where it starts a stage. Places
// count from node 0, going to its right.
type token struct{ place, value int }

// A game is an election that was played sequentially, one stage after another.
type game struct {
	stages [][]token // each in ring order
	leader int       // a place
	hops   int       // of all envelopes together; only MinMax+ counts them
}

func (g game) lastValue() int { return g.stages[len(g.stages)-1][0].value }

// An oracle plays an election among the first tokens, on a ring of n.
type oracle func(n int, first []token) game

func (o oracle) play(in *model.Instance, initiated []int) game {
	competes := make(map[int]bool, len(initiated))
	for _, x := range initiated {
		competes[in.IDs[x]] = true
	}
	var first []token
	for place, id := range cyclic.Around(in) {
		if competes[id] {
			first = append(first, token{place, id})
		}
	}
	return o(in.Nodes(), first)
}

// filtering is the oracle that judges each value by its neighbours in the cyclic
// list, until one is left. A survivor either stays, or moves to the next candidate.
func filtering(judge func(stage, before, own, after int) (survives, moves bool)) oracle {
	return func(_ int, tokens []token) game {
		g := game{stages: [][]token{tokens}}
		for k := len(tokens); k > 1; k = len(tokens) {
			var survivors []token
			for i, t := range tokens {
				before, after := tokens[(i+k-1)%k], tokens[(i+1)%k]
				survives, moves := judge(len(g.stages), before.value, t.value, after.value)
				if moves {
					t.place = after.place
				}
				if survives {
					survivors = append(survivors, t)
				}
			}
			tokens, g.stages = survivors, append(g.stages, survivors)
		}
		g.leader = tokens[0].place
		return g
	}
}

// The first two keep the values that Stages and Alternate keep on a two-way ring.
var (
	stagesOracle = filtering(func(_, before, own, after int) (bool, bool) {
		return own < before && own < after, true
	})
	alternateOracle = filtering(func(stage, before, own, after int) (bool, bool) {
		if odd(stage) {
			return own < before, false
		}
		return own < after, true
	})
	minMaxOracle = filtering(func(stage, _, own, after int) (bool, bool) {
		return odd(stage) == (own < after), true
	})
)

// minMaxPlusOracle walks each value towards the next token of its stage, as far
// as it gets. A value wins on reaching a place that it has left, unless another
// value has come there since.
var minMaxPlusOracle oracle = func(n int, tokens []token) (g game) {
	awaited, previous := make([]int, n), make([]int, n) // by place: the value that would win, and that of the stage before
	for limit, next := 2, 3; ; limit, next = next, limit+next {
		g.stages = append(g.stages, tokens)
		minimum, current := odd(len(g.stages)), make([]int, n)
		for _, t := range tokens {
			current[t.place], awaited[t.place] = t.value, t.value
		}
		var survivors []token
		for _, t := range tokens {
			for distance, arrived := 1, false; !arrived; distance++ {
				place := (t.place + distance) % n
				if g.hops++; awaited[place] == t.value {
					g.leader = place
					return g
				}
				awaited[place] = 0
				survives := minimum && t.value < previous[place] || !minimum && distance == limit
				if arrived = survives; current[place] != 0 {
					arrived, survives = true, minimum == (t.value < current[place])
				}
				if survives {
					survivors = append(survivors, token{place, t.value})
				}
			}
		}
		if tokens, previous = survivors, current; len(tokens) == 0 {
			panic("no value survives a stage of MinMax+")
		}
	}
}
