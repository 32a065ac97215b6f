package checker

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
)

// An effort says how hard to look at one instance.
type effort struct {
	samples    int
	exhaustive bool
	budget     int64 // for each exhaustive search; 0 is no limit
	hurried    bool  // after a violation, spend little on the other properties
	witnesses  bool
	typical    bool // also measure the execution that a mean counts
	seed       uint64
}

// An examination is what is known of one instance.
type examination struct {
	judge *judge
	found map[int]finding
	// covered says that every execution was searched, and timed that every one
	// with unit delays was.
	covered, timed    bool
	limit             string
	engine            string
	configurations    *big.Int
	outcomes, runs    int
	messages, time    Range
	cheapest, dearest model.Trace
	unreached         landmarks
	longest           int
	// typical is the cost when all start together under unit delays, and chance says
	// that it depended on a choice or a coin.
	typical int
	chance  bool
	// stated is the claim's bound on the dearest execution.
	stated func() Stated
	work   int64
}

// Verify checks one instance: every execution of it, unless the engine is
// Sample. The error is for an instance or a bound that makes no sense; a limit
// or a cancelled context gives an inconclusive report.
func (c *Checker) Verify(ctx context.Context, in *model.Instance) (*Report, error) {
	if err := generators.Admit(c.claim, in); err != nil {
		return nil, err
	}
	t := c.newTotals()
	defer t.watch()()
	e := effort{samples: 2, exhaustive: true, witnesses: c.options.Witnesses}
	if size := in.Nodes() + len(in.Links()); c.options.Engine == Sample {
		e = effort{samples: min(max(1_000_000/size, 6), 1000)}
		t.announce("sampling")
	} else {
		t.announce("searching")
	}
	x := c.worker(ctx, &t.work).examine(in, e)
	t.add(x, e.exhaustive)
	t.report.Cheapest, t.report.Dearest = x.cheapest, x.dearest
	return t.conclude(ctx, true)
}

func (w *worker) examine(in *model.Instance, e effort) *examination {
	x := &examination{judge: w.judge(w.ctx, in), found: map[int]finding{}, work: -w.work}
	defer func() { x.work, x.unreached = x.work+w.work, maps.Clone(w.unreached) }()
	schedules := Schedules()
	for i := 0; i < e.samples && len(x.found) == 0 && x.limit == "" && x.judge.err == nil; i++ {
		w.sampleInto(x, trial{schedule: schedules[(int(e.seed%1024)+i)%len(schedules)], seed: e.seed<<20 + uint64(i),
			survey: true, audit: !e.exhaustive || w.learned == nil})
	}
	first := e
	if len(x.found) > 0 {
		// The table's audit may show that the real cause is impurity.
		first.budget = afterViolation / (1 + 15*int64(bit(e.hurried)))
		if x.found[actions].fault != nil || x.found[purity].fault != nil {
			return x
		}
	}
	if e.exhaustive && x.limit == "" && x.judge.err == nil {
		if x.covered = w.exhaust(x, first, false); x.covered && len(x.found) == 0 {
			x.timed = w.timed == nil || w.exhaust(x, e, true)
		}
	}
	return x
}

// sampleInto runs a trial, and adds what it shows to an examination.
func (w *worker) sampleInto(x *examination, t trial) sampled {
	result := w.sample(x.judge, t)
	for _, f := range result.findings {
		x.found[f.property] = f
	}
	if result.stopped != nil {
		x.limit = result.stopped.limit
	} else if result.referee != nil && result.ended {
		x.runs, x.longest = x.runs+1, max(x.longest, result.steps)
		if tally := result.tally; !x.messages.Known || result.messages() > x.messages.Max {
			x.stated = func() Stated { return x.judge.stated(x.judge.full, tally) }
		}
		if x.messages.include(result.messages(), result.messages()); w.timed != nil && t.schedule.timed() {
			x.time.include(result.time(), result.time())
		}
	}
	return result
}

// exhaust searches every execution, or every one with unit delays. When an
// action turns out to hang or to be impure, the table marks it as a fault and
// the search starts again, to find a way to it.
func (w *worker) exhaust(x *examination, e effort, timed bool) (covered bool) {
	var impure *model.Fault
	for range 8 {
		if w.learned == nil || w.learned.spoilt {
			w.learned = newTable(w)
		}
		t, found := w.learned, map[int]finding{}
		t.condemned, x.limit = nil, ""
		hung := w.guard(x.judge, func() {
			if stopped := attempt(func() { covered = w.contest(x, e, timed, found) }); stopped != nil {
				covered, x.limit = false, stopped.limit
			}
			w.playing = nil
			t.audit()
		})
		switch {
		case hung && w.playing != nil:
			w.playing.hangs()
			shown := w.playing.execution()
			x.found[actions], w.playing = shown.finding(shown.Violations[0]), nil
			return false
		case hung && t.running == nil:
			x.found[actions] = finding{property: actions, fault: w.hang(startHandler)}
			return false
		case hung:
			if w.hung == nil {
				w.hung = w.hang(w.claim.Rules.Handler(t.event(0, t.running.event, nil).Kind))
			}
			t.running.condemn(w.hung, model.Effect{})
		case t.condemned == nil || found[purity].fault != nil:
			if covered && !timed && x.found[termination].runaway {
				delete(x.found, termination) // a finished search knows better than the cap
			}
			maps.Copy(x.found, found)
			return covered && t.condemned == nil
		default:
			impure = t.condemned
		}
	}
	if impure == nil {
		x.limit = "several actions do not return"
	} else {
		x.found[purity] = finding{property: purity, fault: impure}
	}
	return false
}

// contest runs the engines on the instance, and reads the bounds off the winner.
func (w *worker) contest(x *examination, e effort, timed bool, found map[int]finding) (covered bool) {
	s, fault := newSite(w.learned, x.judge, timed)
	if fault != nil {
		property := faultBreach(fault).property
		found[property] = finding{property: property, fault: fault}
		return false
	}
	c := &contest{site: s, found: found}
	if s.longest = x.longest; timed {
		champion, work := w.champion, w.championWork
		defer func() { w.champion, w.championWork = champion, work }()
		c.enter("lockstep", 1, runLockstep)
	} else {
		c.lineUp()
	}
	winner := c.run(e.budget)
	if x.limit = c.limit; !timed {
		if x.engine, x.outcomes = c.last.name, len(c.last.results); c.last.configurations != nil {
			x.configurations = c.last.configurations()
		}
	}
	if winner == nil {
		return false
	}
	costs, extremes := &x.messages, [2]goal{}
	if timed {
		costs = &x.time
	}
	*costs = Range{}
	for _, extent := range s.extents(winner.costs) {
		if i := slices.Index(extent.least, unbounded); i >= 0 {
			x.judge.err = fmt.Errorf("the %s does not fit in 32 bits", s.slots[i].measure)
			return false
		}
		for _, excess := range x.judge.costs(s.layout, extent, timed) {
			if _, known := found[excess.property]; !known {
				found[excess.property] = finding{property: excess.property, trace: winner.witness(excess.goal)}
			}
		}
		least, greatest := extent.least[s.keys], extent.greatest[s.keys]
		if !costs.Known || least < costs.Min {
			extremes[0] = goal{extent.least[:s.keys], s.keys, false, least}
		}
		if !costs.Known || greatest > costs.Max {
			extremes[1] = goal{extent.least[:s.keys], s.keys, true, greatest}
		}
		costs.include(least, greatest)
	}
	if !timed && costs.Known {
		x.stated = func() Stated { return x.judge.stated(x.judge.untimed, extremes[1].keys) }
	}
	if e.witnesses && !timed && costs.Known {
		if x.cheapest = winner.witness(extremes[0]); costs.Max != Unbounded {
			x.dearest = winner.witness(extremes[1])
		}
	}
	return true
}

// show replays a finding through the model, which has the last word on it.
func (w *worker) show(j *judge, f finding) (*Execution, error) {
	if f.fault != nil {
		return w.showUnrepeatable(j, f), nil
	}
	x, err := w.replay(j, f.trace)
	if err == nil {
		if _, confirmed := x.Violation(w.names[f.property]); confirmed || len(x.Violations) > 0 && x.Violations[0].property == purity {
			return x, nil
		}
		err = fmt.Errorf("it does not violate %q", w.names[f.property])
	}
	return nil, fmt.Errorf("the search found a counterexample that does not replay, so a rule or a property is impure, "+
		"or a rule depends on the capacity of a slice or the identity of a pointer, or everyway is at fault: %w", err)
}

// showUnrepeatable replays as much as it can of the way to an action that hangs
// or is impure, and adds that action without running it.
func (w *worker) showUnrepeatable(j *judge, f finding) *Execution {
	x, events := &Execution{Instance: j.in, rules: j.claim.Rules}, f.trace.Events
	if len(events) > 0 {
		if before, err := w.replay(j, model.Trace{Events: events[:len(events)-1]}); err == nil {
			if x = before; len(x.Violations) > 0 && x.Violations[0].property == purity {
				return x
			}
			x.Steps = append(x.Steps, Step{Event: events[len(events)-1]})
		}
	}
	b := faultBreach(f.fault)
	x.Final, x.Violations = false, []Violation{{w.names[b.property], b.text, len(x.Steps), true, b.property}}
	return x
}
