package checker

import (
	"math/big"
	"math/bits"
	"slices"
	"sync"

	"github.com/everyway-go/everyway/internal/intern"
	"github.com/everyway-go/everyway/model"
)

// reduced is explicit search with persistent sets that are justified afterwards.
// It explores one event first; the search below says what can still be sent to
// the event's entity; and if the event commutes with all of that, any execution
// that delays it can have it moved to the front, so the other events are skipped.
//
// It keeps every final configuration, cost and local step. It declines global
// invariants, counts that an entity can leave, and executions that can loop.
type reduced struct {
	*search
	*beliefs
	vector   []*cell
	hash     uint64
	active   []uint64      // a bit for each entity with a move
	notes    []notes       // by cell id
	verdicts intern.Chains // a hopeful's id and a future: whether it commutes
	hopefuls int32
	undo     []*cell
	tried    []tried
	steps    []step // the current path
	spare    [][]future
	path     trail
	visits   int64
	sights   []int32

	index    intern.Memo // hash to the first entry that has it
	entries  []entry
	rows     []int32 // for each entry, its cells and then its futures
	sampled  uint64  // a configuration is stored if these bits of its hash are 0
	arcs     []arc
	keepArcs bool
}

type step struct {
	node int32
	move *move
}

// A subtree is what the search below a configuration found.
type subtree struct {
	costs profile
	arcs  int32 // the last of its arcs plus one
}

// An arc is an explored move, or an ending, kept for witnesses.
type arc struct {
	cell, move int32 // a negative move is an ending or a muting
	below      subtree
	previous   int32
}

const (
	endingArc = -1 - iota
	mutingArc
)

type entry struct {
	subtree
	open bool
}

// tried is an event that a visit has explored, and its entity's future after it.
type tried struct {
	node, event int32
	ahead       future
}

// A visit is the work on one configuration.
type visit struct {
	subtree
	out      []future // for each entity, all that can be sent to it from here
	explored int
	tried    int // where its events start in reduced.tried
}

func runReduced(s *search) {
	if s.hasGlobal {
		panic(halt{})
	}
	b := &beliefs{walker: newWalker(s.site), alphabets: make([][]int32, len(s.starts)), held: map[belief]bool{}}
	_, root := searchReduced(s, b, false)
	// Few searches need a witness, so the arcs for one come from a second search.
	again := sync.OnceValues(func() (*reduced, subtree) { return searchReduced(s, b, true) })
	s.costs, s.witness = root.costs, func(want goal) model.Trace {
		r, root := again()
		return r.witnessOf(root, want)
	}
}

// searchReduced searches until its beliefs are confirmed.
func searchReduced(s *search, b *beliefs, keepArcs bool) (*reduced, subtree) {
	for n := len(s.starts); ; {
		r := &reduced{search: s, beliefs: b, keepArcs: keepArcs, vector: make([]*cell, n), active: make([]uint64, (n+63)/64),
			sampled: 1<<bits.Len(uint(n+16)) - 1}
		r.path, r.index.Reserve, r.verdicts.Reserve = r.trail, s.reserve, s.reserve
		s.configurations = func() *big.Int { return big.NewInt(r.visits) }
		for _, c := range s.initial() {
			r.hash ^= c.key
			r.vector[c.node] = c
			r.put(c)
		}
		if root := r.visit(make([]future, n)); b.confirm() {
			return r, root
		}
	}
}

// put makes c the cell of its entity.
func (r *reduced) put(c *cell) {
	r.hash ^= r.vector[c.node].key ^ c.key
	r.vector[c.node] = c
	if word := &r.active[uint32(c.node)/64]; c.traits == 0 || len(c.moves) > 0 {
		*word |= 1 << (uint32(c.node) % 64)
	} else {
		*word &^= 1 << (uint32(c.node) % 64)
	}
}

// nextActive is the first entity from x on that has a move, or -1.
func (r *reduced) nextActive(x int) int {
	for w := x / 64; w < len(r.active); w++ {
		for word := r.active[w] >> (x % 64) << (x % 64); word != 0; word &= word - 1 {
			c := r.vector[64*w+bits.TrailingZeros64(word)]
			if r.learn(c); len(c.moves) > 0 {
				return int(c.node)
			}
			r.active[w] &^= 1 << (c.node % 64)
		}
		x = 0
	}
	return -1
}

// visit explores the current configuration, and fills out.
func (r *reduced) visit(out []future) subtree {
	id, found := r.recall()
	if found {
		if r.entries[id].open {
			r.cyclic = true
			panic(halt{})
		}
		copy(out, r.rows[(2*int(id)+1)*len(out):])
		return r.entries[id].subtree
	}
	r.visits++
	r.spend(3)
	if depth := len(r.steps); depth%256 == 255 { // any endless path meets one of these twice
		if r.probe(depth, r.path); depth > maxDepth {
			panic(halt{limit: depthLimit})
		}
		id, found = r.store(), true
	}
	v := visit{out: out, tried: len(r.tried)}
	r.choose(&v)
	r.tried = r.tried[:v.tried]
	if !found && (v.explored != 1 || r.hash>>32&r.sampled == 0) {
		id, found = r.store(), true
	}
	if found {
		r.entries[id] = entry{subtree: v.subtree}
		copy(r.rows[(2*int(id)+1)*len(out):], out)
	}
	return v.subtree
}

func (r *reduced) recall() (int32, bool) {
	id, ok := r.index.Get(int32(r.hash>>34), int32(r.hash))
	if ok {
		for x, stored := range r.rows[2*int(id)*len(r.vector):][:len(r.vector)] {
			if stored != r.vector[x].id {
				return 0, false
			}
		}
	}
	return id, ok
}

func (r *reduced) store() int32 {
	n := len(r.vector)
	r.work += int64(2 + n/8)
	r.rows = intern.Grow(r.reserve, r.rows, 2*n)
	for _, c := range r.vector {
		r.rows = append(r.rows, c.id)
	}
	r.rows, r.entries = r.rows[:len(r.rows)+n], append(intern.Grow(r.reserve, r.entries, 1), entry{open: true})
	return r.index.Put(int32(r.hash>>34), int32(r.hash), int32(len(r.entries)-1))
}

// descend visits the configuration in which c, and then the posts, have
// replaced cells. It returns the future of c's entity from there.
func (r *reduced) descend(v *visit, c *cell, index int32) future {
	out, base := v.out, len(r.undo)
	if v.explored++; v.explored > 1 {
		if len(r.spare) == 0 {
			r.spare = append(r.spare, make([]future, len(out)))
		}
		out, r.spare = r.spare[len(r.spare)-1], r.spare[:len(r.spare)-1]
	}
	var m *move
	if r.undo = append(r.undo, c); index == mutingArc {
		m = &move{next: r.mute(c)}
	} else {
		m = &c.moves[index]
	}
	r.put(m.next)
	for _, p := range m.posts {
		r.undo = append(r.undo, r.vector[p.to])
		r.put(r.receive(r.vector[p.to], p.bundle))
	}
	r.steps = append(r.steps, step{c.node, m})
	below := r.visit(out)
	r.steps = r.steps[:len(r.steps)-1]
	for _, was := range r.undo[base:] {
		r.put(was)
	}
	r.undo = r.undo[:base]
	posts := m.posts
	if m.rest != nil && m.rest != m.next {
		posts = r.posts(c.node, m.outcome.sends)
	}
	for _, p := range posts {
		out[p.to] = r.futures.prependAll(r.bundle(p), out[p.to])
	}
	ahead := out[c.node]
	if v.explored > 1 {
		for x, f := range out {
			v.out[x] = r.futures.union(v.out[x], f)
		}
		r.spare = append(r.spare, out)
		r.work += int64(len(out) / 4)
	}
	r.link(v, arc{cell: c.id, move: index, below: below}, m.weight)
	return ahead
}

func (r *reduced) link(v *visit, a arc, w weight) {
	if v.costs = r.merge(v.costs, r.shift(a.below.costs, w)); r.keepArcs {
		a.previous = v.arcs
		r.arcs = append(intern.Grow(r.reserve, r.arcs, 1), a)
		v.arcs = int32(len(r.arcs))
	}
}

// explore follows every outcome of the event whose moves start at first, once
// in a visit, and returns the entity's future after it.
func (r *reduced) explore(v *visit, c *cell, first int32) (ahead future) {
	event := c.moves[first].event
	for _, t := range r.tried[v.tried:] {
		if t.node == c.node && t.event == event {
			return t.ahead
		}
	}
	for i := first; int(i) < len(c.moves) && c.moves[i].event == event; i++ {
		m := &c.moves[i]
		if c.traits&suspect != 0 {
			r.blame(c.node, event, m.outcome, m.broken, r.path)
		}
		if c.counted&^m.next.counted != 0 {
			panic(halt{})
		}
		ahead = r.futures.union(ahead, r.descend(v, c, i))
	}
	r.tried = append(r.tried, tried{c.node, event, ahead})
	return ahead
}

func (r *reduced) trail() (events []model.Event) {
	for _, s := range r.steps {
		if s.move.outcome != nil {
			events = append(events, r.event(int(s.node), s.move.event, s.move.outcome))
		}
	}
	return events
}

func (r *reduced) witnessOf(root subtree, want goal) (trace model.Trace) {
	s := r.search
	moveOf := func(a arc) *move { return &s.cells.all[a.cell-1].moves[a.move] }
	hops := s.route(&s.meter, root.arcs, want, func(last int32) (end profile, ways []way) {
		for i := last; i != 0; i = r.arcs[i-1].previous {
			switch a := r.arcs[i-1]; a.move {
			case endingArc:
				end = a.below.costs
			case mutingArc:
				ways = append(ways, way{a.below.arcs, 0, a.below.costs, int(i - 1)})
			default:
				ways = append(ways, way{a.below.arcs, moveOf(a).weight, a.below.costs, int(i - 1)})
			}
		}
		slices.Reverse(ways)
		return end, ways
	})
	for _, h := range hops {
		if a := r.arcs[h.label]; a.move >= 0 {
			trace.Events = append(trace.Events, s.event(int(s.cells.all[a.cell-1].node), moveOf(a).event, moveOf(a).outcome))
		}
	}
	return trace
}
