package grids

import (
	"math"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// alpha is the factor by which territories grow.
const alpha = 1.1795

type markBoundary struct {
	task.Elector
	compass compass
	mark    mark
	back    bool // the candidate's marking has returned, and saw a larger id
}

// A mark says on whose boundary a node lies. A candidate bears its own.
type mark struct {
	stage, id int
	exit      model.Port
	seen      bool // a seenByLarger has come for this mark
}

type (
	marking struct {
		stage, id, hops, handrail int
		sawLarger                 bool
	}
	seenByLarger struct{ stage, target int }
	// The notification runs along the leader's row, and from there up each column.
	alongRow    struct{ hops, handrail int }
	alongColumn struct{ hops, handrail int }
)

func newMarkBoundary(task.None) *markBoundary { return &markBoundary{compass: labels{}} }

func side(x *model.Node) int {
	rows, _ := x.Dimensions()
	return rows
}

// boundary gives the hops of each straight leg in a stage, and the number of legs.
func boundary(x *model.Node, stage int) (hops, legs int) {
	if d := int(math.Ceil(math.Pow(alpha, float64(stage)))); d < side(x) {
		return d - 1, 4
	}
	return side(x), 2
}

func wraps(x *model.Node, stage int) bool {
	_, legs := boundary(x, stage)
	return legs == 2
}

func (b *markBoundary) Spontaneously(x *model.Node) {
	x.Become(candidate)
	b.advance(x)
}

// advance starts the next stage, unless two have wrapped around.
func (b *markBoundary) advance(x *model.Node) {
	north, east := b.compass.axes(x)
	stage := b.mark.stage + 1
	if stage > 2 && wraps(x, stage-2) {
		b.notifyRow(x, heading{east, north}, 0)
		b.finish(x, task.Leader)
		return
	}
	x.Count(startersOf(stage))
	b.mark, b.back = mark{stage: stage, id: x.ID()}, false
	b.carry(x, heading{north, east}, marking{stage: stage, id: x.ID()})
}

func (b *markBoundary) carry(x *model.Node, h heading, m marking) {
	m.hops, m.handrail = m.hops+1, b.compass.handrail(x, h.side)
	x.Send(h.ahead, m)
}

func (b *markBoundary) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if x.Finished() {
		return
	}
	if x.Status() == model.Asleep {
		x.Become(relay)
	}
	switch m := m.(type) {
	case marking:
		b.marked(x, sender, m)
	case seenByLarger:
		if b.mark.yieldsTo(m.stage, m.target) {
			x.Hold() // it has overtaken its marking
		} else if m.stage == b.mark.stage {
			b.seen(x)
		}
	case alongRow:
		b.notifyRow(x, b.compass.arrive(x, sender, m.handrail), m.hops)
		b.finish(x, task.Follower)
	case alongColumn:
		b.notifyColumn(x, b.compass.arrive(x, sender, m.handrail), m.hops)
		b.finish(x, task.Follower)
	}
}

func (k mark) yieldsTo(stage, id int) bool { return stage > k.stage || stage == k.stage && id < k.id }

func (b *markBoundary) marked(x *model.Node, sender model.Port, m marking) {
	h := b.compass.arrive(x, sender, m.handrail)
	leg, legs := boundary(x, m.stage)
	if m.hops%leg == 0 {
		h = heading{h.side, sender}
	}
	switch {
	case b.mark.yieldsTo(m.stage, m.id):
		m.sawLarger = m.sawLarger || m.stage == b.mark.stage
		b.mark, b.back = mark{stage: m.stage, id: m.id, exit: h.ahead}, false
		b.carry(x, h, m)
		x.Become(relay)
	case m.stage < b.mark.stage:
	case m.id > b.mark.id:
		b.seen(x)
	case m.hops < leg*legs: // it has wrapped around, and is half way
		b.carry(x, h, m)
	case !m.sawLarger || b.mark.seen:
		b.advance(x)
	default:
		b.back = true
	}
}

// seen tells the owner of the mark, once, that it has stopped a larger id.
func (b *markBoundary) seen(x *model.Node) {
	if !b.mark.seen && x.Status() != candidate {
		x.Send(b.mark.exit, seenByLarger{b.mark.stage, b.mark.id})
	}
	if b.mark.seen = true; b.back {
		b.advance(x)
	}
}

func (b *markBoundary) notifyRow(x *model.Node, h heading, hops int) {
	if hops+1 < side(x) {
		x.Send(h.ahead, alongRow{hops + 1, b.compass.handrail(x, h.side)})
	}
	b.notifyColumn(x, heading{h.side, h.ahead}, 0)
}

func (b *markBoundary) notifyColumn(x *model.Node, h heading, hops int) {
	if hops+1 < side(x) {
		x.Send(h.ahead, alongColumn{hops + 1, b.compass.handrail(x, h.side)})
	}
}

func (b *markBoundary) finish(x *model.Node, status model.Status) {
	*b = markBoundary{}
	x.Finish(status)
}

// MarkBoundary has the candidates mark out ever larger squares, until they wrap around the torus.
var MarkBoundary = properties.Elect.SolvedBy(model.Define(newMarkBoundary), properties.Spec{
	Name:   "mark-boundary",
	Source: "Santoro §3.4.2",
	Restrictions: properties.Restrictions{
		Topology: properties.Torus, Oriented: true, IDs: true, Knows: model.Dimensions, Also: squares,
	},
	Bounds: slices.Concat([]properties.Bound{
		{Of: properties.Messages, Is: "<= B"},
		{Of: properties.Messages, Is: "<= 56*n"},
		{Of: properties.Messages, Is: "= alone", When: "k == 1"},
	}, territoryBounds),
	Variables: territoryVariables,
	ProveUpTo: belowEveryTorus,
	Witness:   &properties.Example{Graph: "torus:3x3", Initiators: "0,6,7"},
	Repairs: []string{
		"A relay forwards one SeenbyLarger for each mark that it bears. With one for the whole stage, as rule (V) reads, there may be no leader.",
		"A SeenbyLarger that overtakes its Marking waits for it. Without that the text needs FIFO links, which it does not ask for.",
		"A Marking replaces a mark of an earlier stage, and a message of an earlier stage than the mark is dropped. The text does not say what happens when stages meet.",
	},
}).With(markBoundaryVariants...)

var squares = &properties.Narrowing{Says: "a square of side 3 or more", Admits: func(g *model.Network) bool {
	f := g.Family()
	return f.Rows == f.Columns && f.Rows >= 3
}}
