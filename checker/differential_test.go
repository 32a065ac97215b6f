package checker

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/model"
)

// An answer is what every exhaustive engine must agree on.
type answer struct {
	Violated       []string
	Outcomes       int
	Messages       Range
	Configurations int
}

// census counts what the cases exercised, so that the test cannot pass by
// drawing only trivial ones.
type census struct {
	sync.Mutex
	counts map[string]int
}

func (c *census) count(what string, applies bool) {
	c.Lock()
	defer c.Unlock()
	c.counts[what] += int(bit(applies))
}

// TestEnginesAgreeWithNaiveSearch draws random protocols and compares every
// engine and reduction with naive search over model.Step.
func TestEnginesAgreeWithNaiveSearch(t *testing.T) {
	cases := depth.Pick(4000, 100_000)
	seen := &census{counts: map[string]int{}}
	var seed, compared atomic.Int64
	var done atomic.Bool
	t.Run("cases", func(t *testing.T) {
		for range 4 {
			t.Run("", func(t *testing.T) {
				t.Parallel()
				defer done.Store(true)
				for int(compared.Load()) < cases && !done.Load() {
					compared.Add(int64(bit(compare(t, int(seed.Add(1)), seen))))
				}
			})
		}
	})
	t.Logf("%d cases compared, of %d drawn: %v", compared.Load(), seed.Load(), seen.counts)
	for what, count := range seen.counts {
		assert.Greater(t, count, cases/400, "too few cases with %s", what)
	}
}

// compare reports whether the specimen was small enough for naive search.
func compare(t *testing.T, seed int, seen *census) bool {
	s := randomSpecimen(seed)
	plain, err := New(s.claim, Options{Engine: Explicit, NoReduce: true})
	require.NoError(t, err)
	n := searchNaively(s, plain.untimed.marks, 600)
	if n == nil || n.messages.Max == costCeiling || n.messages.Min == costCeiling {
		return false
	}
	want := answer{slices.Sorted(maps.Keys(n.violated)), len(n.outcomes), n.messages, len(n.vertices)}
	seen.count("a fault", n.faulty)
	seen.count("a cycle", n.cyclic)
	seen.count("unbounded cost", n.messages.Max == Unbounded)
	seen.count("several outcomes", len(n.outcomes) > 1)
	seen.count("no violation", len(n.violated) == 0)
	for _, options := range []Options{plain.options, {Engine: Explicit}, {Engine: Symbolic}, {Engine: Auto}} {
		if options.Engine == Symbolic && n.cyclic && seed%8 != 0 {
			continue // it must count up to its cap before it hands over, which is slow
		}
		c, err := New(s.claim, options)
		require.NoError(t, err)
		label := fmt.Sprintf("seed %d, engine %s, no-reduce %t", seed, options.Engine, options.NoReduce)
		w := c.worker(t.Context(), nil)
		if options.Engine == Auto { // as in a sweep, the table has met other instances
			for i := range uint64(2) {
				other := randomInstance(rand.New(rand.NewPCG(uint64(seed), i)), false)
				w.exhaust(w.examine(other, effort{}), effort{budget: 1}, i == 1)
			}
		}
		x := w.examine(s.in, effort{})
		covered := w.exhaust(x, effort{witnesses: true, budget: 4 * afterViolation}, false)
		got := answer{replayAll(t, label, w, x), x.outcomes, x.messages, want.Configurations}
		if n.faulty {
			require.False(t, covered, label)
			require.True(t, x.limit == budgetLimit || slices.Contains(got.Violated, c.names[actions]), label)
			continue
		}
		if !covered && n.cyclic && (x.limit == budgetLimit && options.Engine == Symbolic || x.limit == recordedInCycle+"peak") {
			continue
		}
		require.True(t, covered, "%s: %s", label, x.limit)
		if x.engine != reducedName {
			got.Configurations = int(x.configurations.Int64())
		}
		require.Empty(t, cmp.Diff(want, got), label)
		checkWitness(t, label, w, x, x.cheapest, x.messages.Min)
		checkWitness(t, label, w, x, x.dearest, x.messages.Max)
		seen.count("a symbolic answer", options.Engine == Symbolic && x.engine == symbolicName)
		seen.count("a real reduction", options.Engine == Explicit && x.engine == reducedName && int(x.configurations.Int64()) < want.Configurations)
	}
	if !n.faulty && !n.cyclic {
		compareLockstep(t, seed, plain, n, seen)
	}
	if !n.cyclic {
		compareSamples(t, seed, plain, n)
	}
	return true
}

// replayAll confirms each finding through the model, and names their properties.
func replayAll(t *testing.T, label string, w *worker, x *examination) (names []string) {
	require.NoError(t, x.judge.err, label)
	for property, f := range x.found {
		_, err := w.show(x.judge, f)
		require.NoError(t, err, label)
		names = append(names, w.names[property])
	}
	slices.Sort(names)
	return names
}

func checkWitness(t *testing.T, label string, w *worker, x *examination, trace model.Trace, messages int) {
	if x.messages.Known && messages != Unbounded {
		shown, err := w.replay(x.judge, trace)
		require.NoError(t, err, label)
		require.True(t, shown.Final, label)
		require.Equal(t, messages, shown.Messages, label)
	}
}

func compareLockstep(t *testing.T, seed int, c *Checker, n *naive, seen *census) {
	label := fmt.Sprintf("seed %d, lockstep", seed)
	n.foldTimes()
	w := c.worker(t.Context(), nil)
	x := w.examine(n.in, effort{})
	require.True(t, w.exhaust(x, effort{}, true), label)
	require.Equal(t, n.time, x.time, label)
	violated := replayAll(t, label, w, x)
	for _, b := range c.timed.bounds {
		require.Equal(t, n.violated[b.String()], slices.Contains(violated, b.String()), "%s: %s", label, b)
	}
	seen.count("a range of times", n.time.Min < n.time.Max)
}

// compareSamples checks that whatever a random run reaches, exhaustive search reaches.
func compareSamples(t *testing.T, seed int, c *Checker, n *naive) {
	for i, schedule := range Schedules() {
		label := fmt.Sprintf("seed %d, schedule %s", seed, schedule)
		w := c.worker(t.Context(), nil)
		x := w.examine(n.in, effort{})
		w.sampleInto(x, trial{schedule: schedule, seed: uint64(seed + i), audit: i%2 == 0})
		for _, name := range replayAll(t, label, w, x) {
			require.True(t, n.violated[name] || n.faulty, "%s: %s", label, name)
		}
		for _, r := range [][2]Range{{x.messages, n.messages}, {x.time, n.time}} {
			require.True(t, !r[0].Known || n.faulty || r[1].Min <= r[0].Min && r[0].Max <= r[1].Max, "%s: %v", label, r)
		}
	}
}
