package universal

import (
	"fmt"
	"math"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

const (
	setup    model.Status = "setup"
	source   model.Status = "source"
	defeated model.Status = "defeated" // an internal node or a sink
	pruned   model.Status = "pruned"
)

type yoYo struct {
	task.Elector
	neighbours []int       // their ids, by port
	in, out    model.Ports // the live links
	children   model.Ports // the leaves that were pruned here
	iteration  int         // only to be recorded
	round
}

// A round is what an entity keeps for one iteration, or for the setup.
type round struct {
	awaited model.Ports // the ports whose id, value or vote has yet to come
	voting  bool        // the YO- phase has passed
	values  map[model.Port]int
	least   int         // of the values
	spare   model.Ports // the in-links that repeat a value
	refused bool        // a vote was NO
	flipped model.Ports // the out-links that brought one
}

type (
	hello struct{ id int }
	value struct{ id int }
	vote  struct{ yes, prune, leaf bool }
)

func newYoYo(task.None) *yoYo { return new(yoYo) }

func (y *yoYo) Spontaneously(x *model.Node) {
	x.SendAll(hello{x.ID()})
	y.neighbours, y.awaited = make([]int, x.Degree()), x.Ports()
	x.Become(setup)
}

func (y *yoYo) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if y.take(x, sender, m) {
		y.advance(x)
	}
}

// take notes a message, and reports whether it was the last that a phase awaited.
func (y *yoYo) take(x *model.Node, sender model.Port, m model.Message) bool {
	if x.Status() == model.Asleep {
		y.Spontaneously(x)
	}
	switch m := m.(type) {
	case hello:
		if y.neighbours[sender] = m.id; m.id < x.ID() {
			y.in = y.in.With(sender)
		} else {
			y.out = y.out.With(sender)
		}
	case value:
		if x.Status() == setup || y.voting {
			x.Hold()
			return false
		}
		y.note(sender, m.id)
	case vote:
		if m.leaf {
			y.children = y.children.With(sender)
		}
		if m.prune {
			y.out = y.out.Without(sender)
		} else if !m.yes {
			y.refused, y.flipped = true, y.flipped.With(sender)
		}
	case notify:
		announce(x, task.Follower, y.children)
		return false
	}
	y.awaited = y.awaited.Without(sender)
	return y.awaited.Empty()
}

// note applies rule 10: of two links with one value, the smaller neighbour's stays.
func (y *yoYo) note(sender model.Port, id int) {
	for p := range y.in.Minus(y.awaited).Minus(y.spare).All() {
		if y.values[p] != id {
			continue
		}
		if y.neighbours[p] < y.neighbours[sender] {
			p = sender
		}
		y.spare = y.spare.With(p)
	}
	y.values[sender], y.least = id, min(y.least, id)
}

// advance runs phases until one has to wait.
func (y *yoYo) advance(x *model.Node) {
	for y.awaited.Empty() && x.Status() != pruned && !x.Finished() {
		switch {
		case x.Status() == setup:
			y.iterate(x)
		case !y.voting:
			x.SendTo(y.out, value{y.least})
			y.voting, y.awaited = true, y.out
		default:
			y.vote(x)
		}
	}
}

func (y *yoYo) iterate(x *model.Node) {
	y.round = round{awaited: y.in, values: map[model.Port]int{}, least: math.MaxInt}
	switch {
	case !y.in.Empty():
		x.Become(defeated)
	case !y.out.Empty():
		y.least = x.ID()
		y.iteration++
		x.Become(source)
	default:
		x.Record("iterations", y.iteration)
		announce(x, task.Leader, y.children)
	}
}

// vote applies rules 4 to 9.
func (y *yoYo) vote(x *model.Node) {
	leaf := y.out.Empty() && y.in.Minus(y.spare).Len() == 1
	in, out := y.flipped, y.out.Minus(y.flipped)
	for p := range y.in.All() {
		v := vote{yes: !y.refused && y.values[p] == y.least, prune: leaf || y.spare.Has(p), leaf: leaf && !y.spare.Has(p)}
		switch x.Send(p, v); {
		case v.prune:
		case v.yes:
			in = in.With(p)
		default:
			out = out.With(p)
		}
	}
	if y.in, y.out = in, out; leaf {
		y.round = round{}
		x.Become(pruned)
	} else {
		y.iterate(x)
	}
}

const noNewSource = "no sink or internal node becomes a source"

// electBySources adds the invariant of Exercise 3.10.83.
func electBySources() properties.Problem[task.None, task.Role] {
	p := properties.ElectMin
	p.Invariants = append(slices.Clip(p.Invariants),
		properties.Local(noNewSource, func(_ *model.Instance, node int, before, after properties.Seen[task.Role]) error {
			if before.Status == defeated && after.Status == source {
				return fmt.Errorf("node %d had an in-link, and is now a source", node)
			}
			return nil
		}))
	return p
}

var yoYoProtocol = model.Define(newYoYo)

// YoYo sends the local minima down a DAG, and votes back up that flip and prune its links.
var YoYo = electBySources().SolvedBy(yoYoProtocol, properties.Spec{
	Name:         "yo-yo",
	Source:       "Santoro §3.8.3",
	Restrictions: properties.Restrictions{IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "= 2*m + 2*live + n - 1"},
		{Of: properties.Messages, Is: "<= 2*m*(K + 1) + n - 1"},
		{Of: properties.Value("iterations"), Is: "= played"},
		{Of: properties.Value("iterations"), Is: "<= K"},
	},
	Variables: []properties.Variable{
		properties.Highest("iterations", "the number of iterations that the leader started"),
		playedIterations, liveLinks, mostIterations,
	},
	ProveUpTo: 4,
	Repairs: []string{
		"A vote on a link that is being pruned counts for nothing. Under rules 5 and 10 as printed, a NO there can turn an internal node into a source, against Exercise 3.10.83 and Property 3.8.14.",
		"With s sources the iterations number at most the largest j with fib(j+1) <= s, which is about 1.44 log s. The text's log s and log n are too few, and so is the log diam + 1 of Property 3.8.16, since the diameter need not halve.",
		"Links point to the larger id, as the text says; the caption of Fig. 3.53 says the reverse.",
	},
}).With(yoYoVariants...)
