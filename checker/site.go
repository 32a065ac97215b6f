package checker

import (
	"math/big"
	"math/bits"

	"github.com/everyway-go/everyway/internal/intern"
	"github.com/everyway-go/everyway/model"
)

// A site is an instance as the exhaustive engines see it: numbers in a table.
// Engines that take turns on an instance share its site.
type site struct {
	*table
	*ledger
	judge  *judge
	in     *model.Instance
	timed  int32   // which of an outcome's weights count
	starts []int32 // each node's initial local
	// longest is the most steps that a sampled execution took.
	longest int
	cells   cells

	steps    map[[3]int32]uint32 // node and two sights: the local invariants broken
	ends     intern.Lists        // sights, then whether a message is stranded
	endings  []ending
	crowds   intern.Lists
	breaches [][]breach // by crowd
	outputs  intern.Lists
	key      []int32
	seen     []model.Observation
}

// An ending is a final configuration, as far as properties can tell.
type ending struct {
	weight   weight
	outputs  int32
	breaches []breach
}

func newSite(t *table, j *judge, timed bool) (*site, *model.Fault) {
	s := &site{table: t, ledger: t.ledgers[bit(timed)], judge: j, in: j.in, timed: bit(timed),
		starts: make([]int32, j.in.Nodes()), steps: map[[3]int32]uint32{}}
	sys := j.system(s.layout)
	for x := range s.starts {
		var fault *model.Fault
		t.spend(actionWork)
		if s.starts[x], fault = t.start(j, sys, x); fault != nil {
			return nil, fault
		}
	}
	return s, nil
}

func (s *site) outcomes(local, event int32) []outcome { return s.act(s.judge, local, event) }

// arrival is where a message that a node sends arrives, and as what event.
func (s *site) arrival(node int32, send letter) (to, event int32) {
	y, port := s.in.Peer(int(node), model.Port(send.port))
	return int32(y), s.delivery(int32(port), send.message)
}

// enabled reports whether a state allows an event; for a delivery, whether its
// port is open.
func (s *site) enabled(l *local, event int32) bool {
	switch event {
	case impulse:
		return l.Impulse()
	case alarm:
		return l.Alarm()
	}
	return l.Accepts(s.in, model.Port(s.events[event].port))
}

// restless reports whether a state has an obligatory event of its own.
func (s *site) restless(l *local) bool { return l.Alarm() || l.Impulse() && !s.in.Optional }

// begun reports whether a node's state shows that some entity has initiated.
func (s *site) begun(node int, l *local) bool { return s.locals[s.starts[node]].Fresh() && !l.Fresh() }

// broken has a bit for each local invariant that an outcome breaks at a node.
func (s *site) broken(node, from int32, o *outcome) uint32 {
	if o.fault != nil || s.locals[from].sight == s.locals[o.next].sight {
		return 0
	}
	key := [3]int32{node, s.locals[from].sight, s.locals[o.next].sight}
	mask, ok := s.steps[key]
	if !ok {
		if before, after := s.observed[key[1]], s.observed[key[2]]; s.judge.changed(before, after) {
			for _, b := range s.judge.local(int(node), before, after) {
				mask |= 1 << (b.property - firstInvariant)
			}
		}
		s.steps[key] = mask
	}
	return mask
}

// idle reports whether an event would be taken and change nothing.
func (s *site) idle(local, event int32) bool {
	if !s.enabled(s.locals[local], event) {
		return false
	}
	o := s.outcomes(local, event)
	return len(o) == 1 && o[0].next == local && len(o[0].sends) == 0 && o[0].weights[s.timed] == 0
}

func (s *site) observations(sights []int32) []model.Observation {
	s.seen = s.seen[:0]
	for _, sight := range sights {
		s.seen = append(s.seen, s.observed[sight])
	}
	return s.seen
}

// A search is one engine's work on a site.
type search struct {
	*site
	name  string
	found map[int]finding // by property
	// costs is the profile of all executions. An engine sets it, and witness, once
	// it has covered them.
	costs   profile
	witness func(goal) model.Trace
	// configurations counts what has been visited. It may be nil.
	configurations func() *big.Int
	results        map[int32]bool // the distinct final vectors of outputs
	cyclic         bool           // the engine declined because some execution can loop
	settled        bool           // only results are left to read off, so other engines need no more turns
	nextProbe      int
}

// A finding is an execution that violates a property.
type finding struct {
	property int
	trace    model.Trace
	// fault is set if the last event hangs or is impure, so that a replay is no
	// use to confirm it.
	fault *model.Fault
	// runaway is set if only the cap on messages ended a sample.
	runaway bool
}

func (s *site) search(name string) *search {
	r := &search{site: s, name: name, found: map[int]finding{}, results: map[int32]bool{}, nextProbe: 256 + 4*s.longest}
	sights := make([]int32, len(s.starts))
	for x, l := range s.starts {
		sights[x] = s.locals[l].sight
		r.report(s.judge.local(x, s.observed[sights[x]], s.observed[sights[x]]), func() []model.Event { return nil })
	}
	return r
}

// A trail gives the events that lead to where an engine is.
type trail func() []model.Event

func (s *search) note(property int, path trail) {
	if _, known := s.found[property]; !known {
		s.found[property] = finding{property: property, trace: model.Trace{Events: path()}}
	}
}

func (s *search) report(breaches []breach, path trail) {
	for _, b := range breaches {
		s.note(b.property, path)
	}
}

// blame records what is wrong with a step that can really happen. A fault ends
// the search.
func (s *search) blame(node, event int32, o *outcome, broken uint32, path trail) {
	then := func() []model.Event { return append(path(), s.event(int(node), event, o)) }
	for ; broken != 0; broken &= broken - 1 {
		s.note(firstInvariant+bits.TrailingZeros32(broken), then)
	}
	if o.fault != nil {
		f := finding{property: faultBreach(o.fault).property, trace: model.Trace{Events: then()}}
		if o.fault.Impure || o.fault == s.hung {
			f.fault = o.fault
		}
		s.found[f.property] = f
		panic(halt{fatal: true})
	}
}

// crowd judges a reachable vector of sights by the counting and global invariants.
func (s *search) crowd(sights []int32, path trail) {
	id, added := s.crowds.Add(sights...)
	if added {
		s.work += int64(len(sights))
		s.breaches = append(s.breaches, s.judge.together(s.observations(sights)))
	}
	s.report(s.breaches[id-1], path)
}

// finish judges a reachable final configuration, and returns what its ending
// adds to the tally.
func (s *search) finish(sights []int32, stranded bool, path trail) weight {
	s.key = append(append(s.key[:0], sights...), bit(stranded))
	id, added := s.ends.Add(s.key...)
	if added {
		s.work += int64(4 * len(sights))
		tally, leftover := make([]int, len(s.slots)), ""
		if stranded {
			leftover = "somewhere"
		}
		breaches := s.judge.final(s.observations(sights), leftover, s.layout, tally)
		for x, sight := range sights {
			s.key[x] = s.sights.Get(sight)[1]
		}
		s.endings = append(s.endings, ending{s.weigh(tally), s.outputs.ID(s.key[:len(sights)]...), breaches})
	}
	e := &s.endings[id-1]
	s.results[e.outputs] = true
	s.report(e.breaches, path)
	return e.weight
}

// probe is called as a depth-first search goes down. Queues that grow without
// end never repeat, so at doubling depths it continues the current path fairly
// to see whether that ever ends.
func (s *search) probe(depth int, path trail) {
	if depth < s.nextProbe {
		return
	}
	s.nextProbe *= 2
	if s.audit(); s.condemned != nil {
		panic(halt{limit: "an action is impure", fatal: true})
	}
	x := s.follow(s.judge, hints(path()))
	for _, v := range x.Violations {
		s.found[v.property] = x.finding(v)
	}
	if !x.Final {
		panic(halt{fatal: true})
	}
	if depth > s.judge.sendCap() {
		panic(halt{limit: depthLimit + ": an unfair schedule goes on without ever repeating", fatal: true})
	}
}
