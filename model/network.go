package model

import (
	"errors"
	"fmt"
	"slices"
)

// A Label is what a port is called under a sense of direction: one of the
// constants, a hypercube's dimension (from 1), or the distance along the ring
// of a chordal labelling. Zero is no label.
type Label int

// The labels of rings, meshes and tori.
const (
	Left Label = -1 - iota
	Right
	North
	East
	South
	West
)

// An End is where a link meets a node.
type End struct {
	Node  int
	Port  Port
	Label Label
}

// A Link joins two ends. Several links may join the same nodes. A link whose
// two ends are equal carries an entity's messages to itself.
type Link struct {
	From, To End
	Weight   int
	OneWay   bool // carries messages from From to To only
}

// A Family names the regular shape that a network was built as, if any.
type Family struct {
	Name          string // such as "ring" or "mesh"
	Rows, Columns int    // of a mesh or a torus
}

// A Network is an immutable connected graph with numbered ports. Its nodes are
// 0 to Nodes()-1, and its arcs, one for each port of each node, are 0 to Arcs()-1.
type Network struct {
	family Family
	links  []Link
	first  []int32 // node to its first arc
	arcs   []arc
}

type arc struct {
	node, peer, link int32
	in, out          bool
	label            Label
}

// NewNetwork builds a network of n nodes, and keeps links. The ports of each
// node must be 0, 1, 2 and so on, and the links must connect all nodes.
func NewNetwork(n int, links []Link, family Family) (*Network, error) {
	if n < 1 {
		return nil, errors.New("a network needs at least one node")
	}
	if n > len(links)+1 && len(links) > 0 {
		return nil, cutOff(n, links)
	}
	g := &Network{family: family, links: links, first: make([]int32, n+1)}
	for _, l := range links {
		if min(l.From.Node, l.To.Node) < 0 || max(l.From.Node, l.To.Node) >= n {
			return nil, fmt.Errorf("link %d-%d names a node outside 0..%d", l.From.Node, l.To.Node, n-1)
		}
		if g.first[l.From.Node+1]++; l.To != l.From {
			g.first[l.To.Node+1]++
		}
	}
	for x := range n {
		g.first[x+1] += g.first[x]
	}
	g.arcs = make([]arc, g.first[n])
	for i, l := range links {
		err := g.attach(i, l.From, l.To, !l.OneWay || l.To == l.From, true)
		if err == nil && l.To != l.From {
			err = g.attach(i, l.To, l.From, true, !l.OneWay)
		}
		if err != nil {
			return nil, err
		}
	}
	if x := slices.Index(g.Distances(0), -1); x >= 0 {
		return nil, disconnected(x)
	}
	return g, nil
}

func disconnected(node int) error {
	return fmt.Errorf("the network is disconnected: node %d is cut off from node 0", node)
}

// cutOff names a node that too few links cannot reach, without space for all n.
func cutOff(n int, links []Link) error {
	neighbours := map[int][]int{}
	for _, l := range links {
		neighbours[l.From.Node] = append(neighbours[l.From.Node], l.To.Node)
		neighbours[l.To.Node] = append(neighbours[l.To.Node], l.From.Node)
	}
	reached := map[int]bool{}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		if x := queue[0]; !reached[x] {
			reached[x], queue = true, append(queue, neighbours[x]...)
		}
	}
	x := 1
	for x < n-1 && reached[x] {
		x++
	}
	return disconnected(x)
}

func (g *Network) attach(link int, here, there End, in, out bool) error {
	if here.Port < 0 || int(here.Port) >= g.Degree(here.Node) {
		return fmt.Errorf("node %d has %d links, so it has no port %d", here.Node, g.Degree(here.Node), here.Port)
	}
	a := &g.arcs[g.Arc(here.Node, here.Port)]
	if a.in || a.out {
		return fmt.Errorf("node %d has two links on port %d", here.Node, here.Port)
	}
	*a = arc{int32(here.Node), int32(g.Arc(there.Node, there.Port)), int32(link), in, out, here.Label}
	return nil
}

// Nodes is n.
func (g *Network) Nodes() int { return len(g.first) - 1 }

// Links lists the m links. The caller must not change the list.
func (g *Network) Links() []Link { return g.links }

// Family is the shape that the network was built as.
func (g *Network) Family() Family { return g.family }

// Degree is the number of ports of a node.
func (g *Network) Degree(node int) int { return int(g.first[node+1] - g.first[node]) }

// Arcs is the number of ports of all nodes together.
func (g *Network) Arcs() int { return len(g.arcs) }

// Arc numbers a port of a node.
func (g *Network) Arc(node int, p Port) int { return int(g.first[node]) + int(p) }

// At is the inverse of Arc.
func (g *Network) At(arc int) (node int, p Port) {
	node = int(g.arcs[arc].node)
	return node, Port(arc - int(g.first[node]))
}

// Opposite is the arc at the other end of an arc's link.
func (g *Network) Opposite(arc int) int { return int(g.arcs[arc].peer) }

// Peer is the node and port at the other end of a port's link.
func (g *Network) Peer(node int, p Port) (int, Port) { return g.At(g.Opposite(g.Arc(node, p))) }

// Neighbour is the node at the other end of a port's link.
func (g *Network) Neighbour(node int, p Port) int {
	return int(g.arcs[g.Opposite(g.Arc(node, p))].node)
}

// Link is the link on a port.
func (g *Network) Link(node int, p Port) Link { return g.links[g.arcs[g.Arc(node, p)].link] }

// Label is the label of a port.
func (g *Network) Label(node int, p Port) Label { return g.arcs[g.Arc(node, p)].label }

// Labelled is the port of a node that has the label, or NoPort.
func (g *Network) Labelled(node int, label Label) Port {
	for p, a := range g.ports(node) {
		if a.label == label {
			return Port(p)
		}
	}
	return NoPort
}

// Receives reports whether messages can arrive on a port.
func (g *Network) Receives(node int, p Port) bool { return g.arcs[g.Arc(node, p)].in }

func (g *Network) ports(node int) []arc { return g.arcs[g.first[node]:g.first[node+1]] }

// Distances gives each node's distance in hops from the nearest source,
// whatever the direction of the links.
func (g *Network) Distances(sources ...int) []int {
	distance := slices.Repeat([]int{-1}, g.Nodes())
	queue := append(make([]int, 0, g.Nodes()), sources...)
	for _, x := range sources {
		distance[x] = 0
	}
	for i := 0; i < len(queue); i++ {
		for _, a := range g.ports(queue[i]) {
			if y := int(g.arcs[a.peer].node); distance[y] < 0 {
				distance[y], queue = distance[queue[i]]+1, append(queue, y)
			}
		}
	}
	return distance
}

// Eccentricity is the distance from the nearest source to the farthest node.
func (g *Network) Eccentricity(sources ...int) int { return slices.Max(g.Distances(sources...)) }
