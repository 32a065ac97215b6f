package generators

import (
	"cmp"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// Build makes a network of links whose ports are not numbered yet. The ports of
// each node ascend with the neighbour's index. It keeps links.
func Build(n int, links []model.Link, family model.Family) (*model.Network, error) {
	if n > len(links)+1 || slices.ContainsFunc(links, func(l model.Link) bool {
		return uint(l.From.Node) >= uint(n) || uint(l.To.Node) >= uint(n)
	}) {
		return model.NewNetwork(n, links, family)
	}
	order := func(a, b model.Link) int {
		return cmp.Or(cmp.Compare(min(a.From.Node, a.To.Node), min(b.From.Node, b.To.Node)),
			cmp.Compare(max(a.From.Node, a.To.Node), max(b.From.Node, b.To.Node)))
	}
	if !slices.IsSortedFunc(links, order) {
		slices.SortStableFunc(links, order)
	}
	next := make([]model.Port, n)
	for i := range links {
		from, to := &links[i].From, &links[i].To
		from.Port, to.Port = next[from.Node], next[to.Node]
		next[from.Node], next[to.Node] = from.Port+1, to.Port+1
	}
	return model.NewNetwork(n, links, family)
}

// must is for networks that are valid by construction.
func must(g *model.Network, err error) *model.Network {
	if err != nil {
		panic(err)
	}
	return g
}

func link(x, y int) model.Link { return labelled(x, 0, y, 0) }

func labelled(x int, atX model.Label, y int, atY model.Label) model.Link {
	return model.Link{From: model.End{Node: x, Label: atX}, To: model.End{Node: y, Label: atY}, Weight: 1}
}

func family(t properties.Topology) model.Family { return model.Family{Name: string(t)} }

// Ring is an oriented ring of n >= 2 nodes, in which right is the next index.
func Ring(n int) *model.Network {
	links := make([]model.Link, n)
	for x := range n {
		links[(x+1)%n] = labelled(x, model.Right, (x+1)%n, model.Left)
	}
	links[0], links[1] = links[1], links[0]
	return must(Build(n, links, family(properties.Ring)))
}

// Path is 0-1-2 and so on.
func Path(n int) *model.Network {
	return must(Build(n, tree(n, func(x int) int { return x - 1 }), model.Family{}))
}

// Star has node 0 at its centre.
func Star(n int) *model.Network {
	return must(Build(n, tree(n, func(int) int { return 0 }), model.Family{}))
}

func tree(n int, parent func(x int) int) []model.Link {
	links := make([]model.Link, 0, n)
	for x := 1; x < n; x++ {
		links = append(links, link(parent(x), x))
	}
	return links
}

// Complete is the complete graph. The label of a port is the distance to its
// neighbour along the ring of the indices.
func Complete(n int) *model.Network {
	links := make([]model.Link, 0, n*(n-1)/2)
	for x := range n {
		for y := x + 1; y < n; y++ {
			links = append(links, chord(n, x, y))
		}
	}
	return must(Build(n, links, family(properties.Complete)))
}

// Hypercube has 2^dimensions nodes, and labels each link with its dimension.
func Hypercube(dimensions int) *model.Network {
	links := make([]model.Link, 0, dimensions<<dimensions/2)
	for x := range 1 << dimensions {
		for d := range dimensions {
			if y := x ^ 1<<d; x < y {
				links = append(links, labelled(x, model.Label(d+1), y, model.Label(d+1)))
			}
		}
	}
	return must(Build(1<<dimensions, links, family(properties.Hypercube)))
}

// Mesh numbers its nodes row by row from the north-west, and has compass labels.
func Mesh(rows, columns int) *model.Network { return grid(properties.Mesh, rows, columns) }

// Torus is a mesh that wraps around. It needs two rows and two columns or more.
func Torus(rows, columns int) *model.Network { return grid(properties.Torus, rows, columns) }

func grid(shape properties.Topology, rows, columns int) *model.Network {
	n, wraps := rows*columns, shape == properties.Torus
	links := make([]model.Link, 0, 2*n)
	for x := range n {
		if column := x % columns; wraps || column+1 < columns {
			links = append(links, labelled(x, model.East, x-column+(column+1)%columns, model.West))
		}
		if wraps || x+columns < n {
			links = append(links, labelled(x, model.South, (x+columns)%n, model.North))
		}
	}
	return must(Build(n, links, model.Family{Name: string(shape), Rows: rows, Columns: columns}))
}

// Tree draws a tree of n nodes, anything from a path to a bush.
func Tree(src properties.Source, n int) *model.Network { return Random(src, n, n-1) }

// Random draws a connected simple graph of n nodes and m links, where
// n-1 <= m <= n(n-1)/2.
func Random(src properties.Source, n, m int) *model.Network {
	reach := 1 + src.Choose(n)
	links := tree(n, func(x int) int { return x - 1 - src.Choose(min(x, reach)) })
	taken := make(map[[2]int]bool)
	if m >= n {
		for _, l := range links {
			taken[[2]int{l.From.Node, l.To.Node}] = true
		}
	}
	// draw takes a free pair, probing onwards so that no answer is rejected.
	draw := func() model.Link {
		x, y := src.Choose(n), src.Choose(n)
		for x == y || taken[[2]int{min(x, y), max(x, y)}] {
			if y = (y + 1) % n; y == 0 {
				x = (x + 1) % n
			}
		}
		taken[[2]int{min(x, y), max(x, y)}] = true
		return link(min(x, y), max(x, y))
	}
	if missing := n*(n-1)/2 - m; missing < m-len(links) {
		for range missing {
			draw()
		}
		for y := range n {
			for x := range y {
				if !taken[[2]int{x, y}] {
					links = append(links, link(x, y))
				}
			}
		}
	}
	for len(links) < m {
		links = append(links, draw())
	}
	return must(Build(n, links, model.Family{}))
}
