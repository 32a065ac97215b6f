package checker

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// A Cost is the number of messages that a protocol sends on networks of one size.
// Rings are oriented, as the book's averages presume.
type Cost struct {
	N int
	// Messages ranges over all schedules, initiators and instances if Exact is set.
	// Otherwise it has only what was seen, so its Max is a lower estimate.
	Messages Range
	Exact    bool
	// Mean is over the instances, with all starting together under unit delays. It
	// is of a sample unless MeanExact is set.
	Mean      *big.Rat
	MeanExact bool
	// Dearest is an instance that reaches Messages.Max, and Bound is the claim's
	// bound on that execution.
	Dearest *model.Instance
	Bound   Stated
}

// Stated is a bound on messages with its value. The zero value is no bound.
type Stated struct {
	Is    string
	Value int
}

// stated gives the tightest upper bound for the executions with these keys. An
// inequality says more about a size than an equation with the instance's own numbers.
func (j *judge) stated(l *layout, keys []int) (tightest Stated) {
	for _, equations := range []bool{false, true} {
		for _, b := range j.untimed.bounds {
			if b.Of == properties.Messages && (b.relation == "=") == equations {
				if allows := j.allowed(b, l, keys).greatest; allows < math.MaxInt && (tightest.Is == "" || allows < tightest.Value) {
					tightest = Stated{b.Is, allows}
				}
			}
		}
		if tightest.Is != "" {
			break
		}
	}
	return tightest
}

// typify measures the execution of an instance that a mean counts.
func (w *worker) typify(x *examination, seed uint64) {
	before := w.work
	if result := w.sampleInto(x, trial{schedule: UnitDelays, seed: seed, everyone: true}); result.referee != nil {
		x.typical, x.chance = result.messages(), result.choices > 0
	}
	x.work += w.work - before
}

// Budgets for each size, in work.
const (
	exactBudget    = 4 * sizeBudget
	meanBudget     = sizeBudget / 2
	estimateBudget = sizeBudget / 16
)

// Costs measures each size, in ascending order: exactly while a budget of work
// allows or up to Options.MaxN, and beyond that by the known worst cases and a
// search over the ids. A size without networks is left out. The report is Passed
// unless an execution violates the claim or a limit cuts the list short.
func (c *Checker) Costs(ctx context.Context, sizes []int, adjust func(*model.Instance)) ([]Cost, *Report, error) {
	if slices.ContainsFunc(sizes, func(n int) bool { return n < 2 || n > maxSampled }) {
		return nil, nil, fmt.Errorf("a size is 2 to %d nodes", maxSampled)
	}
	oriented := *c
	if claim := &oriented.claim; claim.Topology == properties.Ring {
		if claim.Oriented = true; claim.Direction == properties.EitherWay {
			claim.Direction = properties.TwoWay
		}
	}
	s := &survey{sweep: sweep{totals: oriented.newTotals(), adjust: adjust}}
	defer s.watch()()
	var costs []Cost
	for _, n := range slices.Compact(slices.Sorted(slices.Values(sizes))) {
		if s.measure(ctx, n); !s.going() {
			break
		}
		if s.cost.Messages.Known {
			costs = append(costs, s.cost)
		}
	}
	s.partial = true
	report, err := s.conclude(ctx, false)
	return costs, report, err
}

// A survey measures one size after another.
type survey struct {
	sweep
	cost         Cost
	total, count int64 // of the typical costs
	chance       bool
	// These are set once a size has been, or the next would be, too much work.
	noExact, noMean bool
}

func (s *survey) measure(ctx context.Context, n int) {
	s.announce(fmt.Sprintf("%s, n = %d", s.claim.Name, n))
	s.cost = Cost{N: n}
	enumerated := false
	if n <= generators.MaxEnumerable(s.claim) {
		if forced := n <= s.options.MaxN; forced || !s.noExact {
			e := effort{samples: 1, exhaustive: true, hurried: true, typical: true, budget: sizeBudget / 4 * int64(bit(!forced))}
			s.cost.Exact, s.noExact = s.enumerate(ctx, e, exactBudget)
			enumerated = s.cost.Exact
		}
		if !enumerated && !s.noMean && s.going() {
			enumerated, s.noMean = s.enumerate(ctx, effort{typical: true, budget: meanBudget}, meanBudget)
		}
	}
	if !enumerated && s.going() {
		s.total, s.count = 0, 0
		s.draw(ctx)
	}
	if !s.cost.Exact && s.cost.Messages.Known && s.going() {
		s.climb(ctx)
	}
	s.cost.Mean, s.cost.MeanExact = big.NewRat(s.total, max(s.count, 1)), enumerated && !s.chance
}

// enumerate examines every instance of the size, within a budget unless the
// effort has none. It also says whether a larger size would be too much.
func (s *survey) enumerate(ctx context.Context, e effort, budget int64) (complete, last bool) {
	s.total, s.count = 0, 0
	spent := int64(0)
	complete = s.each(ctx, generators.Enumerate(s.claim, s.cost.N), e, func(x *examination) bool {
		if spent += x.work + instanceWork; e.budget > 0 && len(x.found) == 0 && (x.limit == budgetLimit || spent > budget) {
			return false
		}
		return s.take(x, e.exhaustive, true)
	})
	return complete, !complete || spent*int64(s.cost.N) > budget
}

// instanceWork is the work of making an instance and starting on it.
const instanceWork = 400

func (s *survey) take(x *examination, exhaustive, counts bool) bool {
	if !s.add(x, exhaustive) {
		return false
	}
	if x.judge.ctx = context.WithoutCancel(x.judge.ctx); x.messages.Known {
		if !s.cost.Messages.Known || x.messages.Max > s.cost.Messages.Max {
			s.cost.Dearest, s.cost.Bound = x.judge.in, x.stated()
		}
		s.cost.Messages.include(x.messages.Min, x.messages.Max)
	}
	if counts {
		s.total, s.count, s.chance = s.total+int64(x.typical), s.count+1, s.chance || x.chance
	}
	return true
}
