package properties

import (
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// EdgeElection is the plug-in of §2.6.1. The two ends of the elected link
// output their ports for it, and nobody else has an output.
var EdgeElection = Problem[task.None, model.Port]{
	Name:    "edge-election",
	Summary: "exactly two neighbours are saturated, and each is the other's parent",
	PlugIn:  true,
	Final: func(in *model.Instance, entities []Seen[model.Port]) error {
		ends := decidedNodes(entities)
		if len(ends) != 2 {
			return fmt.Errorf("the saturated nodes are %v, which is not a pair", ends)
		}
		x, y := ends[0], ends[1]
		if p := entities[x].Output; p >= 0 && int(p) < in.Degree(x) {
			if peer, back := in.Peer(x, p); peer == y && back == entities[y].Output {
				return nil
			}
		}
		return fmt.Errorf("nodes %d and %d are saturated, but are not each other's parent", x, y)
	},
	Invariants: []Invariant[model.Port]{
		AtMost("at most two are saturated", 2, func(e Seen[model.Port]) bool { return e.Decided }),
		WriteOnce[model.Port](),
	},
}

func decidedNodes[O any](entities []Seen[O]) (nodes []int) {
	for x, e := range entities {
		if e.Decided {
			nodes = append(nodes, x)
		}
	}
	return nodes
}

// Eccentricities is the problem of §2.6.4.
var Eccentricities = Problem[task.None, int]{
	Name:    "eccentricities",
	Summary: "every entity outputs its distance to the farthest node",
	Final: func(in *model.Instance, entities []Seen[int]) error {
		return each(entities, func(x int) int { return in.Eccentricity(x) })
	},
	Invariants: []Invariant[int]{WriteOnce[int]()},
}

// The problems of §2.6.5 and §2.6.6, in which every entity outputs whether it
// has a certain place in the network.
var (
	Center        = place("center", "a center", leastBy(slices.Max), noFalse("center", leastBy(slices.Max)))
	Median        = place("median", "a median", leastBy(sumOf), noFalse("median", leastBy(sumOf)))
	DiametralPath = place("diametral-path", "on a diametral path", onDiametralPaths)
)

// Their plug-in forms, in which only those that have the place need an output.
var (
	CenterPlugIn        = placePlugIn(Center, "the centers")
	MedianPlugIn        = placePlugIn(Median, "the medians")
	DiametralPathPlugIn = placePlugIn(DiametralPath, "the entities on diametral paths")
)

func placePlugIn(p Problem[task.None, bool], who string) Problem[task.None, bool] {
	p.Name, p.Summary, p.PlugIn = p.Name+"-plug-in", who+" output true, and nobody else does", true
	return p
}

func place(name, what string, holders func(*model.Network) []bool, invariants ...Invariant[bool]) Problem[task.None, bool] {
	return Problem[task.None, bool]{
		Name: name, Summary: "every entity outputs whether it is " + what,
		Final: func(in *model.Instance, entities []Seen[bool]) error {
			for x, holds := range holders(in.Network) {
				switch says := entities[x].Output; {
				case holds && !says:
					return fmt.Errorf("node %d is %s, but does not say so", x, what)
				case says && !holds:
					return fmt.Errorf("node %d says that it is %s, but is not", x, what)
				}
			}
			return nil
		},
		Invariants: append(invariants, WriteOnce[bool]()),
	}
}

func noFalse(what string, holders func(*model.Network) []bool) Invariant[bool] {
	return Local("no false "+what, func(in *model.Instance, node int, _, after Seen[bool]) error {
		if after.Output && !holders(in.Network)[node] {
			return fmt.Errorf("node %d says that it is a %s, but is not", node, what)
		}
		return nil
	})
}

// leastBy marks the nodes whose distances to all nodes have the least cost.
func leastBy(cost func(distances []int) int) func(*model.Network) []bool {
	return func(g *model.Network) []bool {
		costs, marked := make([]int, g.Nodes()), make([]bool, g.Nodes())
		for x := range costs {
			costs[x] = cost(g.Distances(x))
		}
		least := slices.Min(costs)
		for x := range marked {
			marked[x] = costs[x] == least
		}
		return marked
	}
}

func sumOf(values []int) (sum int) {
	for _, value := range values {
		sum += value
	}
	return sum
}

// onDiametralPaths marks the nodes between two that are a diameter apart.
func onDiametralPaths(g *model.Network) []bool {
	d, distance, marked := 0, make([][]int, g.Nodes()), make([]bool, g.Nodes())
	for a := range distance {
		distance[a] = g.Distances(a)
		d = max(d, slices.Max(distance[a]))
	}
	for a := range distance {
		for b := range a {
			for x := 0; distance[a][b] == d && x < len(marked); x++ {
				marked[x] = marked[x] || distance[a][x]+distance[b][x] == d
			}
		}
	}
	return marked
}
