package checker

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/everyway-go/everyway/model"
)

// A Verdict is the result of a check, for one property or for all.
type Verdict string

// The verdicts. A limit is never a pass, a deadlock or a proof.
const (
	// Proved holds in every execution of every instance named.
	Proved Verdict = "proved"
	// Passed has no violation, but some of it was only sampled.
	Passed Verdict = "passed"
	// Violated has a counterexample.
	Violated Verdict = "violated"
	// Inconclusive was cut short: by a limit, or by another property's violation.
	Inconclusive Verdict = "inconclusive"
)

// A Report says what a check found and what it covered.
type Report struct {
	Verdict    Verdict
	Properties []Result
	// Counterexample violates the property Violated. It is not shrunk.
	Counterexample *Execution
	Violated       string
	// Limit says what made the check inconclusive.
	Limit string

	// Unreached lists what a property speaks of but no execution reached: statuses,
	// types of message, and the like. Such a property may hold only vacuously.
	Unreached []string

	// Searched counts the instances whose every execution was covered. Sampled
	// counts the others, and Runs their executions.
	Searched, Sampled, Runs int
	// ProvedUpTo is the size up to which a sweep proved every instance, or 0.
	// SampledUpTo is the size of the largest instance sampled.
	ProvedUpTo, SampledUpTo int
	// Networks counts, up to isomorphism, those of up to ProvedUpTo nodes.
	Networks int
	// Engines names the exhaustive searches that gave the results.
	Engines []string
	// Configurations counts those that the searches visited. A reduced search
	// visits only some of the reachable ones.
	Configurations *big.Int
	// Outcomes counts the distinct final vectors of outputs.
	Outcomes int
	// Messages is the range of the executions that end. Time is that of ideal
	// time, if a bound names it.
	Messages, Time Range
	// Cheapest and Dearest witness the ends of Messages, under Options.Witnesses.
	Cheapest, Dearest model.Trace
}

// A Result is the verdict on one property.
type Result struct {
	Property string
	Verdict  Verdict
}

// A Range is the least and the greatest of a cost.
type Range struct {
	Known    bool
	Min, Max int
}

// Unbounded is the Max of a cost that has no limit.
const Unbounded = unbounded

func (r *Range) include(least, greatest int) {
	if !r.Known {
		*r = Range{true, least, greatest}
	}
	r.Min, r.Max = min(r.Min, least), max(r.Max, greatest)
}

// totals gathers examinations into a report.
type totals struct {
	*Checker
	report    Report
	failed    *examination // the first with a violation
	last      *examination
	err       error
	unreached landmarks
	partial   bool // some instances of a size were left out
	work      atomic.Int64
	instances atomic.Int64
	stage     atomic.Pointer[string]
}

func (c *Checker) newTotals() *totals {
	return &totals{Checker: c, unreached: maps.Clone(c.landmarks), report: Report{Configurations: new(big.Int)}}
}

func (t *totals) announce(stage string) { t.stage.Store(&stage) }

// watch reports progress until the function that it returns is called.
func (t *totals) watch() (stop func()) {
	if t.options.Progress == nil {
		return func() {}
	}
	t.announce("starting")
	done, ticker := make(chan struct{}), time.NewTicker(300*time.Millisecond)
	var reporter sync.WaitGroup
	reporter.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				t.options.Progress(Progress{*t.stage.Load(), int(t.instances.Load()), t.work.Load()})
			}
		}
	})
	return func() {
		ticker.Stop()
		close(done)
		reporter.Wait()
	}
}

// add takes in an examination, and reports whether the check should go on.
func (t *totals) add(x *examination, exhaustive bool) bool {
	r := &t.report
	t.instances.Add(1)
	t.unreached.retain(x.unreached)
	if t.last = x; x.covered {
		r.Searched++
	} else if x.runs > 0 || len(x.found) > 0 {
		r.Sampled, r.Runs, r.SampledUpTo = r.Sampled+1, r.Runs+x.runs, max(r.SampledUpTo, x.judge.in.Nodes())
	}
	if exhaustive && x.configurations != nil {
		r.Configurations.Add(r.Configurations, x.configurations)
		if r.Outcomes += x.outcomes; !slices.Contains(r.Engines, x.engine) {
			r.Engines = append(r.Engines, x.engine)
		}
	}
	for _, pair := range [][2]*Range{{&r.Messages, &x.messages}, {&r.Time, &x.time}} {
		if pair[1].Known {
			pair[0].include(pair[1].Min, pair[1].Max)
		}
	}
	switch {
	case x.judge.err != nil:
		t.err = x.judge.err
	case len(x.found) > 0:
		t.failed = x
	case x.limit != "":
		r.Limit = x.limit
	case exhaustive && (!x.covered || !x.timed):
		r.Limit = "no engine could finish the search"
	default:
		return true
	}
	return false
}

// conclude gives the verdicts. single says that the check was of one instance.
func (t *totals) conclude(ctx context.Context, single bool) (*Report, error) {
	r := &t.report
	if t.err != nil {
		return nil, t.err
	}
	var found map[int]finding
	switch {
	case t.failed != nil:
		r.Verdict, found = Violated, t.failed.found
		if limit, err := limitError(""), t.show(ctx); errors.As(err, &limit) {
			r.Verdict, r.Violated, r.Counterexample, r.Limit = Inconclusive, "", nil, "a violation was seen, but replaying it was cut short: "+string(limit)
			found, single = nil, false
		} else if err != nil {
			return nil, err
		}
	case r.Limit != "":
		r.Verdict = Inconclusive
	case r.Sampled > 0 || t.partial:
		r.Verdict = Passed
	default:
		r.Verdict = Proved
	}
	if r.Verdict == Proved || r.Verdict == Passed {
		for mark := range t.unreached {
			r.Unreached = append(r.Unreached, mark.kind+strconv.Quote(mark.name))
		}
		slices.Sort(r.Unreached)
	}
	for property, name := range t.names {
		verdict := r.Verdict
		if _, violated := found[property]; name == r.Violated || violated && r.Violated != t.names[purity] {
			verdict = Violated
		} else if verdict == Violated || verdict == Inconclusive {
			if verdict = Inconclusive; single && t.settles(t.last, property) {
				verdict = Proved
			}
		}
		r.Properties = append(r.Properties, Result{name, verdict})
	}
	return r, nil
}

// settles reports whether an examination proves a property that it did not find
// violated. Correctness means little if executions may not end, and the bounds
// speak only of executions that end correctly.
func (t *totals) settles(x *examination, property int) bool {
	_, endless := x.found[termination]
	_, wrong := x.found[correctness]
	switch bound := property - firstInvariant - len(t.invariants); {
	case !x.covered || t.report.Violated == t.names[purity]:
		return false
	case bound >= 0:
		return !endless && !wrong && (x.timed || !t.bounds[bound].Timed())
	}
	return property != correctness || !endless
}

// show replays every finding, and keeps the most telling. That is done even after
// an interrupt.
func (t *totals) show(ctx context.Context) error {
	r, j := &t.report, t.failed.judge
	j.ctx = context.WithoutCancel(ctx)
	for _, property := range slices.SortedFunc(maps.Keys(t.failed.found), func(a, b int) int { return t.rank(a) - t.rank(b) }) {
		x, err := t.worker(j.ctx, nil).show(j, t.failed.found[property])
		switch {
		case err != nil:
			return err
		case x.Violations[0].property == purity: // it makes all else doubtful
			r.Counterexample, r.Violated = x, t.names[purity]
			return nil
		case r.Counterexample == nil:
			r.Counterexample, r.Violated = x, t.names[property]
		}
	}
	return nil
}
