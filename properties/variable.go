package properties

import (
	"slices"

	"github.com/everyway-go/everyway/model"
)

// A Variable is a number that bounds can name. Make one with [OfInstance],
// [OfRun], [Sum] or [Highest].
type Variable struct {
	Name, Means string
	Kind        VariableKind
	// Of computes an InstanceVariable, from a run with only its instance, or a
	// RunVariable.
	Of func(Run) int
}

// A VariableKind says where a variable's value comes from.
type VariableKind int

// The kinds of variable.
const (
	InstanceVariable  VariableKind = iota
	RunVariable                    // from the end of the execution
	SumVariable                    // from the entities' records
	HighestVariable                // from the entities' records
	InitiatorVariable              // the number of entities that got an impulse
)

// A Run is a finished execution that the oracle has accepted.
type Run struct {
	*model.Instance
	Entities []model.Observation
}

// Initiated lists the effective initiators: the nodes whose impulse came.
func (r Run) Initiated() (nodes []int) {
	for x, e := range r.Entities {
		if e.Initiated {
			nodes = append(nodes, x)
		}
	}
	return nodes
}

// OfInstance is a variable that the instance fixes.
func OfInstance(name, means string, of func(*model.Instance) int) Variable {
	return Variable{name, means, InstanceVariable, func(r Run) int { return of(r.Instance) }}
}

// OfRun is a variable read from the end of an execution. A search that needs
// one must tell executions apart by their initiators, so it is larger.
func OfRun(name, means string, of func(Run) int) Variable {
	return Variable{name, means, RunVariable, of}
}

// Sum is the sum of what the entities pass to [model.Node.Record] under name.
func Sum(name, means string) Variable { return Variable{Name: name, Means: means, Kind: SumVariable} }

// Highest is the highest value that an entity records under name, or 0.
func Highest(name, means string) Variable {
	return Variable{Name: name, Means: means, Kind: HighestVariable}
}

// Variable looks up one of the claim's own variables, or a standard one: n, m,
// d, k, r, phi, psi, rows, columns, fifo and oriented.
func (c Claim) Variable(name string) (Variable, bool) {
	all := slices.Concat(c.Variables, standardVariables,
		[]Variable{
			c.fromInitiators("r", "the distance from the initiators to the farthest node", func(_ *model.Network, distance []int) int {
				return slices.Max(distance)
			}),
			c.fromInitiators("phi", "1 if a node at distance r has two links or more, else 0", farBranch),
			c.fromInitiators("psi", "1 if a link joins two nodes at distance r, else 0", farLink),
		})
	if i := slices.IndexFunc(all, func(v Variable) bool { return v.Name == name }); i >= 0 {
		return all[i], true
	}
	return Variable{}, false
}

var standardVariables = []Variable{
	OfInstance("n", "the number of nodes", func(in *model.Instance) int { return in.Nodes() }),
	OfInstance("m", "the number of links", func(in *model.Instance) int { return len(in.Links()) }),
	OfInstance("d", "the diameter", func(in *model.Instance) int { return diameter(in.Network) }),
	{Name: "k", Means: "the number of entities whose impulse came", Kind: InitiatorVariable},
	OfInstance("rows", "the rows of a mesh or a torus", func(in *model.Instance) int { return in.Family().Rows }),
	OfInstance("columns", "the columns of a mesh or a torus", func(in *model.Instance) int { return in.Family().Columns }),
	OfInstance("fifo", "whether links keep order", func(in *model.Instance) int { return indicator(in.FIFO) }),
	OfInstance("oriented", "whether the entities of a ring agree on right", func(in *model.Instance) int {
		return indicator(!slices.ContainsFunc(in.Links(), func(l model.Link) bool { return l.From.Label == l.To.Label }))
	}),
}

// fromInitiators is a variable of the distances from the effective initiators.
func (c Claim) fromInitiators(name, means string, of func(*model.Network, []int) int) Variable {
	if c.Start == UniqueInitiator {
		return OfInstance(name, means, func(in *model.Instance) int { return of(in.Network, in.Distances(in.Initiators...)) })
	}
	return OfRun(name, means, func(r Run) int { return of(r.Network, r.Distances(r.Initiated()...)) })
}

func indicator(b bool) int {
	if b {
		return 1
	}
	return 0
}

func farBranch(g *model.Network, distance []int) int {
	r := slices.Max(distance)
	for x, d := range distance {
		if d == r && g.Degree(x) >= 2 {
			return 1
		}
	}
	return 0
}

func farLink(g *model.Network, distance []int) int {
	r := slices.Max(distance)
	return indicator(slices.ContainsFunc(g.Links(), func(l model.Link) bool { return distance[l.From.Node] == r && distance[l.To.Node] == r }))
}

// diameter runs a search from each node that could still be the end of a
// longer path than those found.
func diameter(g *model.Network) int {
	switch Topology(g.Family().Name) {
	case Ring, Complete, Torus, Hypercube, Chordal, Mesh:
		return g.Eccentricity(0) // all nodes are alike, or node 0 is a corner
	}
	distance := g.Distances(0)
	longest := g.Eccentricity(slices.Index(distance, slices.Max(distance)))
	if len(g.Links()) == g.Nodes()-1 {
		return longest
	}
	atMost := slices.Repeat([]int{g.Nodes()}, g.Nodes())
	for x := range atMost {
		if atMost[x] > longest {
			distance = g.Distances(x)
			eccentricity := slices.Max(distance)
			longest = max(longest, eccentricity)
			for y, d := range distance {
				atMost[y] = min(atMost[y], d+eccentricity)
			}
		}
	}
	return longest
}
