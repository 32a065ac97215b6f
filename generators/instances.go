package generators

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// Networks lists the networks of n nodes that the restrictions admit, up to
// isomorphism; chordal rings count as different if their labels are. n is at
// most [MaxEnumerable].
func Networks(r properties.Restrictions, n int) (networks []*model.Network) {
	if n < 2 {
		return nil
	}
	switch r.Topology {
	case properties.AnyGraph:
		networks = Connected(n)
	case properties.Tree:
		networks = Trees(n)
	case properties.Ring:
		networks = append(networks, Ring(n))
	case properties.Complete:
		networks = append(networks, Complete(n))
	case properties.Chordal:
		networks = slices.Collect(Each(func(src properties.Source) *model.Network { return Chordal(n, someChords(src, n/2, 2)...) }))
	case properties.Hypercube:
		if n&(n-1) == 0 {
			networks = append(networks, Hypercube(bits.Len(uint(n))-1))
		}
	case properties.Mesh, properties.Torus:
		least := 2 + bit(r.Topology == properties.Torus)
		for rows := least; rows*least <= n; rows++ {
			if n%rows == 0 {
				networks = append(networks, grid(r.Topology, rows, n/rows))
			}
		}
	}
	return slices.DeleteFunc(networks, func(g *model.Network) bool { return r.Also != nil && !r.Also.Admits(g) })
}

// MaxEnumerable is the largest n that [Enumerate] takes for the claim.
func MaxEnumerable(c properties.Claim) int {
	switch {
	case c.Topology == properties.AnyGraph:
		return maxConnected
	case c.IDs:
		return 10
	case c.Topology == properties.Tree:
		return maxTree
	}
	return 16
}

// Enumerate yields the claim's instances of n nodes that [Covered] describes,
// leaving out those that are an earlier one with its nodes renumbered.
func Enumerate(c properties.Claim, n int) iter.Seq[*model.Instance] {
	return func(yield func(*model.Instance) bool) {
		labels := c.Knowledge()&model.Labels != 0
		for _, shape := range Networks(c.Restrictions, n) {
			seen := map[string]bool{}
			for g := range Each(func(src properties.Source) *model.Network { return dress(src, c, shape) }) {
				for in := range Each(func(src properties.Source) *model.Instance { return populate(src, c, g) }) {
					if key := fingerprint(in, labels); !seen[key] {
						if seen[key] = true; !yield(in) {
							return
						}
					}
				}
			}
		}
	}
}

// Enumerations take every order of the ports, and of the weights, only on
// networks so small that the product stays small.
func allPorts(c properties.Claim, n int) bool {
	return n <= 3 || n == 4 && c.Weights == properties.NoWeights && !c.IDs
}
func allWeights(n int) bool { return n <= 3 }

// Covered says in words what Enumerate covers on networks of up to n nodes.
func Covered(c properties.Claim, n int) string {
	parts := []string{"every port labelling"}
	if !allPorts(c, n) {
		parts[0] += " up to " + [...]string{"3", "4"}[bit(allPorts(c, 4))] + " nodes and one beyond"
	}
	add := func(applies bool, text string) {
		if applies {
			parts = append(parts, text)
		}
	}
	add(unoriented(c.Restrictions), "every choice of left and right")
	add(c.Topology == properties.Chordal, "every set of chords")
	add(c.Direction == properties.EitherWay, "one-way and two-way")
	add(c.IDs, "every arrangement of one set of ids")
	add(c.Weights != properties.NoWeights && allWeights(n), "every order of the weights")
	add(c.Weights != properties.NoWeights && !allWeights(n), "every order of the weights up to 3 nodes and one beyond")
	add(c.Start == properties.UniqueInitiator, "every initiator")
	add(c.Start == properties.AnyInitiators, "every set of initiators")
	if c.Problem.Inputs != nil {
		parts = append(parts, "inputs: "+c.Problem.Inputs.Enumerated)
	}
	return strings.Join(parts, "; ")
}

func unoriented(r properties.Restrictions) bool {
	return r.Topology == properties.Ring && !r.Oriented && r.Direction != properties.OneWay
}

// Draw draws an instance for the claim of about n nodes: at most n, unless the
// topology has no network so small. It returns nil if the network that it drew
// fails the restrictions' Also.
func Draw(src properties.Source, c properties.Claim, n int) *model.Instance {
	n = max(n, 2)
	var g *model.Network
	switch c.Topology {
	case properties.AnyGraph:
		spare := (n - 1) * (n - 2) / 2
		g = Random(src, n, n-1+src.Choose(1+min(spare, []int{2, n, 4 * n, 12 * n}[src.Choose(4)])))
	case properties.Tree:
		g = Tree(src, n)
	case properties.Ring:
		g = Ring(n)
	case properties.Complete:
		g = Complete(min(n, 4*int(math.Sqrt(float64(n)))))
	case properties.Chordal:
		g = Chordal(n, drawChords(src, n)...)
	case properties.Hypercube:
		g = Hypercube(bits.Len(uint(n)) - 1)
	default:
		least, side := 2+bit(c.Topology == properties.Torus), int(math.Sqrt(float64(n)))
		rows, columns := max(side, least), max(side, least)
		if src.Choose(2) == 1 {
			rows = least + src.Choose(max(n/least-least, 0)+1)
			columns = max(n/rows, least)
		}
		g = grid(c.Topology, rows, columns)
	}
	if c.Also != nil && !c.Also.Admits(g) {
		return nil
	}
	return populate(src, c, dress(src, c, g))
}

// dress gives a network its port order, directions, labels and weights.
func dress(src properties.Source, c properties.Claim, g *model.Network) *model.Network {
	n, links := g.Nodes(), slices.Clone(g.Links())
	oneWay := c.Direction == properties.OneWay || c.Direction == properties.EitherWay && src.Choose(2) == 1
	flips := !oneWay && unoriented(c.Restrictions) && src.Vary(1, 4) < 3
	port, flipped := make([]int, g.Arcs()), make([]bool, n)
	for x := range n {
		ports := port[g.Arc(x, 0):][:g.Degree(x)]
		for p := range ports {
			ports[p] = p
		}
		shuffle(src, ports, allPorts(c, n))
		flipped[x] = flips && src.Choose(2) == 1
	}
	for i := range links {
		links[i].OneWay = oneWay
		for _, end := range []*model.End{&links[i].From, &links[i].To} {
			if end.Port = model.Port(port[g.Arc(end.Node, end.Port)]); flipped[end.Node] {
				end.Label = model.Left + model.Right - end.Label
			}
		}
	}
	if c.Weights != properties.NoWeights {
		weights := sparse(src, len(links), 0)
		if c.Weights == properties.PositiveWeights {
			for i := range weights {
				weights[i] = 1 + (i+src.Vary(1+2*bit(allWeights(n)), 9))%(3+6*bit(!allWeights(n)))
			}
		} else {
			shuffle(src, weights, allWeights(n))
		}
		for i := range links {
			links[i].Weight = weights[i]
		}
	}
	return must(model.NewNetwork(n, links, g.Family()))
}

// sparse draws n increasing numbers above floor, with uneven gaps, so that no
// protocol can rely on "the smallest is 1" or on consecutive values.
func sparse(src properties.Source, n, floor int) []int {
	numbers, stride := make([]int, n), 1+src.Vary(1, 20)
	for i := range numbers {
		floor += 1 + (1+2*i)%5*stride
		numbers[i] = floor
	}
	return numbers
}

// populate adds the ids, the initiators and the inputs to a network.
func populate(src properties.Source, c properties.Claim, g *model.Network) *model.Instance {
	n := g.Nodes()
	in := bare(c, g)
	if c.IDs {
		ids := sparse(src, n, 2*n+src.Vary(1, 500))
		in.IDs = slices.Clone(ids)
		switch style := src.Vary(1, 8); {
		case style == 5:
		case style == 6:
			slices.Reverse(in.IDs)
		case style == 7 && c.Worst != nil:
			ranks := c.Worst(n)
			if !slices.Equal(slices.Sorted(slices.Values(ranks)), sequence(1, n)) {
				panic(fmt.Sprintf("the claim's Worst(%d) is not an arrangement of 1 to %[1]d", n))
			}
			for x, rank := range ranks {
				in.IDs[x] = ids[rank-1]
			}
		case c.Topology == properties.Ring || c.Topology == properties.Chordal:
			shuffle(src, in.IDs[1:], true) // a rotation is the same ring
		default:
			shuffle(src, in.IDs, true)
		}
	}
	if c.Start == properties.UniqueInitiator {
		in.Initiators = []int{src.Choose(n)}
	}
	if c.Problem.Inputs != nil {
		in.Inputs = c.Problem.Inputs.Draw(src, in)
	}
	return in
}

// bare is the weakest instance on g that the claim allows, without ids or inputs.
func bare(c properties.Claim, g *model.Network) *model.Instance {
	in := &model.Instance{Network: g, Initiators: []int{0}, FIFO: c.FIFO, Simultaneous: c.Simultaneous, Params: c.Settings()}
	if c.Start != properties.UniqueInitiator {
		in.Initiators, in.Optional = sequence(0, g.Nodes()), c.Start == properties.AnyInitiators
	}
	return in
}
