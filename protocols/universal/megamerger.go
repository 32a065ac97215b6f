package universal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

const (
	searching model.Status = "searching" // for its city's merge link
	reported  model.Status = "reported"  // or absorbed too late to search
)

// A district is an entity of Mega-Merger. A downtown has no parent.
type district struct {
	city     city
	parent   model.Port
	roads    model.Ports // the tree links
	internal model.Ports // the other links that are known to stay in the city
	asked    model.Port  // where its Outside? awaits a reply
	awaited  model.Ports // the children that have yet to report
	toward   model.Port  // the way to the shortest link found
	length   int         // of that link
	exit     model.Port  // where its Let-us-Merge awaits an outcome
}

type (
	city struct{ level, name int }

	outside  struct{ from city }
	internal struct{}
	external struct{}
	report   struct {
		level, length int
		found         bool
	}
	request    struct{} // Let-us-Merge, on its way from downtown to the exit point
	letUsMerge struct{ level, id int }
	start      struct {
		city   city
		search bool
	}
)

func newDistrict(task.None) *district {
	return &district{parent: model.NoPort, asked: model.NoPort, toward: model.NoPort, exit: model.NoPort}
}

func (d *district) Spontaneously(x *model.Node) {
	d.join(x, start{city{0, x.ID()}, true}, model.NoPort, model.NoPort)
}

func (d *district) Receiving(x *model.Node, sender model.Port, m model.Message) {
	d.wake(x)
	switch m := m.(type) {
	case start:
		if m.city.level > d.city.level {
			d.join(x, m, sender, sender)
		}
	case outside:
		d.answer(x, sender, m.from)
	case internal:
		d.exclude(x, sender)
	case external:
		d.asked = model.NoPort
		d.consider(sender, x.Weight(sender))
		d.report(x)
	case report:
		if m.level > d.city.level {
			x.Hold()
			return
		}
		if d.awaited = d.awaited.Without(sender); m.found {
			d.consider(sender, m.length)
		}
		d.report(x)
	case request:
		d.request(x)
	case letUsMerge:
		d.merge(x, sender, m)
	case notify:
		announce(x, task.Follower, d.children())
	}
}

func (d *district) wake(x *model.Node) {
	if x.Status() == model.Asleep {
		d.Spontaneously(x)
	}
}

func (d *district) children() model.Ports { return d.roads.Without(d.parent) }

// join enters a city, and passes the news on every road but the one that knows.
func (d *district) join(x *model.Node, m start, parent, knows model.Port) {
	d.city, d.parent, d.toward, d.length, d.exit = m.city, parent, model.NoPort, 0, model.NoPort
	x.SendTo(d.roads.Without(knows), m)
	if m.search {
		x.Become(searching)
		d.awaited = d.children()
		d.ask(x)
	}
}

// ask tries the shortest unused link, if there is one.
func (d *district) ask(x *model.Node) {
	d.asked = model.NoPort
	for p := range x.Ports().Minus(d.roads).Minus(d.internal).All() {
		if d.asked == model.NoPort || x.Weight(p) < x.Weight(d.asked) {
			d.asked = p
		}
	}
	if d.asked != model.NoPort {
		x.Send(d.asked, outside{d.city})
	}
	d.report(x)
}

func (d *district) answer(x *model.Node, sender model.Port, from city) {
	switch {
	case from.name == d.city.name:
		if x.Count("useless"); sender != d.asked {
			x.Count("useless")
			x.Send(sender, internal{})
		}
		d.exclude(x, sender)
	case from.level <= d.city.level:
		x.Send(sender, external{})
	default:
		x.Hold()
	}
}

// exclude notes that a link stays in the city.
func (d *district) exclude(x *model.Node, p model.Port) {
	if !d.roads.Has(p) {
		d.internal = d.internal.With(p)
	}
	if p == d.asked {
		d.ask(x)
	}
}

func (d *district) consider(p model.Port, length int) {
	if d.toward == model.NoPort || length < d.length {
		d.toward, d.length = p, length
	}
}

// report ends the search, once the district's own link and its children are in.
func (d *district) report(x *model.Node) {
	if x.Status() != searching || d.asked != model.NoPort || !d.awaited.Empty() {
		return
	}
	x.Become(reported)
	switch found := d.toward != model.NoPort; {
	case d.parent != model.NoPort:
		x.Send(d.parent, report{d.city.level, d.length, found})
	case found:
		d.request(x)
	default:
		announce(x, task.Leader, d.children())
	}
}

func (d *district) request(x *model.Node) {
	if d.roads.Has(d.toward) {
		x.Send(d.toward, request{})
		return
	}
	d.exit, d.roads = d.toward, d.roads.With(d.toward)
	x.Send(d.exit, letUsMerge{d.city.level, x.ID()})
}

// merge applies rules 8 to 11.
func (d *district) merge(x *model.Node, sender model.Port, m letUsMerge) {
	switch {
	case m.level < d.city.level:
		d.absorb(x, sender)
	case m.level > d.city.level:
		x.Count("rule11")
		x.Hold()
	case sender != d.exit:
		x.Hold()
	default:
		parent := sender
		if x.ID() < m.id {
			parent = model.NoPort
		}
		x.Record("level", m.level+1)
		d.join(x, start{city{m.level + 1, min(x.ID(), m.id)}, true}, parent, sender)
	}
}

func (d *district) absorb(x *model.Node, sender model.Port) {
	search := x.Status() == searching
	if d.roads = d.roads.With(sender); search {
		d.awaited = d.awaited.With(sender)
	}
	x.Send(sender, start{d.city, search})
}

func (d *district) Output(status model.Status) (task.Tree, bool) {
	if status != task.Follower {
		return task.Tree{Neighbours: d.roads, Parent: model.NoPort}, true
	}
	return task.Tree{Neighbours: d.roads, Parent: d.parent}, true
}

// MegaMerger merges cities along their shortest outgoing links, until one is left.
var MegaMerger = properties.MinSpanningTree.SolvedBy(model.Define(newDistrict), properties.Spec{
	Name:         "mega-merger",
	Source:       "Santoro §3.8.1 and §3.8.2",
	Restrictions: properties.Restrictions{IDs: true, Weights: properties.DistinctWeights},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= 2*m + 5*n*floor(log2(n)) + n + 1"},
		{Of: properties.MessagesOf("notify"), Is: "= n - 1"},
		{Of: properties.Value("level"), Is: "<= floor(log2(n))"},
		{Of: properties.Value("useless"), Is: ">= 2*(m - n + 1)"},
		{Of: properties.Value("useless"), Is: "<= 2*m"},
		{Of: properties.Value("rule11"), Is: "= 0"},
	},
	Variables: []properties.Variable{
		properties.Highest("level", "the level of the megacity"),
		properties.Sum("useless", "the Outside? messages within one city, and their replies"),
		properties.Sum("rule11", "how often a Let-us-Merge from a higher level is suspended"),
	},
	ProveUpTo: 4,
	Repairs: []string{
		"A report carries its level and waits until the receiver has reached it, and a broadcast of a level already reached is dropped. Without that the text needs FIFO links, which it does not ask for.",
		"The useless messages number from 2(m-n+1) to 2m, not exactly 2(m-n+1) as Property 3.8.10 says: a postponed Outside? can be answered Internal on a link that has meanwhile joined the tree.",
	},
}).With(megaMergerVariants...)
