package checker

import (
	"math"
	"math/big"

	"github.com/everyway-go/everyway/internal/intern"
	"github.com/everyway-go/everyway/model"
)

// explicit is plain search: it visits every configuration once, depth first,
// and folds the costs back over the strongly connected components.
//
// A configuration's mark is its profile plus one once its component is
// complete, and until then open plus its position among the unfinished.
type explicit struct {
	*search
	seen       visited
	bits       uint32 // for each cell
	fields     []field
	next       []int32 // the head of a successor
	vector     []*cell
	frames     []frame
	successors []successor
	unfinished []spot
	overflow   bool // a cell's rank does not fit in bits
	sights     []int32
	path       trail
}

const open = 1 << 31

// A field says where an entity's cell is: in a word of the head, or if that is
// negative, in the tail.
type field struct {
	word  int32
	shift uint32
}

type successor struct {
	spot
	weight     weight
	node, move int32
}

// A frame is a configuration whose successors first to end are being explored.
type frame struct {
	spot
	first, next, end int32
	position, low    uint32 // among the unfinished: its own, and the earliest that it reaches
	costs            profile
}

// runExplicit starts again, with more bits for a cell, if an entity turns out
// to have too many. The cells that it has learned are kept.
func runExplicit(s *search) {
	for _, bits := range []int{10, 16, 32} {
		e := &explicit{search: s, bits: uint32(bits), vector: s.initial()}
		e.path, e.seen.reserve, e.seen.heads.Reserve = e.trail, s.reserve, s.reserve
		for x := range e.vector {
			f := field{int32(x / (32 / bits)), uint32(x % (32 / bits) * bits)}
			if back := len(e.vector) - 1 - x; back < 64/bits {
				f = field{-1, uint32(back * bits)}
			} else if f.shift == 0 {
				e.next = append(e.next, 0)
			}
			e.fields = append(e.fields, f)
		}
		s.configurations = func() *big.Int { return big.NewInt(e.seen.count) }
		root := spot{head: e.seen.head(e.next)} // each entity's first cell has rank 0
		if e.explore(root) {
			s.costs, s.witness = profile(*e.seen.at(root)-1), func(want goal) model.Trace { return e.witnessOf(root, want) }
			return
		}
	}
}

func (e *explicit) explore(root spot) (complete bool) {
	for e.enter(root); len(e.frames) > 0 && !e.overflow; {
		if f := &e.frames[len(e.frames)-1]; e.skipVisited(f) {
			e.enter(e.successors[f.next].spot)
		} else {
			e.leave()
		}
	}
	return !e.overflow
}

// skipVisited folds in successors up to a new one, and reports whether there is one.
func (e *explicit) skipVisited(f *frame) bool {
	for ; f.next < f.end; f.next++ {
		next := &e.successors[f.next]
		switch mark := *e.seen.at(next.spot); {
		case mark == 0:
			return true
		case mark >= open:
			f.low = min(f.low, mark-open)
		case next.weight == 0:
			f.costs = e.merge(f.costs, profile(mark-1))
		default:
			f.costs = e.merge(f.costs, e.shift(profile(mark-1), next.weight))
		}
	}
	return false
}

// enter stores a new configuration, judges it and lists its successors.
func (e *explicit) enter(at spot) {
	f := frame{spot: at, first: int32(len(e.successors)), position: uint32(len(e.unfinished)), low: math.MaxUint32}
	e.seen.add(at, open+f.position)
	e.unfinished = append(intern.Grow(e.reserve, e.unfinished, 1), at)
	traits := e.expand(at)
	if traits&suspect != 0 {
		for _, c := range e.vector {
			e.inspect(c, e.path)
		}
	}
	if traits&counted != 0 || e.hasGlobal {
		e.sights = sightsOf(e.sights, e.vector)
		e.crowd(e.sights, e.path)
	}
	if traits&obliged == 0 {
		f.costs = e.rest(e.vector, e.path)
	}
	e.probe(len(e.frames), e.path)
	f.next, f.end = f.first, int32(len(e.successors))
	e.frames = append(intern.Grow(e.reserve, e.frames, 1), f)
	e.spend(int(2+f.end-f.first) * (1 + len(e.next)/8))
}

// leave finishes a frame. Its parent then meets it as a visited successor.
func (e *explicit) leave() {
	f := &e.frames[len(e.frames)-1]
	e.frames, e.successors = e.frames[:len(e.frames)-1], e.successors[:f.first]
	switch {
	case f.low > f.position:
		*e.seen.at(f.spot), e.unfinished = uint32(f.costs)+1, e.unfinished[:f.position]
	case f.low == f.position:
		e.component(e.unfinished[f.position:])
		e.unfinished = e.unfinished[:f.position]
	default:
		parent := &e.frames[len(e.frames)-1]
		parent.low = min(parent.low, f.low)
	}
}

func (e *explicit) rank(head []int32, tail uint64, f field) uint32 {
	if f.word >= 0 {
		tail = uint64(uint32(head[f.word]))
	}
	return uint32(tail >> (f.shift & 63) & (1<<(e.bits&63) - 1))
}

func (e *explicit) cellOf(at spot, node int32) *cell {
	return e.cells.byRank[node][e.rank(e.seen.heads.Get(at.head), at.tail, e.fields[node])]
}

// flip changes a field of the next head or of the tail, which it returns.
func (e *explicit) flip(tail uint64, f field, change uint32) uint64 {
	if f.word < 0 {
		return tail ^ uint64(change)<<(f.shift&63)
	}
	e.next[f.word] ^= int32(change << (f.shift & 31))
	return tail
}

// expand unpacks a configuration into e.vector, and appends its successors.
func (e *explicit) expand(at spot) (all traits) {
	head, vector, fields, count := e.seen.heads.Get(at.head), e.vector, e.fields, 0
	for x, c := range vector {
		if rank := e.rank(head, at.tail, fields[x]); rank != c.rank {
			c = e.cells.byRank[x][rank]
			vector[x] = c
		}
		e.learn(c)
		all, count = all|c.traits, count+len(c.moves)
	}
	successors, ranks := intern.Grow(e.reserve, e.successors, count), uint32(0)
	copy(e.next, head)
	for x, c := range vector {
		for i := range c.moves {
			m := &c.moves[i]
			if m.next == nil {
				continue
			}
			tail, word := e.flip(at.tail, fields[x], c.rank^m.next.rank), fields[x].word
			ranks |= m.next.rank
			for _, p := range m.posts {
				was := vector[p.to]
				now := e.receive(was, p.bundle)
				tail, word, ranks = e.flip(tail, fields[p.to], was.rank^now.rank), max(word, fields[p.to].word), ranks|now.rank
			}
			successors = successors[:len(successors)+1]
			next := &successors[len(successors)-1]
			if next.tail, next.head, next.weight, next.node, next.move = tail, at.head, m.weight, int32(x), int32(i); word >= 0 {
				next.head = e.seen.head(e.next)
				copy(e.next, head)
			}
		}
	}
	e.successors, e.overflow = successors, e.overflow || uint64(ranks)>>e.bits != 0
	return all
}

func (e *explicit) moveOf(from spot, next successor) *move {
	return &e.cellOf(from, next.node).moves[next.move]
}

// eventOf is the event that leads to a successor.
func (e *explicit) eventOf(from spot, next successor) model.Event {
	m := e.moveOf(from, next)
	return e.event(int(next.node), m.event, m.outcome)
}

func (e *explicit) trail() []model.Event {
	events := make([]model.Event, len(e.frames))
	for i, f := range e.frames {
		events[i] = e.eventOf(f.spot, e.successors[f.next])
	}
	return events
}

// successorsOf lists them again for a configuration that has been explored.
func (e *explicit) successorsOf(at spot) (successors []successor, all traits) {
	first := len(e.successors)
	all = e.expand(at)
	successors, e.successors = append(successors, e.successors[first:]...), e.successors[:first]
	e.spend(1 + len(successors))
	return successors, all
}

func (e *explicit) witnessOf(root spot, want goal) (trace model.Trace) {
	var vertices intern.Lists
	vertex := func(s spot) int32 { return vertices.ID(s.head, int32(s.tail), int32(s.tail>>32)) }
	spotOf := func(v int32) spot {
		words := vertices.Get(v)
		return spot{uint64(uint32(words[1])) | uint64(words[2])<<32, words[0]}
	}
	for _, h := range e.route(&e.meter, vertex(root), want, func(v int32) (end profile, ways []way) {
		successors, all := e.successorsOf(spotOf(v))
		if all&obliged == 0 {
			end = e.rest(e.vector, e.path)
		}
		for i, next := range successors {
			ways = append(ways, way{vertex(next.spot), next.weight, profile(*e.seen.at(next.spot) - 1), i})
		}
		return end, ways
	}) {
		successors, _ := e.successorsOf(spotOf(h.from))
		trace.Events = append(trace.Events, e.eventOf(spotOf(h.from), successors[h.label]))
	}
	return trace
}
