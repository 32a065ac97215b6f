package checker

import (
	"slices"

	"github.com/everyway-go/everyway/internal/intern"
)

// A place is a local state at one node.
type place = int32

// A stride is one outcome of an event at a place.
type stride struct {
	next    place // -1 after a fault
	outcome *outcome
	// clean says that no property could object to the stride: it does not fault,
	// break a local invariant, or take the entity out of a count.
	clean bool
}

// A walker decides whether an event commutes with all that its entity could do
// first. It runs actions on inputs that may be unreachable, so a stride that is
// not clean only means "does not commute".
type walker struct {
	*site
	futures  futures
	placeIDs intern.Memo
	places   []placed
	rowIDs   intern.Memo
	rows     []row // every event that has been tried at a place
	commutes intern.Memo
	aimIDs   intern.Lists
	aims     []aim
	spots    intern.Memo // a place and an aim
	safes    intern.Memo // a spot and a future
	sent     [2][]letter
	nothing  outcome
}

type placed struct{ node, local int32 }

type row struct {
	place   place
	strides []stride
	lost    bool // the event has failed to be persistent here, so others are tried first
}

// An aim is a question to the walker: does event commute with every local run
// that avoids it?
type aim struct {
	event int32
	// group, if not nil, is a cell all of whose enabled events the runs avoid.
	group *cell
	// muted says that the runs never take the impulse.
	muted bool
	// untilLapse limits the question, for an impulse, to the runs that keep it.
	untilLapse bool
}

func newWalker(s *site) *walker {
	w := &walker{site: s, futures: futures{site: s}}
	w.safes.Reserve, w.futures.lists.Reserve = s.reserve, s.reserve
	return w
}

func (w *walker) place(node, local int32) place {
	if p, ok := w.placeIDs.Get(node, local); ok {
		return p
	}
	w.places = append(w.places, placed{node, local})
	return w.placeIDs.Put(node, local, place(len(w.places)-1))
}

// row gives the strides of an event at a place: none if it is not enabled. An
// impulse that has lapsed is the book's nil action.
func (w *walker) row(at place, event int32) (int32, []stride) {
	if id, ok := w.rowIDs.Get(at, event); ok {
		return id, w.rows[id].strides
	}
	p := w.places[at]
	var strides []stride
	switch l := w.locals[p.local]; {
	case w.enabled(l, event):
		outcomes := w.outcomes(p.local, event)
		strides = make([]stride, len(outcomes))
		for i := range outcomes {
			o := &outcomes[i]
			if strides[i] = (stride{next: -1, outcome: o}); o.fault == nil {
				strides[i].next = w.place(p.node, o.next)
				strides[i].clean = w.broken(p.node, p.local, o) == 0 && l.counted&^w.locals[o.next].counted == 0
			}
		}
	case event == impulse:
		strides = []stride{{at, &w.nothing, true}}
	}
	w.work += 4
	w.rows = append(w.rows, row{place: at, strides: strides})
	return w.rowIDs.Put(at, event, int32(len(w.rows)-1)), strides
}

// commute reports whether all that f and then e can do at a place is clean,
// and is also a result of e and then f: the same state, sends and weight.
func (w *walker) commute(at place, e, f int32) bool {
	id, firsts := w.row(at, f)
	if ok, known := w.commutes.Get(id, e); known {
		return ok == 1
	}
	ok := !slices.ContainsFunc(firsts, func(first stride) bool {
		if !first.clean {
			return true
		}
		_, seconds := w.row(first.next, e)
		return seconds == nil || slices.ContainsFunc(seconds, func(second stride) bool {
			return !second.clean || !w.reaches(at, e, f, first, second)
		})
	})
	return w.commutes.Put(id, e, bit(ok)) == 1
}

// reaches reports whether e and then f can do what two strides do together.
func (w *walker) reaches(at place, e, f int32, first, second stride) bool {
	_, strides := w.row(at, e)
	for _, a := range strides {
		if a.next < 0 {
			continue
		}
		_, afterwards := w.row(a.next, f)
		for _, b := range afterwards {
			w.work += 2
			if b.next == second.next && w.weigh2(a, b) == w.weigh2(first, second) && slices.Equal(w.sends(0, a, b), w.sends(1, first, second)) {
				return true
			}
		}
	}
	return false
}

func (w *walker) weigh2(a, b stride) weight { return w.sum(a.outcome.weights[0], b.outcome.weights[0]) }

// sends lists what two strides send together, in a canonical order.
func (w *walker) sends(buffer int, a, b stride) []letter {
	sent := append(append(w.sent[buffer][:0], a.outcome.sends...), b.outcome.sends...)
	if len(sent) > 1 {
		slices.SortStableFunc(sent, w.order)
	}
	w.sent[buffer] = sent
	return sent
}

// justified reports whether the aim's event commutes with every local run of a
// cell that draws on its inbox and then on a future.
func (w *walker) justified(c *cell, a aim, ahead future) bool {
	group := int32(0)
	if a.muted = c.muted; a.group != nil {
		group = a.group.id
	}
	id, added := w.aimIDs.Add(a.event, group, bit(a.muted), bit(a.untilLapse))
	if added {
		w.aims = append(w.aims, a)
	}
	return w.safe(w.place(c.node, c.local), id-1, w.futures.prependAll(c.inbox, ahead), 0)
}

// maxRings bounds the alarms in one local run, which no future bounds.
const maxRings = 32

func (w *walker) safe(at place, id int32, ahead future, rings int) bool {
	spot, ok := w.spots.Get(at, id)
	if !ok {
		spot = w.spots.Put(at, id, int32(w.spots.Len()))
	}
	if verdict, ok := w.safes.Get(spot, ahead); ok {
		return verdict == 1
	}
	w.spend(4)
	a, l := w.aims[id], w.locals[w.places[at].local]
	// try follows event f. rest gives the future after it, and shrinks says that
	// every run from that is also a run from ahead.
	try := func(f int32, shrinks bool, rest func() future) bool {
		if f == a.event || a.group != nil && slices.ContainsFunc(a.group.moves, func(m move) bool { return m.event == f }) {
			return true
		}
		_, strides := w.row(at, f)
		lapses := func(s stride) bool { return a.untilLapse && s.next >= 0 && !w.locals[s.outcome.next].Impulse() }
		if !slices.ContainsFunc(strides, func(s stride) bool { return !lapses(s) }) {
			return true
		}
		w.work++
		return w.commute(at, a.event, f) && !slices.ContainsFunc(strides, func(s stride) bool {
			return (s.next != at || !shrinks) && !w.safe(s.next, id, rest(), rings+int(bit(f == alarm)))
		})
	}
	same := func() future { return ahead }
	ok = (a.muted || !l.Impulse() || try(impulse, true, same)) && (!l.Alarm() || rings < maxRings && try(alarm, true, same))
	for ports := w.futures.lists.Get(ahead); ok && len(ports) > 0; ports = ports[2:] {
		for heads := w.futures.heads(ports[1]); ok && len(heads) > 0; heads = heads[2:] {
			ok = try(heads[0], heads[1] == 0 || !w.in.FIFO, func() future { return w.futures.with(ahead, ports[0], heads[1]) })
		}
	}
	return w.safes.Put(spot, ahead, bit(ok)) == 1
}
