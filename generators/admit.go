package generators

import (
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// Admit refuses an instance that is malformed or breaks one of the claim's
// restrictions, and names the cause. It lets FIFO be dropped, which a user may
// do on purpose to see what breaks.
func Admit(c properties.Claim, in *model.Instance) error {
	if err := in.Validate(); err != nil {
		return err
	}
	for _, admit := range []func(properties.Claim, *model.Instance) error{admitNetwork, admitLinks, admitStart, admitData} {
		if err := admit(c, in); err != nil {
			return fmt.Errorf("%s needs %w", c.Name, err)
		}
	}
	return nil
}

func admitNetwork(c properties.Claim, in *model.Instance) error {
	g, n := in.Network, in.Nodes()
	switch {
	case n < 2:
		return errors.New("at least 2 nodes")
	case !fits(g, properties.Topology(g.Family().Name)):
		return fmt.Errorf("a network that is what it says, but this one is no %s", g.Family().Name)
	case !fits(g, c.Topology):
		hint := map[properties.Topology]string{properties.Mesh: " given as mesh:RxC", properties.Torus: " given as torus:RxC",
			properties.Hypercube: " given as hypercube:D", properties.Chordal: " given as chordal:N,D1,D2,..."}[c.Topology]
		return fmt.Errorf("a %s%s, but this network of %d nodes and %d links is not one",
			properties.Restrictions{Topology: c.Topology}.Network(), hint, n, len(g.Links()))
	case c.Also != nil && !c.Also.Admits(g):
		return errors.New(c.Also.Says)
	case c.Topology == properties.Chordal && !matches(g, standard(g, c.Topology), true):
		return errors.New("a chordal ring, but the labels of the ports are not their distances")
	case c.Oriented && c.Topology != properties.Ring && !matches(g, standard(g, c.Topology), true):
		return fmt.Errorf("an %s, but the ports have other labels", c.Network())
	}
	return nil
}

func fits(g *model.Network, t properties.Topology) bool {
	n, m := g.Nodes(), len(g.Links())
	switch t {
	case properties.AnyGraph:
		return true
	case properties.Tree:
		return m == n-1
	case properties.Ring:
		for x := range n {
			if g.Degree(x) != 2 {
				return false
			}
		}
		return m == n
	}
	return matches(g, standard(g, t), false)
}

// standard is the network of the topology that g would have to be, or nil.
func standard(g *model.Network, t properties.Topology) *model.Network {
	n, f := g.Nodes(), g.Family()
	switch {
	case t == properties.Complete && len(g.Links()) == n*(n-1)/2:
		return Complete(n)
	case t == properties.Chordal:
		if chords := chordsOf(g); len(g.Links()) == chordalLinks(n, chords) {
			return Chordal(n, chords...)
		}
	case t == properties.Hypercube && n&(n-1) == 0:
		return Hypercube(bits.Len(uint(n)) - 1)
	case (t == properties.Mesh || t == properties.Torus) && f.Name == string(t) &&
		min(f.Rows, f.Columns) > bit(t == properties.Torus) && max(f.Rows, f.Columns) <= n && f.Rows*f.Columns == n:
		return grid(t, f.Rows, f.Columns)
	}
	return nil
}

// matches reports whether each node has the same neighbours in both networks
// and, if labels is set, under the same labels.
func matches(g, want *model.Network, labels bool) bool {
	if want == nil {
		return false
	}
	list := func(buf []int, g *model.Network, x int) []int {
		for p := range model.Port(g.Degree(x)) {
			buf = append(buf, g.Neighbour(x, p)+bit(labels)*int(g.Label(x, p))*g.Nodes())
		}
		slices.Sort(buf)
		return buf
	}
	var a, b []int
	for x := range g.Nodes() {
		if a, b = list(a[:0], g, x), list(b[:0], want, x); !slices.Equal(a, b) {
			return false
		}
	}
	return true
}

func admitLinks(c properties.Claim, in *model.Instance) error {
	weights := map[int]bool{}
	for _, l := range in.Links() {
		name := func() string { return fmt.Sprintf("link %d-%d", l.From.Node, l.To.Node) }
		switch {
		case l.OneWay && c.Direction == properties.TwoWay:
			return fmt.Errorf("two-way links, but %s is one-way", name())
		case l.OneWay != in.Links()[0].OneWay || !l.OneWay && c.Direction == properties.OneWay:
			return errors.New("a ring whose links are all one-way")
		case l.OneWay && l.From.Label != model.Right, c.Topology == properties.Ring && (l.OneWay || !unoriented(c.Restrictions)) && l.From.Label == l.To.Label:
			return fmt.Errorf("an oriented ring, but the ends of %s disagree", name())
		case c.Weights != properties.NoWeights && l.Weight < 1:
			return fmt.Errorf("positive weights, but %s has %d", name(), l.Weight)
		case c.Weights == properties.DistinctWeights:
			if weights[l.Weight] {
				return fmt.Errorf("distinct weights, but %d is repeated", l.Weight)
			}
			weights[l.Weight] = true
		}
	}
	if c.Topology == properties.Ring {
		for x := range in.Nodes() {
			if in.Labelled(x, model.Left) == model.NoPort || in.Labelled(x, model.Right) == model.NoPort {
				return fmt.Errorf("a left and a right at node %d", x)
			}
		}
	}
	return nil
}

func admitStart(c properties.Claim, in *model.Instance) error {
	switch {
	case c.Start == properties.UniqueInitiator && len(in.Initiators) > 1:
		return fmt.Errorf("a unique initiator, but the instance has %d", len(in.Initiators))
	case c.Start == properties.AllInitiators && (in.Optional || len(in.Initiators) < in.Nodes()):
		return errors.New("all entities to initiate")
	case c.Simultaneous && !in.Simultaneous:
		return errors.New("a simultaneous start")
	}
	return nil
}

func admitData(c properties.Claim, in *model.Instance) error {
	if c.IDs && in.IDs == nil {
		return errors.New("ids")
	}
	sorted := slices.Sorted(slices.Values(in.IDs))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return fmt.Errorf("distinct ids, but %d is repeated", sorted[i])
		}
	}
	if want := slices.Sorted(maps.Keys(c.Params)); !slices.Equal(want, slices.Sorted(maps.Keys(in.Params))) {
		return fmt.Errorf("exactly the parameters %v", want)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Params)) {
		if least := c.Params[name].Least; in.Params[name] < least {
			return fmt.Errorf("the parameter %s to be at least %d", name, least)
		}
	}
	switch inputs := c.Problem.Inputs; {
	case inputs == nil && in.Inputs != nil:
		return errors.New("no inputs")
	case inputs == nil:
	case in.Inputs == nil:
		return errors.New("inputs")
	case inputs.Check != nil:
		if err := inputs.Check(in); err != nil {
			return fmt.Errorf("other inputs: %w", err)
		}
	case slices.ContainsFunc(in.Inputs, func(input []int) bool { return len(input) != 1 }):
		return errors.New("one number as each node's input")
	}
	return nil
}
