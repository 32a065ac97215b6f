package model

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"strings"
)

// Knowledge is a set of things that entities may know beyond their ports.
type Knowledge uint

// Each constant grants the methods of [Node] that name it.
const (
	OwnID Knowledge = 1 << iota
	Size
	Labels
	Weights
	NeighbourIDs
	Map
	Dimensions
)

var knowledgeNames = []string{"OwnID", "Size", "Labels", "Weights", "NeighbourIDs", "Map", "Dimensions"}

func (k Knowledge) String() string {
	var names []string
	for i, name := range knowledgeNames {
		if k>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

func (x *Node) need(k Knowledge, what string) {
	if x.system.Knows&k != 0 {
		return
	}
	restriction := "Knows: model." + k.String()
	switch k {
	case OwnID:
		restriction = "IDs"
	case Labels:
		restriction = "Oriented"
	}
	x.fail("asks for %s, which needs the restriction %s", what, restriction)
}

// ID is the entity's id. It needs OwnID.
func (x *Node) ID() int {
	x.need(OwnID, "its id")
	return x.system.IDs[x.at]
}

// N is the number of entities. It needs Size.
func (x *Node) N() int {
	x.need(Size, "n")
	return x.system.Nodes()
}

// Dimensions gives the size of a mesh or a torus. It needs Dimensions.
func (x *Node) Dimensions() (rows, columns int) {
	x.need(Dimensions, "the dimensions")
	return x.system.family.Rows, x.system.family.Columns
}

// Label is the label of a port. It needs Labels.
func (x *Node) Label(p Port) Label {
	x.need(Labels, "a port's label")
	x.check("asks for the label of", p)
	return x.ports[p].label
}

// Toward is the port that has a label, or NoPort. It needs Labels.
func (x *Node) Toward(label Label) Port {
	x.need(Labels, "a direction")
	return x.system.Labelled(x.at, label)
}

// Left is Toward(Left).
func (x *Node) Left() Port { return x.Toward(Left) }

// Right is Toward(Right). Every entity of a ring has a left and a right; only
// in an oriented ring do they all agree.
func (x *Node) Right() Port { return x.Toward(Right) }

// Weight is the weight of a port's link. It needs Weights.
func (x *Node) Weight(p Port) int {
	x.need(Weights, "a link's weight")
	x.check("asks for the weight of", p)
	return x.system.Link(x.at, p).Weight
}

// NeighbourID is the id at the other end of a port's link. It needs NeighbourIDs.
func (x *Node) NeighbourID(p Port) int {
	x.need(NeighbourIDs, "a neighbour's id")
	x.check("asks for the neighbour on", p)
	return x.system.IDs[x.system.Neighbour(x.at, p)]
}

// A MapLink is a link between two ids. From is the smaller unless it is one-way.
type MapLink struct{ From, To, Weight int }

// Map lists the links of the network, sorted. It needs Map.
func (x *Node) Map() []MapLink {
	x.need(Map, "a map of the network")
	return x.system.mapLinks()
}

func (s *System) mapLinks() []MapLink {
	links := make([]MapLink, len(s.links))
	for i, l := range s.links {
		from, to := s.IDs[l.From.Node], s.IDs[l.To.Node]
		if from > to && !l.OneWay {
			from, to = to, from
		}
		links[i] = MapLink{from, to, l.Weight}
	}
	slices.SortFunc(links, func(a, b MapLink) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Weight, b.Weight))
	})
	return links
}

// Param is the value of a parameter that the claim declares.
func (x *Node) Param(name string) int {
	value, ok := x.system.Params[name]
	if !ok {
		x.fail("asks for the parameter %q, which the claim does not declare", name)
	}
	return value
}

// AppendView appends everything but its state that an action of a node can
// depend on. Under the same rules, nodes with equal views act alike, whichever
// systems they are in. Whatever a method of [Node] reveals must be written here.
func (s *System) AppendView(buf []byte, node int) []byte {
	put := func(values ...int) {
		for _, v := range values {
			buf = binary.AppendVarint(buf, int64(v))
		}
	}
	put(int(s.Knows), s.Impulses, flags(s.MarkInitiators, s.Optional, s.Simultaneous), s.Degree(node), len(s.Params))
	for p, a := range s.ports(node) {
		neighbour := s.Neighbour(node, Port(p))
		put(flags(a.in, a.out, neighbour == node))
		if s.Knows&Labels != 0 {
			put(int(a.label))
		}
		if s.Knows&Weights != 0 {
			put(s.links[a.link].Weight)
		}
		if s.Knows&NeighbourIDs != 0 {
			put(s.IDs[neighbour])
		}
	}
	if len(s.Params) > 0 {
		for _, name := range slices.Sorted(maps.Keys(s.Params)) {
			put(s.Params[name], len(name))
			buf = append(buf, name...)
		}
	}
	if s.Knows&OwnID != 0 {
		put(s.IDs[node])
	}
	if s.Knows&Size != 0 {
		put(s.Nodes())
	}
	if s.Knows&Dimensions != 0 {
		put(s.family.Rows, s.family.Columns)
	}
	if s.Knows&Map != 0 {
		for _, l := range s.mapLinks() {
			put(l.From, l.To, l.Weight)
		}
	}
	return buf
}

func flags(bits ...bool) (packed int) {
	for i, bit := range bits {
		if bit {
			packed |= 1 << i
		}
	}
	return packed
}
