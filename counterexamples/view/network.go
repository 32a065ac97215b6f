package view

import (
	"fmt"
	"math"
	"slices"

	"github.com/everyway-go/everyway/model"
)

// A network is the drawing of the graph, as it stands after the last step.
type network struct {
	Size   point
	Radius float64 // of a node
	Font   float64
	Nodes  []node
	Links  []link
	Tokens []token
}

type node struct {
	At     point
	Status status
	Blamed bool
	ID     string // empty in an anonymous network
	Note   *caption
}

type link struct {
	Curve  curve
	Head   string // of a one-way link
	Title  string
	Weight *caption
}

// A token stands for the messages in transit to one port.
type token struct {
	Arc     int
	Shape   string
	Present bool
}

// maxAnnotated is the most nodes, or links, that get their ids, or weights, drawn.
const maxAnnotated = 16

func drawNetwork(h *history) network {
	in := h.instance
	places := place(in.Network)
	side := min(max(60*math.Sqrt(float64(len(places))), 160), 520)
	if f := in.Family(); isGrid(in.Network) {
		side = min(max(side, 95*float64(max(f.Rows, f.Columns)-1)), 520)
	}
	d := network{Size: fit(places, side, 48), Radius: radius(places)}
	d.Font = min(d.Radius*1.1, 14)
	for x, at := range places {
		n := node{At: at, Status: h.Statuses[h.final[x].Status], Blamed: h.blamed[x]}
		if in.IDs != nil {
			n.ID = fmt.Sprintf("id %d", in.IDs[x])
		}
		if n.ID != "" && len(places) <= maxAnnotated {
			n.Note = &caption{point{0, math.Copysign(d.Radius+14, at.Y-d.Size.Y/2)}, n.ID}
		}
		d.Nodes = append(d.Nodes, n)
	}
	d.placeTokens(h, d.join(in.Network, places))
	return d
}

// radius keeps most nodes clear of their nearest.
func radius(places []point) float64 {
	nearest := slices.Repeat([]float64{math.Inf(1)}, len(places))
	for x, p := range places {
		for y, q := range places {
			if x != y {
				nearest[x] = min(nearest[x], p.minus(q).length())
			}
		}
	}
	slices.Sort(nearest)
	share := 0.4
	if len(places) <= 50 {
		share = 0.25 // leaves room for tokens
	}
	return min(max(nearest[len(nearest)/4]*share, 3), 4+110/math.Sqrt(float64(len(places))), 17)
}

// join draws the links, and gives for each arc the curve that leads to it.
func (d *network) join(g *model.Network, places []point) []curve {
	ends := func(l model.Link) [2]int { return [2]int{min(l.From.Node, l.To.Node), max(l.From.Node, l.To.Node)} }
	parallel, drawn, weighted := map[[2]int]float64{}, map[[2]int]float64{}, false
	for _, l := range g.Links() {
		parallel[ends(l)]++
		weighted = weighted || l.Weight != g.Links()[0].Weight
	}
	inbound := make([]curve, g.Arcs())
	for _, l := range g.Links() {
		pair := ends(l)
		c := d.route(g, places, pair, drawn[pair], parallel[pair])
		drawn[pair]++
		if l.From.Node != pair[0] {
			c = c.reversed()
		}
		inbound[g.Arc(l.From.Node, l.From.Port)], inbound[g.Arc(l.To.Node, l.To.Port)] = c.reversed(), c
		next := link{Curve: c, Title: fmt.Sprintf("port %d of node %d to port %d of node %d", l.From.Port, l.From.Node, l.To.Port, l.To.Node)}
		if l.OneWay {
			next.Head = arrowhead(c.trimmed(d.Radius)[3], c.heading(1), d.Radius*0.6, d.Radius*0.5)
		}
		if weighted {
			next.Title += fmt.Sprintf(", weight %d", l.Weight)
		}
		if weighted && len(g.Links()) <= maxAnnotated {
			next.Weight = &caption{c.at(0.42), fmt.Sprint(l.Weight)}
		}
		d.Links = append(d.Links, next)
	}
	return inbound
}

// route is the course of the kth of some parallel links between a pair of nodes.
func (d *network) route(g *model.Network, places []point, pair [2]int, k, parallel float64) curve {
	from, to := places[pair[0]], places[pair[1]]
	if pair[0] == pair[1] {
		out := from.minus(d.Size.times(0.5)).plus(point{0, -0.01}).unit().times(d.Radius * (3.2 + k))
		return curve{from, from.plus(out).plus(out.normal().times(0.7)), from.plus(out).minus(out.normal().times(0.7)), from}
	}
	bend := (k - (parallel-1)/2) * min(2*d.Radius, 80/parallel)
	if isGrid(g) && to.minus(from).length() > 1.5*places[1].minus(places[0]).length() {
		bend -= 2.2 * d.Radius // a link that wraps around must miss the nodes between
	}
	return bow(from, to, bend)
}

// placeTokens draws a token for each arc that ever has a message in transit.
func (d *network) placeTokens(h *history, inbound []curve) {
	used, present := make([]bool, len(inbound)), make([]bool, len(inbound))
	for _, m := range h.Messages {
		used[m.Arc], present[m.Arc] = true, present[m.Arc] || m.Delivered == 0
	}
	size := max(d.Radius*0.85, 6)
	for arc, c := range inbound {
		if used[arc] {
			heading := c.heading(0.66)
			d.Tokens = append(d.Tokens, token{arc, arrowhead(c.at(0.66).plus(heading.times(size/2)), heading, size, size), present[arc]})
		}
	}
}
