package checker

import (
	"cmp"
	"slices"

	"github.com/everyway-go/everyway/internal/intern"
)

// A cell is one entity's state with the messages on their way to it, so a
// configuration is one cell for each entity.
type cell struct {
	moves   []move
	after   []*cell // by bundle: the cell once that has arrived
	key     uint64  // for hashing configurations
	rank    uint32  // among the cells of its node
	node    int32
	id      int32
	local   int32
	sight   int32
	counted uint32
	traits  traits // 0 until the moves are filled in
	muted   bool   // the impulse is set aside: executions from here never take it
	inbox   []int32
}

type traits uint8

const (
	learned traits = 1 << iota
	obliged        // some move is obligatory
	suspect        // some move faults or breaks a local invariant
	counted        // some counting invariant accepts the state
)

// A move is one outcome of one event in a cell. Those of an event are adjacent.
type move struct {
	next    *cell  // with the entity's messages to itself already in its inbox
	posts   []post // to other entities, one each
	weight  weight
	event   int32
	broken  uint32
	rest    *cell // next, without the messages to itself
	outcome *outcome
}

// A post is a bundle of messages for one entity.
type post struct{ to, bundle int32 }

type cells struct {
	ids     intern.Lists // node, local, muted, inbox
	all     []*cell      // by id-1
	byRank  [][]*cell
	bundles intern.Lists // receiver, events
	ranks   []int32      // by bundle id-1, among the bundles of its receiver
	bundled [][]int32    // by receiver and rank: the bundle id
	spare   []cell
	key     []int32
}

// initial gives each entity's first cell.
func (s *site) initial() []*cell {
	if s.cells.byRank == nil {
		s.cells.byRank, s.cells.bundled = make([][]*cell, len(s.starts)), make([][]int32, len(s.starts))
	}
	vector := make([]*cell, len(s.starts))
	for x, local := range s.starts {
		vector[x] = s.cell(int32(x), local, false, nil, nil)
	}
	return vector
}

// cell interns the cell whose inbox is front followed by back.
func (s *site) cell(node, local int32, muted bool, front, back []int32) *cell {
	cs, l := &s.cells, s.locals[local]
	muted = muted && l.Impulse()
	cs.key = append(append(append(cs.key[:0], node, local, bit(muted)), front...), back...)
	s.work += int64(4 + len(cs.key)/4)
	id, added := cs.ids.Add(cs.key...)
	if added {
		if len(cs.spare) == 0 {
			cs.spare = make([]cell, min(16+len(cs.all), 512))
		}
		c := &cs.spare[0]
		*c = cell{id: id, key: intern.Mix(uint64(id)), node: node, local: local, sight: l.sight, counted: l.counted, muted: muted,
			rank: uint32(len(cs.byRank[node])), inbox: slices.Clone(cs.key[3:])}
		cs.spare, cs.all, cs.byRank[node] = cs.spare[1:], append(cs.all, c), append(cs.byRank[node], c)
	}
	return cs.all[id-1]
}

func (s *site) mute(c *cell) *cell { return s.cell(c.node, c.local, true, c.inbox, nil) }

// live reports whether executions from a cell can still take its impulse.
func (s *site) live(c *cell) bool { return !c.muted && s.locals[c.local].Impulse() }

// receive is the cell after a bundle has arrived.
func (s *site) receive(c *cell, bundle int32) *cell {
	if int(bundle) < len(c.after) && c.after[bundle] != nil {
		return c.after[bundle]
	}
	return s.enqueue(c, bundle)
}

func (s *site) enqueue(c *cell, bundle int32) *cell {
	inbox := append(append(make([]int32, 0, 32), c.inbox...), s.bundle(post{c.node, bundle})...)
	for i := len(c.inbox); i < len(inbox); i++ {
		for j := i; j > 0 && s.order(s.events[inbox[j-1]], s.events[inbox[j]]) > 0; j-- {
			inbox[j-1], inbox[j] = inbox[j], inbox[j-1]
		}
	}
	if missing := int(bundle) + 1 - len(c.after); missing > 0 {
		c.after = append(c.after, make([]*cell, missing)...)
	}
	c.after[bundle] = s.cell(c.node, c.local, c.muted, inbox, nil)
	return c.after[bundle]
}

// order sorts letters by port and, where links keep no order, by message.
func (s *site) order(a, b letter) int {
	if a.port != b.port || s.in.FIFO {
		return cmp.Compare(a.port, b.port)
	}
	return cmp.Compare(a.message, b.message)
}

func (s *site) bundle(p post) []int32 {
	return s.cells.bundles.Get(s.cells.bundled[p.to][p.bundle])[1:]
}

// posts groups a node's sends by receiver.
func (s *site) posts(node int32, sends []letter) []post {
	if len(sends) == 0 {
		return nil
	}
	cs, arrivals := &s.cells, make([]post, len(sends))
	for i, send := range sends {
		arrivals[i].to, arrivals[i].bundle = s.arrival(node, send)
	}
	slices.SortStableFunc(arrivals, func(a, b post) int { return cmp.Compare(a.to, b.to) })
	posts := arrivals[:0]
	for i := 0; i < len(arrivals); {
		to := arrivals[i].to
		for cs.key = append(cs.key[:0], to); i < len(arrivals) && arrivals[i].to == to; i++ {
			cs.key = append(cs.key, arrivals[i].bundle)
		}
		id, added := cs.bundles.Add(cs.key...)
		if added {
			cs.ranks, cs.bundled[to] = append(cs.ranks, int32(len(cs.bundled[to]))), append(cs.bundled[to], id)
		}
		posts = append(posts, post{to, cs.ranks[id-1]})
	}
	return posts
}

// learn fills in the moves of a cell, if that has not been done.
func (s *site) learn(c *cell) {
	if c.traits == 0 {
		s.learnMoves(c)
	}
}

func (s *site) learnMoves(c *cell) {
	l := s.locals[c.local]
	moves, all := make([]move, 0, len(c.inbox)+1), learned|traits(bit(c.counted != 0))*counted
	add := func(event int32, front, back []int32) {
		outcomes := s.outcomes(c.local, event)
		for i := range outcomes {
			o := &outcomes[i]
			m := move{event: event, outcome: o, weight: o.weights[s.timed], broken: s.broken(c.node, c.local, o)}
			if o.fault == nil {
				m.rest, m.posts = s.cell(c.node, o.next, c.muted, front, back), s.posts(c.node, o.sends)
				m.next = m.rest
				if own := slices.IndexFunc(m.posts, func(p post) bool { return p.to == c.node }); own >= 0 {
					m.next, m.posts = s.receive(m.rest, m.posts[own].bundle), slices.Delete(m.posts, own, own+1)
				}
			}
			all |= traits(bit(event != impulse || !s.in.Optional))*obliged | traits(bit(o.fault != nil || m.broken != 0))*suspect
			moves = append(moves, m)
		}
	}
	if s.live(c) {
		add(impulse, c.inbox, nil)
	}
	if l.Alarm() {
		add(alarm, c.inbox, nil)
	}
	for i, event := range c.inbox {
		if s.enabled(l, event) && (i == 0 || s.order(s.events[c.inbox[i-1]], s.events[event]) != 0) {
			add(event, c.inbox[:i], c.inbox[i+1:])
		}
	}
	c.moves, c.traits = moves, all
}

// inspect blames the suspect moves of a cell in a reachable configuration.
func (s *search) inspect(c *cell, path trail) {
	for i := range c.moves {
		s.blame(c.node, c.moves[i].event, c.moves[i].outcome, c.moves[i].broken, path)
	}
}

func sightsOf(buf []int32, vector []*cell) []int32 {
	buf = buf[:0]
	for _, c := range vector {
		buf = append(buf, c.sight)
	}
	return buf
}

// rest judges a reachable configuration without obligatory moves. It returns
// the profile of ending there, which is empty unless the configuration is final.
func (s *search) rest(vector []*cell, path trail) profile {
	begun, stranded := false, false
	for x, c := range vector {
		l := s.locals[c.local]
		if s.restless(l) {
			return 0
		}
		begun, stranded = begun || s.begun(x, l), stranded || len(c.inbox) > 0 || l.Held() > 0
	}
	if !begun {
		return 0
	}
	s.cells.key = sightsOf(s.cells.key, vector)
	return s.shift(s.unit, s.finish(s.cells.key, stranded, path))
}
