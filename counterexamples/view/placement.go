package view

import (
	"math"

	"github.com/everyway-go/everyway/model"
)

// place gives each node a position, at no particular scale: meshes and tori on
// a grid, rings and small or dense networks on a circle, others by distance.
func place(g *model.Network) []point {
	n, m := g.Nodes(), len(g.Links())
	if isGrid(g) {
		places, columns := make([]point, n), g.Family().Columns
		for x := range places {
			places[x] = point{float64(x % columns), float64(x / columns)}
		}
		return places
	}
	places := circle(g)
	if n > 6 && m < n*n/4 && !isRing(g) {
		relax(g, places)
	}
	return places
}

func isGrid(g *model.Network) bool {
	f := g.Family()
	return f.Rows > 0 && f.Columns > 0 && g.Nodes()%f.Rows == 0 && g.Nodes()/f.Rows == f.Columns
}

func isRing(g *model.Network) bool {
	for x := range g.Nodes() {
		if g.Degree(x) != 2 {
			return false
		}
	}
	return true
}

// circle goes clockwise in depth-first order, in which the links of a ring or a
// tree do not cross.
func circle(g *model.Network) []point {
	places, visited, count := make([]point, g.Nodes()), make([]bool, g.Nodes()), 0
	n := float64(g.Nodes())
	var visit func(x int)
	visit = func(x int) {
		sin, cos := math.Sincos(2 * math.Pi * float64(count) / n)
		places[x], visited[x] = point{sin, -cos}.times(n/6), true
		if n == 2 {
			places[x] = point{float64(count), 0}
		}
		count++
		if right := g.Labelled(x, model.Right); right != model.NoPort && !visited[g.Neighbour(x, right)] {
			visit(g.Neighbour(x, right))
		}
		for p := range model.Port(g.Degree(x)) {
			if y := g.Neighbour(x, p); !visited[y] {
				visit(y)
			}
		}
	}
	visit(0)
	return places
}

// relax moves nodes until their distances on paper are near those in hops, by
// stress majorization.
func relax(g *model.Network, places []point) {
	hops := make([][]int, len(places))
	for x := range hops {
		hops[x] = g.Distances(x)
	}
	for range 150 {
		for x := range places {
			sum, total := point{}, 0.0
			for y, other := range places {
				if d := float64(hops[x][y]); y != x {
					wanted := other.plus(places[x].minus(other).unit().times(d))
					sum, total = sum.plus(wanted.times(1/(d*d))), total+1/(d*d)
				}
			}
			places[x] = sum.times(1 / total)
		}
	}
}

// fit scales places so that the longer side of their box is side, leaves a
// margin around them, and gives the size of the whole.
func fit(places []point, side, margin float64) (size point) {
	low, high := places[0], places[0]
	for _, p := range places {
		low, high = point{min(low.X, p.X), min(low.Y, p.Y)}, point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	box, corner := high.minus(low), point{margin, margin}
	scale := side / max(box.X, box.Y, 1e-9)
	for x, p := range places {
		places[x] = p.minus(low).times(scale).plus(corner)
	}
	return box.times(scale).plus(corner.times(2))
}
