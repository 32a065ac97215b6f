package checker

import (
	"math"
	"math/big"
	"slices"

	"github.com/everyway-go/everyway/internal/intern"
	"github.com/everyway-go/everyway/model"
)

// explicit is plain search: it visits every configuration once, depth first,
// and folds the costs back over the strongly connected components.
//
// A row's mark is its profile once its component is complete, and until then
// open plus its position among the unfinished rows.
type explicit struct {
	*search
	seen       *visited
	bits       uint // for each cell
	fields     []field
	vector     []*cell
	frames     []frame
	successors []successor
	words      []uint32 // of the successors
	unfinished []uint32
	overflow   bool // a cell's rank does not fit in bits
	sights     []int32
	path       trail
	warmed     uint32
}

const open = 1 << 31

// A field says where an entity's cell is in a row.
type field struct{ word, shift uint32 }

type successor struct {
	hash   uint64
	weight weight
	node   int32
	move   int32
}

// A frame is a row whose successors first to end are being explored.
type frame struct {
	row              uint32
	first, next, end int32
	position, low    uint32 // among the unfinished: its own, and the earliest that it reaches
	costs            profile
}

// runExplicit starts again, with more bits for a cell, if an entity turns out
// to have too many. The cells that it has learned are kept.
func runExplicit(s *search) {
	for _, bits := range []uint{10, 16, 32} {
		e := &explicit{search: s, bits: bits, vector: s.initial()}
		e.path = e.trail
		perWord := 32 / int(bits)
		for x := range e.vector {
			e.fields = append(e.fields, field{uint32(x / perWord), uint32(x%perWord) * uint32(bits)})
		}
		e.seen = newVisited((len(e.vector)+perWord-1)/perWord, s.reserve)
		s.configurations = func() *big.Int { return big.NewInt(int64(e.seen.count)) }
		if e.explore() {
			s.costs, s.witness = profile(*e.seen.mark(0)), e.witnessOf
			return
		}
	}
}

func (e *explicit) explore() (complete bool) {
	width := e.seen.width
	root := make([]uint32, width) // each entity's first cell has rank 0
	_, slot := e.seen.find(root, hashRow(root))
	e.enter(root, hashRow(root), slot)
	for len(e.frames) > 0 && !e.overflow {
		f := &e.frames[len(e.frames)-1]
		if f.next == f.end {
			e.leave()
			continue
		}
		next, words := &e.successors[f.next], e.words[int(f.next)*width:][:width]
		row, slot := e.seen.find(words, next.hash)
		if row == nil {
			e.enter(words, next.hash, slot)
			continue
		}
		f.next++
		if mark := row[width]; mark >= open {
			f.low = min(f.low, mark-open)
		} else {
			f.costs = e.merge(f.costs, e.shift(profile(mark), next.weight))
		}
	}
	return !e.overflow
}

// enter stores a new configuration, judges it and lists its successors.
func (e *explicit) enter(words []uint32, hash uint64, slot uint32) {
	position := uint32(len(e.unfinished))
	row := e.seen.add(words, hash, slot, open+position)
	e.unfinished = append(intern.Grow(e.reserve, e.unfinished, 1), row)
	f := frame{row: row, first: int32(len(e.successors)), position: position, low: math.MaxUint32}
	busy, suspect, counted := e.expand(row)
	if suspect {
		for _, c := range e.vector {
			e.inspect(c, e.path)
		}
	}
	if counted || e.hasGlobal {
		e.sights = sightsOf(e.sights, e.vector)
		e.crowd(e.sights, e.path)
	}
	if !busy {
		f.costs = e.rest(e.vector, e.path)
	}
	e.probe(len(e.frames), e.path)
	f.next, f.end = f.first, int32(len(e.successors))
	e.frames = append(intern.Grow(e.reserve, e.frames, 1), f)
	e.spend(int(1+f.end-f.first) * (1 + e.seen.width/8))
}

func (e *explicit) leave() {
	f := e.frames[len(e.frames)-1]
	e.frames = e.frames[:len(e.frames)-1]
	e.drop(int(f.first))
	switch {
	case f.low > f.position:
		*e.seen.mark(f.row), e.unfinished = uint32(f.costs), e.unfinished[:f.position]
	case f.low == f.position:
		e.component(e.unfinished[f.position:])
		e.unfinished = e.unfinished[:f.position]
	}
	if len(e.frames) > 0 {
		parent := &e.frames[len(e.frames)-1]
		if f.low < f.position {
			parent.low = min(parent.low, f.low)
		} else {
			parent.costs = e.merge(parent.costs, e.shift(profile(*e.seen.mark(f.row)), e.successors[parent.next].weight))
		}
		parent.next++
	}
}

func (e *explicit) drop(first int) {
	e.successors, e.words = e.successors[:first], e.words[:first*e.seen.width]
}

func (e *explicit) cellOf(words []uint32, node int32) *cell {
	return e.cells.byRank[node][words[e.fields[node].word]>>(e.fields[node].shift&31)&uint32(1<<e.bits-1)]
}

// expand unpacks a row into e.vector, and appends its successors. It also reads
// the slot of each, so that the cache misses overlap.
func (e *explicit) expand(row uint32) (busy, suspect, counted bool) {
	width, vector, fields := e.seen.width, e.vector, e.fields
	words, count := e.seen.row(row)[:width], 0
	for x := range vector {
		c := e.cellOf(words, int32(x))
		e.learn(c)
		vector[x], count = c, count+len(c.moves)
		busy, suspect, counted = busy || c.busy, suspect || c.suspect, counted || c.counted != 0
	}
	successors, all := intern.Grow(e.reserve, e.successors, count), intern.Grow(e.reserve, e.words, count*width)
	first, ranks := len(successors), uint32(0)
	for x, c := range vector {
		for i := range c.moves {
			m := &c.moves[i]
			if m.next == nil {
				continue
			}
			all = all[:len(all)+width]
			next := all[len(all)-width:]
			for k, w := range words {
				next[k] = w
			}
			next[fields[x].word] ^= (c.rank ^ m.next.rank) << (fields[x].shift & 31)
			ranks |= m.next.rank
			for _, p := range m.posts {
				was := vector[p.to]
				now := e.receive(was, p.bundle)
				next[fields[p.to].word] ^= (was.rank ^ now.rank) << (fields[p.to].shift & 31)
				ranks |= now.rank
			}
			successors = append(successors, successor{hashRow(next), m.weight, int32(x), int32(i)})
		}
	}
	for i := first; i < len(successors); i++ {
		e.warmed += e.seen.slots[e.seen.home(successors[i].hash)]
	}
	e.successors, e.words, e.overflow = successors, all, e.overflow || uint64(ranks)>>e.bits != 0
	return busy, suspect, counted
}

// eventOf is the event that leads from a row to one of its successors.
func (e *explicit) eventOf(row uint32, next successor) model.Event {
	m := e.moveOf(row, next)
	return e.event(int(next.node), m.event, m.outcome)
}

func (e *explicit) moveOf(row uint32, next successor) *move {
	return &e.cellOf(e.seen.row(row), next.node).moves[next.move]
}

func (e *explicit) trail() []model.Event {
	events := make([]model.Event, len(e.frames))
	for i, f := range e.frames {
		events[i] = e.eventOf(f.row, e.successors[f.next])
	}
	return events
}

// An edge is a successor that has been visited.
type edge struct {
	successor
	to, mark uint32
}

// edges lists the successors of a row that has been explored.
func (e *explicit) edges(row uint32) (edges []edge, busy bool) {
	first, width := len(e.successors), e.seen.width
	busy, _, _ = e.expand(row)
	for i := first; i < len(e.successors); i++ {
		words, to := e.seen.find(e.words[i*width:][:width], e.successors[i].hash)
		edges = append(edges, edge{e.successors[i], to, words[width]})
	}
	e.drop(first)
	e.spend(1 + len(edges))
	return edges, busy
}

func (e *explicit) witnessOf(want goal) (trace model.Trace) {
	hops := e.route(&e.meter, 0, want, func(row int32) (end profile, ways []way) {
		edges, busy := e.edges(uint32(row))
		if !busy {
			end = e.rest(e.vector, e.path)
		}
		for i, edge := range edges {
			ways = append(ways, way{int32(edge.to), edge.weight, profile(edge.mark), i})
		}
		return end, slices.Clip(ways)
	})
	for _, h := range hops {
		edges, _ := e.edges(uint32(h.from))
		trace.Events = append(trace.Events, e.eventOf(uint32(h.from), edges[h.label].successor))
	}
	return trace
}
