package counterexamples

import (
	"cmp"
	"iter"
	"slices"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// withoutNodes merges each run of count nodes into the nearest others, which
// keeps a network connected, a tree a tree and a ring a ring.
func withoutNodes(c *Counterexample, count int) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		n := c.Instance.Nodes()
		for to := n; to >= count && n-count >= 2; to -= count {
			if next, ok := rebuild(c, to-count, to, -1); ok && !yield(next) {
				return
			}
		}
	}
}

func withoutLinks(c *Counterexample) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for link := len(c.Instance.Links()) - 1; link >= 0 && len(c.Instance.Links()) >= c.Instance.Nodes(); link-- {
			if next, ok := rebuild(c, 0, 0, link); ok && !yield(next) {
				return
			}
		}
	}
}

// rebuild leaves out the nodes from up to to, and one link unless that is -1.
// The remaining ports keep their order.
func rebuild(c *Counterexample, from, to, dropped int) (candidate, bool) {
	old, ring := c.Instance, c.Claim.Topology == properties.Ring
	gone := func(x int) bool { return from <= x && x < to }
	heir := heirs(old.Network, gone)
	var links []model.Link
	var origins []model.Link
	joined := map[[2]int]bool{}
	for i, l := range old.Links() {
		x, y := heir[l.From.Node], heir[l.To.Node]
		if pair := [2]int{min(x, y), max(x, y)}; i != dropped && x != y && (ring || !joined[pair]) {
			joined[pair], origins = true, append(origins, l)
			l.From.Node, l.To.Node = x, y
			links = append(links, l)
		}
	}
	ends := make([][]*model.End, old.Nodes()-(to-from))
	for i := range links {
		ends[links[i].From.Node] = append(ends[links[i].From.Node], &links[i].From)
		ends[links[i].To.Node] = append(ends[links[i].To.Node], &links[i].To)
	}
	for _, own := range ends {
		slices.SortStableFunc(own, func(a, b *model.End) int { return cmp.Compare(a.Port, b.Port) })
		for p, end := range own {
			end.Port = model.Port(p)
		}
		if ring && len(own) == 2 && own[0].Label == own[1].Label {
			own[1].Label = model.Left + model.Right - own[0].Label
		}
	}
	var family model.Family
	if ring {
		family = old.Family()
	}
	g, err := model.NewNetwork(len(ends), links, family)
	if err != nil {
		return candidate{}, false
	}
	in := *old
	in.Network, in.IDs, in.Inputs, in.Initiators = g, without(old.IDs, from, to), without(old.Inputs, from, to), nil
	for _, x := range old.Initiators {
		in.Initiators = append(in.Initiators, heir[x])
	}
	slices.Sort(in.Initiators)
	in.Initiators = slices.Compact(in.Initiators)
	return candidate{&in, translate(c, heir, origins, links)}, true
}

func without[T any](list []T, from, to int) []T {
	if list == nil {
		return nil
	}
	return slices.Concat(list[:from], list[to:])
}

// heirs gives each node the new number of the nearest node that stays.
func heirs(g *model.Network, gone func(int) bool) []int {
	heir := slices.Repeat([]int{-1}, g.Nodes())
	var queue []int
	for x := range heir {
		if !gone(x) {
			heir[x], queue = len(queue), append(queue, x)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for p := range model.Port(g.Degree(queue[0])) {
			if y := g.Neighbour(queue[0], p); heir[y] < 0 {
				heir[y], queue = heir[queue[0]], append(queue, y)
			}
		}
	}
	return heir
}

// translate moves the steps of c to a network in which each of the origins has
// become the link beside it.
func translate(c *Counterexample, heir []int, origins, links []model.Link) []checker.Step {
	ports := map[int]model.Port{}
	for i, l := range origins {
		ports[c.Instance.Arc(l.From.Node, l.From.Port)], ports[c.Instance.Arc(l.To.Node, l.To.Port)] = links[i].From.Port, links[i].To.Port
	}
	hints := []checker.Step{}
	for _, step := range c.Steps {
		if port, kept := ports[c.Instance.Arc(step.Node, step.Port)]; kept || step.Kind != model.Delivery {
			step.Node, step.Port = heir[step.Node], port
			hints = append(hints, step)
		}
	}
	return hints
}

// edited yields the instance of c after an edit, unless the edit changes nothing.
func edited(c *Counterexample, yield func(candidate) bool, edit func(*model.Instance) (changed bool)) bool {
	in := *c.Instance
	return !edit(&in) || yield(candidate{&in, c.Steps})
}

// fewerInitiators keeps only the impulses that came, and then drops each.
func fewerInitiators(c *Counterexample) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		more := edited(c, yield, func(in *model.Instance) bool {
			in.Initiators = slices.DeleteFunc(slices.Clone(in.Initiators), func(x int) bool {
				return !slices.ContainsFunc(c.Steps, func(s checker.Step) bool { return s.Kind == model.Impulse && s.Node == x })
			})
			in.Optional = false
			return c.Instance.Optional || len(in.Initiators) < len(c.Instance.Initiators)
		})
		for i := len(c.Instance.Initiators) - 1; i >= 0 && more; i-- {
			more = edited(c, yield, func(in *model.Instance) bool {
				in.Initiators = without(in.Initiators, i, i+1)
				return true
			})
		}
	}
}

// plainPorts numbers the ports in the order of the neighbours.
func plainPorts(c *Counterexample) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		old := c.Instance
		if portsAscend(old.Network) {
			return
		}
		g, err := generators.Build(old.Nodes(), slices.Clone(old.Links()), old.Family())
		if in := *old; err == nil {
			in.Network = g
			hints := slices.Clone(c.Steps)
			for i, step := range hints {
				for p := range model.Port(g.Degree(step.Node)) {
					if step.Kind == model.Delivery && g.Neighbour(step.Node, p) == old.Neighbour(step.Node, step.Port) {
						hints[i].Port = p
					}
				}
			}
			yield(candidate{&in, hints})
		}
	}
}

func portsAscend(g *model.Network) bool {
	for x := range g.Nodes() {
		for p := model.Port(1); int(p) < g.Degree(x); p++ {
			if g.Neighbour(x, p) < g.Neighbour(x, p-1) {
				return false
			}
		}
	}
	return true
}

// ranks replaces numbers by 1, 2, 3 and so on, keeping their order and their ties.
func ranks(numbers []int) []int {
	sorted := slices.Compact(slices.Sorted(slices.Values(numbers)))
	ranked := slices.Clone(numbers)
	for i, number := range numbers {
		rank, _ := slices.BinarySearch(sorted, number)
		ranked[i] = rank + 1
	}
	return ranked
}

// plainer yields simpler lists: the ranks in ascending order, and the ranks.
func plainer(numbers []int) (lists [][]int) {
	ranked := ranks(numbers)
	for _, list := range [][]int{slices.Sorted(slices.Values(ranked)), ranked} {
		if !slices.Equal(list, numbers) {
			lists = append(lists, list)
		}
	}
	return lists
}

func plainIDs(c *Counterexample) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for _, ids := range plainer(c.Instance.IDs) {
			in := *c.Instance
			if in.IDs = ids; !yield(candidate{&in, c.Steps}) {
				return
			}
		}
	}
}

func plainInputs(c *Counterexample) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for _, numbers := range plainer(slices.Concat(c.Instance.Inputs...)) {
			in := *c.Instance
			in.Inputs = nil
			for _, input := range c.Instance.Inputs {
				in.Inputs, numbers = append(in.Inputs, numbers[:len(input):len(input)]), numbers[len(input):]
			}
			if !yield(candidate{&in, c.Steps}) {
				return
			}
		}
	}
}

func plainWeights(c *Counterexample) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		var weights []int
		for _, l := range c.Instance.Links() {
			weights = append(weights, l.Weight)
		}
		for _, weights := range plainer(weights) {
			in, links := *c.Instance, slices.Clone(c.Instance.Links())
			for i := range links {
				links[i].Weight = weights[i]
			}
			var err error
			if in.Network, err = model.NewNetwork(in.Nodes(), links, in.Family()); err == nil && !yield(candidate{&in, c.Steps}) {
				return
			}
		}
	}
}
