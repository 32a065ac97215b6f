package universal

import (
	"cmp"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

var (
	playedIterations = properties.OfInstance("played", "the number of iterations, played sequentially",
		func(in *model.Instance) int { return len(playYoYo(in)) })
	liveLinks = properties.OfInstance("live", "the links not yet pruned, summed over the iterations played sequentially",
		func(in *model.Instance) (sum int) {
			for _, d := range playYoYo(in) {
				sum += len(d.arcs)
			}
			return sum
		})
	mostIterations = properties.OfInstance("K", "the largest j such that fib(j+1) is at most the number of local minima",
		func(in *model.Instance) (j int) {
			sources := len(orient(in).sources())
			for fib, next := 1, 2; fib <= sources; fib, next = next, fib+next {
				j++
			}
			return j
		})
)

// A dag is the live links of Yo-Yo at the start of an iteration.
type dag struct {
	ids  []int
	arcs []arc
}

type arc struct{ from, to int }

func orient(in *model.Instance) dag {
	d := dag{ids: in.IDs}
	for _, l := range in.Links() {
		a := arc{l.From.Node, l.To.Node}
		if in.IDs[a.from] > in.IDs[a.to] {
			a = arc{a.to, a.from}
		}
		d.arcs = append(d.arcs, a)
	}
	return d
}

// playYoYo gives the dag of each iteration.
func playYoYo(in *model.Instance) (iterations []dag) {
	for d := orient(in); len(d.arcs) > 0; d = d.next() {
		iterations = append(iterations, d)
	}
	return iterations
}

// adjacent lists each node's in-neighbours and out-neighbours.
func (d dag) adjacent() (above, below [][]int) {
	above, below = make([][]int, len(d.ids)), make([][]int, len(d.ids))
	for _, a := range d.arcs {
		above[a.to], below[a.from] = append(above[a.to], a.from), append(below[a.from], a.to)
	}
	return above, below
}

func (d dag) sources() (nodes []int) {
	above, below := d.adjacent()
	for x := range d.ids {
		if above[x] == nil && below[x] != nil {
			nodes = append(nodes, x)
		}
	}
	return nodes
}

// next plays one iteration: down the nodes in topological order, and back up.
func (d dag) next() dag {
	above, below := d.adjacent()
	order, reached, least := d.sources(), make([]int, len(d.ids)), slices.Clone(d.ids)
	for i := 0; i < len(order); i++ {
		x := order[i]
		for _, y := range below[x] {
			if reached[y] == 0 || least[x] < least[y] {
				least[y] = least[x]
			}
			if reached[y]++; reached[y] == len(above[y]) {
				order = append(order, y)
			}
		}
	}
	next := dag{ids: d.ids}
	needed, outvoted := make([]bool, len(d.ids)), make([]bool, len(d.ids))
	for _, y := range slices.Backward(order) {
		slices.SortFunc(above[y], func(a, b int) int { return cmp.Or(least[a]-least[b], d.ids[a]-d.ids[b]) })
		kept := slices.CompactFunc(above[y], func(a, b int) bool { return least[a] == least[b] })
		if len(kept) == 1 && !needed[y] {
			continue
		}
		for i, x := range kept {
			if needed[x] = true; i == 0 && !outvoted[y] {
				next.arcs = append(next.arcs, arc{x, y})
			} else {
				next.arcs, outvoted[x] = append(next.arcs, arc{y, x}), true
			}
		}
	}
	return next
}
