package checker

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// The extent of a default sweep.
const (
	sizeBudget   = 60_000_000 // the work for all instances of one size
	drawn        = 120        // instances sampled
	largestDrawn = 100        // nodes
	maxSampled   = 100_000    // nodes, under Options.MaxN
)

// Sweep proves the claim on every instance of 2 nodes, then 3 and so on, and
// samples larger ones. By default it proves as far as the claim's ProveUpTo, or
// as a fixed budget of work allows. Options.MaxN sets the size instead.
//
// Adjust, unless nil, may change each instance first, for example its links.
func (c *Checker) Sweep(ctx context.Context, adjust func(*model.Instance)) (*Report, error) {
	limit := generators.MaxEnumerable(c.claim)
	upTo := cmp.Or(c.options.MaxN, ProveUpTo(c.claim))
	if c.options.Engine == Sample {
		upTo, limit = 0, maxSampled
	}
	if c.options.MaxN > limit {
		return nil, fmt.Errorf("a sweep of %s goes up to %d nodes at most, not %d", c.claim.Name, limit, c.options.MaxN)
	}
	s := &sweep{totals: c.newTotals(), adjust: adjust}
	defer s.watch()()
	for n := 2; n <= upTo; n++ {
		if !s.prove(ctx, n) {
			break
		}
	}
	if s.going() && c.options.MaxN == 0 && c.claim.Witness != nil {
		s.witness(ctx)
	}
	if s.going() && (c.options.MaxN == 0 || upTo == 0) {
		s.sample(ctx, cmp.Or(c.options.MaxN, largestDrawn))
	}
	if s.last == nil && s.going() {
		return nil, fmt.Errorf("%s admits no network of the sizes tried", c.claim.Name)
	}
	return s.conclude(ctx, false)
}

// ProveUpTo is the size that a default sweep of the claim tries to prove.
func ProveUpTo(claim properties.Claim) int {
	sizes := map[properties.Topology]int{properties.Ring: 6, properties.Tree: 6, properties.Mesh: 9, properties.Torus: 9, properties.Hypercube: 8}
	return min(cmp.Or(claim.ProveUpTo, sizes[claim.Topology], 5), generators.MaxEnumerable(claim))
}

type sweep struct {
	*totals
	adjust func(*model.Instance)
}

// prove reports whether every instance of n nodes was proved.
func (s *sweep) prove(ctx context.Context, n int) bool {
	s.announce(fmt.Sprintf("proving n = %d", n))
	e, spent := effort{samples: 1, exhaustive: true, hurried: true}, int64(0)
	if s.options.MaxN == 0 {
		e.budget = sizeBudget / 4
	}
	before := s.last
	complete := s.each(ctx, generators.Enumerate(s.claim, n), e, func(x *examination) bool {
		if spent += x.work; e.budget > 0 && len(x.found) == 0 && (x.limit == budgetLimit || spent > sizeBudget) {
			s.partial = true
			return false
		}
		return s.add(x, true)
	})
	if complete && s.last != before {
		s.report.ProvedUpTo = n
		s.report.Networks += len(generators.Networks(s.claim.Restrictions, n))
	}
	return complete
}

func (s *sweep) going() bool { return s.failed == nil && s.err == nil && s.report.Limit == "" }

// witness searches the claim's hard instance as far as the budget allows.
func (s *sweep) witness(ctx context.Context) {
	in, err := generators.Named(generators.Seeded(s.options.Seed, 0), s.claim, *s.claim.Witness)
	if err != nil {
		s.err = fmt.Errorf("the claim's witness: %w", err)
		return
	}
	e := effort{samples: 10 * len(Schedules()), exhaustive: s.options.Engine != Sample, budget: sizeBudget / 4, hurried: true}
	s.each(ctx, slices.Values([]*model.Instance{in}), e, func(x *examination) bool {
		if x.limit == budgetLimit {
			x.covered, x.limit = false, ""
		}
		return s.add(x, x.covered)
	})
}

// sample draws instances whose sizes grow geometrically, so that the first
// failure is a small one.
func (s *sweep) sample(ctx context.Context, largest int) {
	s.announce("sampling")
	s.each(ctx, func(yield func(*model.Instance) bool) {
		smallest := float64(min(max(s.report.ProvedUpTo, 2), largest))
		for i := range drawn {
			n := smallest * math.Pow(float64(largest)/smallest, float64(i)/(drawn-1))
			in := generators.Draw(generators.Seeded(s.options.Seed, uint64(i)), s.claim, int(n+0.5))
			if in != nil && !yield(in) {
				return
			}
		}
	}, effort{samples: len(Schedules())}, func(x *examination) bool { return s.add(x, false) })
}

// A batch is consecutive instances that one worker examines with one table.
// Batches do not depend on the number of workers, so neither does the report.
type batch struct {
	first     int
	instances []*model.Instance
	results   chan []*examination
}

// each examines instances on all workers, and passes the results in order to
// take until that returns false. It reports whether take accepted them all.
func (s *sweep) each(ctx context.Context, instances iter.Seq[*model.Instance], e effort, take func(*examination) bool) bool {
	ctx, cancel := context.WithCancel(ctx)
	workers := s.options.Workers
	if s.last == nil {
		workers = 1 // a rule that writes to a global is found before it can race
	}
	work, ordered := make(chan *batch), make(chan *batch, 4*workers)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	for range workers {
		running.Go(func() {
			for b := range work {
				b.results <- s.examineAll(ctx, b, e)
			}
		})
	}
	var exhausted bool
	var err error
	running.Go(func() {
		defer close(work)
		defer close(ordered)
		err = ask(func() error {
			exhausted = s.deal(ctx, instances, e, work, ordered)
			return nil
		})
	})
	for b := range ordered {
		for _, x := range <-b.results {
			if !take(x) {
				return false
			}
		}
	}
	if err != nil {
		s.err = fmt.Errorf("generating instances: %w", err)
	} else if !exhausted {
		s.report.Limit = interruption(ctx)
	}
	return exhausted
}

// deal cuts the instances into batches, which grow as they prove many.
func (s *sweep) deal(ctx context.Context, instances iter.Seq[*model.Instance], e effort, work, ordered chan<- *batch) bool {
	b := new(batch)
	send := func() bool {
		b.results = make(chan []*examination, 1)
		select {
		case work <- b:
		case <-ctx.Done():
			return false
		}
		select {
		case ordered <- b:
			b = &batch{first: b.first + len(b.instances)}
			return true
		case <-ctx.Done():
			return false
		}
	}
	for in := range instances {
		if s.adjust != nil {
			s.adjust(in)
		}
		b.instances = append(b.instances, in)
		if (e.samples > 1 || in.Nodes() > 100 || len(b.instances) > min(b.first/4, 127)) && !send() {
			return false
		}
	}
	return len(b.instances) == 0 || send()
}

func (s *sweep) examineAll(ctx context.Context, b *batch, e effort) (results []*examination) {
	w := s.worker(ctx, &s.work)
	for i, in := range b.instances {
		e.seed = uint64(b.first + i)
		if b.first == 0 { // what adjust or the problem's generator gets wrong shows at once
			if err := generators.Admit(s.claim, in); err != nil {
				return []*examination{{judge: &judge{in: in, err: err}}}
			}
		}
		x := w.examine(in, e)
		if e.typical && len(x.found) == 0 && x.limit == "" {
			w.typify(x, e.seed)
		}
		if results = append(results, x); len(x.found) > 0 || x.limit != "" {
			break
		}
	}
	return results
}
