package counterexamples

import (
	"context"
	"iter"
	"slices"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
)

// Budgets, in the checker's units of work, so that shrinking is deterministic.
const (
	phaseBudget = 30_000_000
	huntBudget  = 60_000
	stepWork    = 100
)

// Shrink returns a small counterexample to the property that a report found
// violated, or nil if there is none. An action that hangs or is impure is not
// run again, so its counterexample stays as it is. Cancelling the context gives
// the smallest one so far.
func Shrink(ctx context.Context, c *checker.Checker, report *checker.Report) *Counterexample {
	best := of(c.Claim(), report.Counterexample, report.Violated)
	if best == nil || best.Violation.Unrepeatable {
		return best
	}
	s := &shrinker{best: best, cancelled: func() bool { return ctx.Err() != nil }}
	s.follow = func(in *model.Instance, hints []checker.Step) *Counterexample {
		x, _ := c.Follow(ctx, in, hints) // a candidate that hits a limit is no counterexample
		if s.left -= int64(stepWork * (in.Nodes() + len(hints))); x != nil {
			s.left -= int64(stepWork * len(x.Steps))
		}
		return of(c.Claim(), x, report.Violated)
	}
	hunter := c.Hunter(ctx, report.Violated)
	s.hunt = func(in *model.Instance, budget int64) (*Counterexample, bool) {
		before := hunter.Work()
		x, cleared := hunter.Hunt(in, budget)
		s.left -= hunter.Work() - before + stepWork
		return of(c.Claim(), x, report.Violated), cleared
	}
	for _, phase := range []func(){s.fromBelow, s.drawn, s.network, s.data, s.schedule} {
		s.left = phaseBudget
		phase()
	}
	s.best.Smallest = !s.cleared.less(sizeOf(s.best.Instance))
	return s.best
}

type shrinker struct {
	best      *Counterexample
	left      int64
	cancelled func() bool
	follow    func(*model.Instance, []checker.Step) *Counterexample
	hunt      func(in *model.Instance, budget int64) (_ *Counterexample, cleared bool)
	cleared   size // no smaller instance violates the property
}

func (s *shrinker) spent() bool { return s.left <= 0 || s.cancelled() }

// A candidate is a simpler instance, with steps that may lead to the violation.
type candidate struct {
	in    *model.Instance
	hints []checker.Step
}

// adopt takes the first candidate on which the property is violated too.
func (s *shrinker) adopt(candidates iter.Seq[candidate]) bool {
	for c := range candidates {
		if s.spent() {
			break
		}
		if generators.Admit(s.best.Claim, c.in) != nil {
			continue
		}
		var found *Counterexample
		if c.hints != nil {
			found = s.follow(c.in, c.hints)
		}
		if found == nil {
			found, _ = s.hunt(c.in, huntBudget)
		}
		if found != nil && !found.Violation.Unrepeatable {
			s.best = found
			return true
		}
	}
	return false
}

// alike gives a generated instance the links, start and parameters of the best.
func (s *shrinker) alike(in *model.Instance) candidate {
	in.FIFO, in.Simultaneous, in.Params = s.best.Instance.FIFO, s.best.Instance.Simultaneous, s.best.Instance.Params
	return candidate{in: in}
}

// A size is nodes, and then links.
type size [2]int

func sizeOf(in *model.Instance) size { return size{in.Nodes(), len(in.Links())} }
func (a size) less(b size) bool      { return slices.Compare(a[:], b[:]) < 0 }

// fromBelow searches the smaller instances in order of size, since most bugs
// already show on the smallest. It notes how far it has cleared them all.
func (s *shrinker) fromBelow() {
	claim, own, whole := s.best.Claim, sizeOf(s.best.Instance), true
	reach := func(next size) {
		if whole {
			s.cleared = next
		}
	}
	for n := 2; n <= min(own[0], generators.MaxEnumerable(claim)); n++ {
		for in := range generators.Enumerate(claim, n) {
			if reach(sizeOf(in)); !sizeOf(in).less(own) || s.spent() {
				return
			}
			found, cleared := s.hunt(s.alike(in).in, phaseBudget/16)
			if found != nil && !found.Violation.Unrepeatable {
				s.best = found
				return
			}
			whole = whole && cleared
		}
		reach(size{n + 1, 0})
	}
}

// drawn tries the claim's witness, and then some instances of each smaller size
// that is not cleared. It skips no small size: a mesh cannot lose one node.
func (s *shrinker) drawn() {
	if witness := s.best.Claim.Witness; witness != nil {
		in, err := generators.Named(generators.Seeded(1, 0), s.best.Claim, *witness)
		if err == nil && in.Nodes() < s.best.Instance.Nodes() {
			s.adopt(slices.Values([]candidate{s.alike(in)}))
		}
	}
	claim, nodes := s.best.Claim, s.best.Instance.Nodes()
	s.adopt(func(yield func(candidate) bool) {
		for n := max(s.cleared[0], 2); n < nodes; n += 1 + max(n-24, 0)/4 {
			for i := range uint64(8) {
				if in := generators.Draw(generators.Seeded(uint64(n), i), claim, n); in != nil && in.Nodes() < nodes && !yield(s.alike(in)) {
					return
				}
			}
		}
	})
}

// network removes nodes, many at a time at first, and then links.
func (s *shrinker) network() {
	for shrunk := s.cleared.less(sizeOf(s.best.Instance)); shrunk; {
		shrunk = false
		for count := s.best.Instance.Nodes() / 2; count > 0; count /= 2 {
			for s.adopt(withoutNodes(s.best, count)) {
				shrunk = true
			}
		}
		for s.adopt(withoutLinks(s.best)) {
			shrunk = true
		}
	}
}

func (s *shrinker) data() {
	for _, simplify := range []func(*Counterexample) iter.Seq[candidate]{fewerInitiators, plainPorts, plainIDs, plainInputs, plainWeights} {
		for simpler := true; simpler; {
			simpler = s.adopt(simplify(s.best))
		}
	}
}

// schedule looks for fewer steps, and for steps in a more natural order: it
// drops hints, and lets the fair default take over.
func (s *shrinker) schedule() {
	try := func(hints []checker.Step, slack int) bool {
		found := s.follow(s.best.Instance, hints)
		if found == nil || len(found.Steps) >= len(s.best.Steps)+slack {
			return false
		}
		s.best = found
		return true
	}
	for keep := 0; keep < len(s.best.Steps) && !s.spent() && !try(s.best.Steps[:keep], 1); {
		keep += 1 + keep/4
	}
	for count := len(s.best.Steps) / 2; count > 0; count /= 2 {
		for i := 0; i+count <= len(s.best.Steps) && !s.spent(); {
			if !try(slices.Concat(s.best.Steps[:i], s.best.Steps[i+count:]), 0) {
				i += count
			}
		}
	}
	if impulsesFirst := slices.Clone(s.best.Steps); !s.cancelled() {
		slices.SortStableFunc(impulsesFirst, func(a, b checker.Step) int { return int(min(a.Kind, 1)) - int(min(b.Kind, 1)) })
		try(impulsesFirst, 1)
	}
}
