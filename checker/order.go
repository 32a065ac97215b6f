package checker

import (
	"cmp"
	"math"
	"slices"

	"github.com/everyway-go/everyway/model"
)

// narrowOrder lines the entities up, top of the diagram first, so that few
// links cross any cut. It also returns the most links that cross one.
func narrowOrder(in *model.Instance) (best []int, width int) {
	distance := in.Distances(in.Initiators[0])
	far := slices.Index(distance, slices.Max(distance))
	byIndex := make([]int, in.Nodes())
	for x := range byIndex {
		byIndex[x] = x
	}
	candidates := [][]int{breadthFirst(in.Network, in.Initiators[0]), breadthFirst(in.Network, far), byIndex, depthFirst(in.Network, far)}
	if len(in.Links()) > in.Nodes() && in.Nodes() <= 256 {
		candidates = append(candidates, greedy(in.Network, in.Initiators[0]), greedy(in.Network, far))
	}
	least := math.Inf(1)
	for _, order := range candidates {
		if cost, cut := cutCost(in.Network, order); cost < least {
			best, width, least = order, cut, cost
		}
	}
	// Saturation works upwards, so it does best with the initiator at the bottom.
	if slices.Index(best, in.Initiators[0]) < len(best)/2 {
		slices.Reverse(best)
	}
	return best, width
}

// cutCost guesses the size of a diagram: exponential in each cut, and larger
// the longer the links are.
func cutCost(g *model.Network, order []int) (cost float64, width int) {
	position := make([]int, len(order))
	for i, x := range order {
		position[x] = i
	}
	cut, longest := 0, 0
	for i, x := range order {
		for p := range model.Port(g.Degree(x)) {
			cut += cmp.Compare(position[g.Neighbour(x, p)], i)
			longest = max(longest, position[g.Neighbour(x, p)]-i)
		}
		cost, width = cost+math.Pow(4, float64(min(cut, 200))), max(width, cut)
	}
	return cost * (1 + float64(longest)/float64(len(order))), width
}

func breadthFirst(g *model.Network, start int) []int {
	order, seen := append(make([]int, 0, g.Nodes()), start), make([]bool, g.Nodes())
	seen[start] = true
	for i := 0; i < len(order); i++ {
		for p := range model.Port(g.Degree(order[i])) {
			if y := g.Neighbour(order[i], p); !seen[y] {
				seen[y], order = true, append(order, y)
			}
		}
	}
	return order
}

// depthFirst walks a breadth-first tree, small subtrees first, which suits trees.
func depthFirst(g *model.Network, start int) (order []int) {
	size, children, distance := make([]int, g.Nodes()), make([][]int, g.Nodes()), g.Distances(start)
	for _, x := range slices.Backward(breadthFirst(g, start)[1:]) {
		p := model.Port(0)
		for distance[g.Neighbour(x, p)] >= distance[x] {
			p++
		}
		parent := g.Neighbour(x, p)
		size[parent], children[parent] = size[parent]+size[x]+1, append(children[parent], x)
	}
	for stack := []int{start}; len(stack) > 0; {
		x := stack[len(stack)-1]
		slices.SortStableFunc(children[x], func(a, b int) int { return size[b] - size[a] })
		order, stack = append(order, x), append(stack[:len(stack)-1], children[x]...)
	}
	return order
}

// greedy keeps adding the neighbour that widens the cut least, and of those the
// one that has waited longest.
func greedy(g *model.Network, start int) (order []int) {
	inside := make([]int, g.Nodes()) // how many of a node's links lead to placed nodes
	for frontier := []int{start}; len(frontier) > 0; {
		x := slices.MinFunc(frontier, func(a, b int) int { return g.Degree(a) - 2*inside[a] - g.Degree(b) + 2*inside[b] })
		order, frontier, inside[x] = append(order, x), slices.DeleteFunc(frontier, func(y int) bool { return y == x }), inside[x]+1
		for p := range model.Port(g.Degree(x)) {
			y := g.Neighbour(x, p)
			if inside[y]++; inside[y] == 1 {
				frontier = append(frontier, y)
			}
		}
	}
	return order
}
