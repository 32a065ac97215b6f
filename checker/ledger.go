package checker

import (
	"math"
	"slices"

	"github.com/everyway-go/everyway/internal/intern"
)

// A weight is an interned tally: what some steps add. 0 adds nothing.
type weight = int32

// A profile sums up a set of executions: for each value of the keys that occurs,
// the least and the greatest of every cost. So a bound that names k is compared
// with the executions of each k apart, and cost need not be part of any state.
// 0 is the empty set.
type profile = int32

// unbounded is the greatest cost of executions that can go round a cycle.
const unbounded = math.MaxInt32

// A ledger does the arithmetic of weights and profiles, memoised.
type ledger struct {
	*layout
	weights, profiles    intern.Lists
	sums, shifts, merges intern.Memo
	unit                 profile // of the execution without steps
	scratch              []int32
}

func newLedger(l *layout) *ledger {
	g := &ledger{layout: l}
	g.unit = g.profiles.ID(make([]int32, g.stride())...)
	return g
}

// stride is the length of a profile's entry: keys, least costs, greatest costs.
func (g *ledger) stride() int { return 2*len(g.slots) - g.keys }

func (g *ledger) weigh(tally []int) weight {
	g.scratch = g.scratch[:0]
	for _, v := range tally {
		g.scratch = append(g.scratch, int32(min(v, unbounded)))
	}
	if !slices.ContainsFunc(g.scratch, func(v int32) bool { return v != 0 }) {
		return 0
	}
	return g.weights.ID(g.scratch...)
}

func (g *ledger) tally(w weight) []int {
	tally := make([]int, len(g.slots))
	for i, v := range g.weights.Get(w) {
		tally[i] = int(v)
	}
	return tally
}

func (g *ledger) sum(a, b weight) weight {
	if a == 0 || b == 0 {
		return a + b
	}
	if w, ok := g.sums.Get(a, b); ok {
		return w
	}
	tally := g.tally(a)
	for i, v := range g.weights.Get(b) {
		tally[i] = g.slots[i].combine(tally[i], int(v))
	}
	return g.sums.Put(a, b, g.weigh(tally))
}

// shift adds a weight to every execution of a profile.
func (g *ledger) shift(p profile, w weight) profile {
	if w == 0 || p == 0 {
		return p
	}
	if shifted, ok := g.shifts.Get(p, w); ok {
		return shifted
	}
	g.scratch = append(g.scratch[:0], g.profiles.Get(p)...)
	entries, add := g.scratch, g.weights.Get(w)
	for entry := range slices.Chunk(entries, g.stride()) {
		for i := range entry {
			s := i
			if i >= len(add) {
				s = i - len(add) + g.keys
			}
			entry[i] = int32(min(g.slots[s].combine(int(entry[i]), int(add[s])), unbounded))
		}
	}
	return g.shifts.Put(p, w, g.normal(entries))
}

// merge is the profile of two sets of executions together.
func (g *ledger) merge(a, b profile) profile {
	if a == b || a == 0 || b == 0 {
		return max(a, b)
	}
	return g.mergeDistinct(min(a, b), max(a, b))
}

func (g *ledger) mergeDistinct(a, b profile) profile {
	if merged, ok := g.merges.Get(a, b); ok {
		return merged
	}
	return g.merges.Put(a, b, g.normal(append(append(g.scratch[:0], g.profiles.Get(a)...), g.profiles.Get(b)...)))
}

// normal sorts entries by their keys, joins those with equal keys, and interns them.
func (g *ledger) normal(entries []int32) profile {
	stride := g.stride()
	if g.scratch = entries; len(entries) == stride {
		return g.profiles.ID(entries...)
	}
	sorted := slices.SortedFunc(slices.Chunk(entries, stride), slices.Compare)
	joined := make([]int32, 0, len(entries))
	for i, entry := range sorted {
		if i == 0 || !slices.Equal(entry[:g.keys], sorted[i-1][:g.keys]) {
			joined = append(joined, entry...)
			continue
		}
		last := joined[len(joined)-stride:]
		for s := g.keys; s < stride; s++ {
			if s < len(g.slots) {
				last[s] = min(last[s], entry[s])
			} else {
				last[s] = max(last[s], entry[s])
			}
		}
	}
	return g.profiles.ID(joined...)
}

// pump makes the greatest cost unbounded wherever w adds to it.
func (g *ledger) pump(p profile, w weight) profile {
	if p == 0 {
		return 0
	}
	entries := slices.Clone(g.profiles.Get(p))
	for entry := range slices.Chunk(entries, g.stride()) {
		for s, v := range g.weights.Get(w) {
			if s >= g.keys && v > 0 {
				entry[s-g.keys+len(g.slots)] = unbounded
			}
		}
	}
	return g.normal(entries)
}

// An extent is one entry of a profile, as two tallies with the same keys.
type extent struct{ least, greatest []int }

func (g *ledger) extents(p profile) (extents []extent) {
	for entry := range slices.Chunk(g.profiles.Get(p), g.stride()) {
		numbers := make([]int, len(entry))
		for i, v := range entry {
			numbers[i] = int(v)
		}
		extents = append(extents, extent{numbers[:len(g.slots)], slices.Concat(numbers[:g.keys], numbers[len(g.slots):])})
	}
	return extents
}

// A goal picks out executions: those with these keys whose cost in one slot is
// at least, or at most, a value.
type goal struct {
	keys    []int
	slot    int
	atLeast bool
	value   int
}

// attains reports whether some execution of p meets the goal.
func (g *ledger) attains(p profile, want goal) bool {
	return slices.ContainsFunc(g.extents(p), func(e extent) bool {
		return slices.Equal(e.least[:g.keys], want.keys) &&
			(want.atLeast && e.greatest[want.slot] >= want.value || !want.atLeast && e.least[want.slot] <= want.value)
	})
}
