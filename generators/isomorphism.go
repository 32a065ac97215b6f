package generators

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"

	"github.com/everyway-go/everyway/model"
)

// The largest sizes that Connected and Trees enumerate.
const (
	maxConnected = 8
	maxTree      = 14
)

// Connected lists the connected simple graphs of n <= 8 nodes, one of each
// isomorphism class, sparsest first.
func Connected(n int) []*model.Network { return classes(n, func(uint16) bool { return true }) }

// Trees lists the trees of n <= 14 nodes, one of each isomorphism class.
func Trees(n int) []*model.Network {
	return classes(n, func(neighbours uint16) bool { return bits.OnesCount16(neighbours) == 1 })
}

// adjacency has each node's neighbours as a bit set.
type adjacency [maxTree]uint16

// classes grows graphs a node at a time. Every connected graph has a node whose
// removal leaves it connected, and in a tree that node is a leaf.
func classes(n int, admits func(neighbours uint16) bool) []*model.Network {
	level := map[adjacency]bool{{}: true}
	for x := 1; x < n; x++ {
		next := map[adjacency]bool{}
		for g := range level {
			for g[x] = 1; g[x] < 1<<x; g[x]++ {
				if admits(g[x]) {
					for y := range x {
						g[y] = g[y]&^(1<<x) | g[x]>>y&1<<x
					}
					next[g.canonical(x+1, colouring{})] = true
				}
			}
		}
		level = next
	}
	var networks []*model.Network
	for _, g := range slices.SortedFunc(maps.Keys(level), func(a, b adjacency) int { return slices.Compare(a[:], b[:]) }) {
		var links []model.Link
		for x := range n {
			for y := x + 1; y < n; y++ {
				if g[x]>>y&1 != 0 {
					links = append(links, link(x, y))
				}
			}
		}
		networks = append(networks, must(Build(n, links, model.Family{})))
	}
	slices.SortStableFunc(networks, func(a, b *model.Network) int { return cmp.Compare(len(a.Links()), len(b.Links())) })
	return networks
}

// A colouring gives each node the number of nodes in earlier classes.
type colouring [maxTree]uint8

// refine splits classes by the classes of their neighbours until none splits.
func (g *adjacency) refine(n int, colour colouring) colouring {
	for {
		var signature [maxTree]uint64
		for x := range n {
			signature[x] = uint64(colour[x]) << 60
			for set := g[x]; set != 0; set &= set - 1 {
				signature[x] += 1 << (4 * colour[bits.TrailingZeros16(set)])
			}
		}
		var next colouring
		for x := range n {
			for y := range n {
				if signature[y] < signature[x] {
					next[x]++
				}
			}
		}
		if next == colour {
			return colour
		}
		colour = next
	}
}

// canonical is the least renumbering of g that singling out one node after
// another can reach. Isomorphic graphs have the same one.
func (g *adjacency) canonical(n int, colour colouring) (least adjacency) {
	colour = g.refine(n, colour)
	var size [maxTree]int
	for x := range n {
		size[colour[x]]++
	}
	class := slices.IndexFunc(size[:], func(s int) bool { return s > 1 })
	if class < 0 {
		for x := range n {
			for set := g[x]; set != 0; set &= set - 1 {
				least[colour[x]] |= 1 << colour[bits.TrailingZeros16(set)]
			}
		}
		return least
	}
	var tried []int
	for x := range n {
		twin := func(y int) bool { return g[x]&^(1<<y) == g[y]&^(1<<x) }
		if int(colour[x]) != class || slices.ContainsFunc(tried, twin) {
			continue
		}
		split := colour
		for y := range n {
			if y != x && colour[y] == colour[x] {
				split[y]++
			}
		}
		if form := g.canonical(n, split); tried == nil || slices.Compare(form[:], least[:]) < 0 {
			least = form
		}
		tried = append(tried, x)
	}
	return least
}

// fingerprint is equal for two instances exactly when renumbering the nodes of
// one gives the other, ports and all. A walk in port order from a given node
// numbers the nodes in only one way, so it is the least such walk.
func fingerprint(in *model.Instance, labels bool) string {
	var least, walk []byte
	put := func(values ...int) {
		for _, v := range values {
			walk = binary.AppendVarint(walk, int64(v))
		}
	}
	number, queue := make([]int, in.Nodes()), make([]int, 0, in.Nodes())
	for start := range number {
		if in.IDs != nil && in.IDs[start] != slices.Min(in.IDs) || !in.Initiates(start) && in.IDs == nil {
			continue
		}
		clear(number)
		walk, queue, number[start] = walk[:0], append(queue[:0], start), 1
		for i := 0; i < len(queue); i++ {
			x := queue[i]
			put(in.Degree(x), bit(in.Initiates(x)))
			if in.IDs != nil {
				put(in.IDs[x])
			}
			if in.Inputs != nil {
				put(len(in.Inputs[x]))
				put(in.Inputs[x]...)
			}
			for p := range model.Port(in.Degree(x)) {
				y, back := in.Peer(x, p)
				if number[y] == 0 {
					queue = append(queue, y)
					number[y] = len(queue)
				}
				put(number[y], int(back), in.Link(x, p).Weight, bit(in.Receives(x, p)), bit(labels)*int(in.Label(x, p)))
			}
		}
		if least == nil || string(walk) < string(least) {
			least = append(least[:0], walk...)
		}
	}
	return string(least)
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
