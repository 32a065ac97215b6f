package properties

import (
	"fmt"
	"slices"
	"strings"

	"github.com/everyway-go/everyway/model"
)

// A Topology is a family of networks.
type Topology string

// The topologies. The zero value is every connected graph.
const (
	AnyGraph  Topology = ""
	Tree      Topology = "tree"
	Ring      Topology = "ring" // a ring of 2 has two parallel links
	Complete  Topology = "complete"
	Mesh      Topology = "mesh"
	Torus     Topology = "torus"
	Hypercube Topology = "hypercube"
	// Chordal is a ring in which each node also has links to those at certain
	// distances (§3.7.1). Oriented or not, the label of a port is the distance to
	// its neighbour along the ring, which runs through the nodes in order.
	Chordal Topology = "chordal"
)

// A Direction says which way the links of a ring carry messages.
type Direction int

// The directions.
const (
	TwoWay    Direction = iota
	OneWay              // to the right only
	EitherWay           // the protocol works on both kinds of ring
)

// A Start says who initiates.
type Start int

// The ways to start.
const (
	AnyInitiators Start = iota // any non-empty set, at any times
	UniqueInitiator
	AllInitiators
)

// Weights says what the weights of the links are like.
type Weights int

// The kinds of weights.
const (
	NoWeights Weights = iota
	PositiveWeights
	DistinctWeights
)

// Restrictions are what a protocol may assume (§1.3). They select the
// generators, and an instance that breaks them is refused. The zero value is
// the book's R: a connected anonymous network of at least two nodes, with
// reliable two-way links that may reorder messages, and any initiators.
type Restrictions struct {
	Topology  Topology
	Direction Direction
	// Oriented gives the ports the topology's consistent labels: left and right,
	// the compass, dimensions, or distances along a ring in a complete graph.
	Oriented bool
	FIFO     bool
	// IDs gives each entity a distinct positive id.
	IDs   bool
	Start Start
	// Simultaneous lets no message reach an initiator before its impulse.
	Simultaneous bool
	Weights      Weights
	// Knows is further knowledge, such as model.Size.
	Knows model.Knowledge
	// Also, if not nil, narrows the networks further.
	Also *Narrowing
}

// A Narrowing is a restriction on networks that the other fields cannot state.
type Narrowing struct {
	Says   string // such as "at least 3 nodes"
	Admits func(*model.Network) bool
}

// MinNodes admits only networks of n nodes or more.
func MinNodes(n int) *Narrowing {
	return &Narrowing{fmt.Sprintf("at least %d nodes", n), func(g *model.Network) bool { return g.Nodes() >= n }}
}

// Knowledge is all that the restrictions let entities know.
func (r Restrictions) Knowledge() model.Knowledge {
	knows := r.Knows
	if r.IDs {
		knows |= model.OwnID
	}
	if r.Oriented || r.Topology == Ring || r.Topology == Chordal {
		knows |= model.Labels
	}
	if r.Weights != NoWeights {
		knows |= model.Weights
	}
	return knows
}

func (r Restrictions) validate() error {
	switch {
	case !slices.Contains([]Topology{AnyGraph, Tree, Ring, Complete, Mesh, Torus, Hypercube, Chordal}, r.Topology):
		return fmt.Errorf("there is no topology %q", r.Topology)
	case r.Direction != TwoWay && r.Topology != Ring:
		return fmt.Errorf("only a ring has a Direction, not a %s", r.Network())
	case r.Oriented && (r.Topology == AnyGraph || r.Topology == Tree):
		return fmt.Errorf("a %s cannot be Oriented", Restrictions{Topology: r.Topology}.Network())
	case !r.IDs && r.Knows&(model.OwnID|model.NeighbourIDs|model.Map) != 0:
		return fmt.Errorf("knowing %s needs the restriction IDs", r.Knows)
	}
	return nil
}

// Network names the admitted networks, in the singular.
func (r Restrictions) Network() string {
	name := string(r.Topology)
	switch r.Topology {
	case AnyGraph:
		name = "connected graph"
	case Complete:
		name = "complete graph"
	case Chordal:
		return "chordal ring"
	}
	switch {
	case r.Direction == OneWay:
		return "one-way " + name
	case r.Oriented:
		return "oriented " + name
	}
	return name
}

func (r Restrictions) String() string {
	parts := []string{r.Network()}
	add := func(applies bool, text string) {
		if applies {
			parts = append(parts, text)
		}
	}
	add(r.Direction == EitherWay, "one-way or two-way")
	if r.Also != nil {
		parts = append(parts, r.Also.Says)
	}
	add(r.FIFO, "FIFO links")
	add(!r.FIFO, "unordered links")
	add(r.IDs, "distinct ids")
	add(r.Start == AnyInitiators, "any initiators")
	add(r.Start == UniqueInitiator, "unique initiator")
	add(r.Start == AllInitiators, "all initiate")
	add(r.Simultaneous, "simultaneous start")
	add(r.Weights == PositiveWeights, "positive weights")
	add(r.Weights == DistinctWeights, "distinct weights")
	add(r.Knows != 0, "knows "+r.Knows.String())
	return strings.Join(parts, ", ")
}
