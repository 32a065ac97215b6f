package checker

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model"
)

// An Execution is a trace that has been run through [model.Step] and judged.
type Execution struct {
	Instance *model.Instance
	Steps    []Step
	// Loop, unless 0, says that the last Loop steps can repeat for ever, fairly.
	Loop int
	// Final says that the execution may end where it does.
	Final bool
	// UnitDelays says that it is one of the executions that ideal time counts.
	UnitDelays     bool
	Messages, Time int
	// Violations has the first violation of each property, most telling first.
	Violations []Violation

	rules   model.Rules
	referee *referee
	fault   *model.Fault // of the last action
}

// A Step is one event of an execution, with what it did.
type Step struct {
	model.Event // with its message and all its answers
	Effect      model.Effect
	// Before and After are the entity's states. After is nil if the action failed.
	Before, After *model.State
	Changed       bool // the state is not what it was
	Position      int  // of the message among those in transit on its link
	Time          int  // the length of the longest chain of messages that leads here
}

// A Violation is a property that an execution breaks.
type Violation struct {
	Property string
	Text     string
	Steps    int // how many steps it takes
	// Unrepeatable says that the last action hangs or is impure, so that running
	// it again is no use.
	Unrepeatable bool

	property int
}

// Source gives the file and line of the rule behind a step, if it is known.
func (x *Execution) Source(step int) string {
	return x.rules.Source(x.Steps[step].Kind, &x.Steps[step].Effect)
}

// finding is the part of the execution that shows one of its violations.
func (x *Execution) finding(v Violation) finding {
	trace := model.Trace{Events: make([]model.Event, v.Steps)}
	for i := range trace.Events {
		trace.Events[i] = x.Steps[i].Event
	}
	if v.Steps == len(x.Steps) {
		trace.Loop = x.Loop
	}
	if v.Unrepeatable {
		return finding{property: v.property, trace: trace, fault: x.fault}
	}
	return finding{property: v.property, trace: trace}
}

// Violation looks up the violation of a property.
func (x *Execution) Violation(property string) (Violation, bool) {
	if i := slices.IndexFunc(x.Violations, func(v Violation) bool { return v.Property == property }); i >= 0 {
		return x.Violations[i], true
	}
	return Violation{}, false
}

// Described stands in a trace for the message that [model.Describe] prints so.
type Described string

// Replay runs a trace through the model and judges it. The error names the
// first step that cannot happen.
func (c *Checker) Replay(ctx context.Context, in *model.Instance, trace model.Trace) (*Execution, error) {
	return c.worker(ctx, nil).replay(c.judge(ctx, in), trace)
}

func (w *worker) replay(j *judge, trace model.Trace) (*Execution, error) {
	return w.guarded(j, func(p *player) error { return p.replay(trace) })
}

// A limitError is a limit that stopped a replay.
type limitError string

func (e limitError) Error() string { return string(e) }

// guarded lets f play an execution, in which an action may hang.
func (w *worker) guarded(j *judge, f func(*player) error) (x *Execution, err error) {
	p := w.player(j)
	var stopped *halt
	if w.guard(j, func() {
		stopped = attempt(func() {
			if p.start() {
				err = f(p)
			}
		})
	}) {
		p.hangs()
	} else if stopped != nil {
		err = limitError(stopped.limit)
	}
	if err = errors.Join(err, j.err); err != nil {
		return nil, err
	}
	return p.execution(), nil
}

// A player runs one execution through the model, and keeps its logical time.
type player struct {
	*worker
	Execution
	judge  *judge
	walk   *model.Walk
	due    [][]int // by arc, beside the messages in transit
	clocks []int
	alarms []int // when each alarm is due
	now    int
}

func (w *worker) player(j *judge) *player {
	n := j.in.Nodes()
	return &player{worker: w, judge: j, Execution: Execution{Instance: j.in, UnitDelays: true, rules: j.claim.Rules},
		due: make([][]int, j.in.Arcs()), clocks: make([]int, n), alarms: make([]int, n)}
}

func (p *player) start() bool {
	pulse := p.pulse
	initial, err := p.judge.system(p.full).InitialWith(func(begin func()) {
		p.spend(actionWork)
		pulse.enter()
		begin()
		pulse.leave()
	})
	if errors.As(err, &p.fault) {
		return false
	}
	p.walk = initial.Walk()
	p.referee = p.judge.referee(p.walk.State)
	return true
}

// hangs records that the action in progress does not return.
func (p *player) hangs() {
	if p.fault = p.hang(startHandler); p.referee != nil {
		p.fault = p.hang(p.claim.Rules.Handler(p.Steps[len(p.Steps)-1].Kind))
	}
	p.hung = p.fault
}

func (p *player) replay(trace model.Trace) error {
	var loop *lap
	for i, e := range trace.Events {
		if i == len(trace.Events)-trace.Loop {
			loop = p.beginLap()
		}
		if err := p.step(p.resolve(e)); err != nil {
			return fmt.Errorf("step %d no longer applies: %w", i+1, err)
		}
		if p.fault != nil {
			return nil
		}
		loop.after(p)
	}
	if trace.Loop == 0 {
		p.conclude()
	} else if !loop.closes(p) {
		return fmt.Errorf("the last %d steps are no longer a fair loop", trace.Loop)
	}
	return nil
}

func (p *player) resolve(e model.Event) model.Event {
	text, described := e.Message.(Described)
	if described && uint(e.Node) < uint(p.Instance.Nodes()) && uint(e.Port) < uint(p.Instance.Degree(e.Node)) {
		for _, m := range p.walk.InTransit(e.Node, e.Port) {
			if model.Describe(m) == string(text) {
				e.Message = m
				break
			}
		}
	}
	return e
}

// step takes an event, unless it cannot happen. An action that fails sets p.fault.
func (p *player) step(e model.Event) error {
	position, err := p.walk.Locate(e)
	if err != nil {
		return err
	}
	p.spend(2 * actionWork)
	x, in, pulse := e.Node, p.Instance, p.pulse
	s := Step{Event: e, Before: p.walk.State(x), Position: position, Time: p.clocks[x]}
	switch e.Kind {
	case model.Delivery:
		s.Message, s.Time = p.walk.InTransit(x, e.Port)[position], max(s.Time, p.due[in.Arc(x, e.Port)][position])
	case model.Alarm:
		s.Time = max(s.Time, p.alarms[x])
	case model.Impulse:
	}
	p.UnitDelays = p.UnitDelays && p.punctual(&s)
	key := p.walk.StateKey(x)
	p.Steps = append(p.Steps, s)
	pulse.enter()
	effect, err := p.walk.Step(e)
	pulse.leave()
	s.Effect, s.Choices = effect, effect.Answers()
	if p.Steps[len(p.Steps)-1] = s; errors.As(err, &p.fault) {
		return nil
	}
	s.After, s.Changed = p.walk.State(x), key != p.walk.StateKey(x)
	p.Steps[len(p.Steps)-1], p.clocks[x], p.now = s, s.Time, max(p.now, s.Time)
	if due := &p.due; e.Kind == model.Delivery {
		arc := in.Arc(x, e.Port)
		copy((*due)[arc][1:], (*due)[arc][:position])
		(*due)[arc] = (*due)[arc][1:]
	}
	for _, send := range effect.Sends {
		arc := in.Opposite(in.Arc(x, send.Port))
		p.due[arc] = append(p.due[arc], s.Time+1)
	}
	if e.Kind == model.Alarm || !s.Before.Alarm() {
		p.alarms[x] = s.Time + 1
	}
	p.referee.step(&s.Event, e.Kind == model.Impulse && s.Before.Fresh(), &effect, s.After, s.Time)
	return nil
}

// punctual reports whether a step could come next under unit delays: time does
// not go back, and the entity has left nothing undone that was due first.
func (p *player) punctual(s *Step) bool {
	in, state := p.Instance, s.Before
	switch {
	case s.Time < p.now:
		return false
	case s.Kind == model.Impulse:
		return s.Time == 0
	case state.Impulse() && !in.Optional, s.Kind == model.Delivery && state.Alarm() && p.alarms[s.Node] <= s.Time:
		return false
	}
	for port := range model.Port(in.Degree(s.Node)) {
		if due := p.due[in.Arc(s.Node, port)]; s.Time > p.clocks[s.Node] && len(due) > 0 && due[0] < s.Time && state.Accepts(in, port) {
			return false
		}
	}
	return true
}

// conclude judges the execution as it stands.
func (p *player) conclude() {
	if p.Final = p.walk.Final(); p.Final {
		p.referee.end(p.stranded(), p.UnitDelays)
	} else {
		p.referee.abandon()
	}
}

func (p *player) stranded() string {
	for x := range p.Instance.Nodes() {
		for port := range model.Port(p.Instance.Degree(x)) {
			if left := p.walk.InTransit(x, port); len(left) > 0 {
				return fmt.Sprintf("%s from node %d waits at a closed port of node %d", model.Describe(left[0]), p.Instance.Neighbour(x, port), x)
			}
		}
		if held := p.walk.State(x).Held(); held > 0 {
			return fmt.Sprintf("node %d still holds %d back", x, held)
		}
	}
	return ""
}

func (p *player) execution() *Execution {
	x := &p.Execution
	add := func(b breach, steps int, unrepeatable bool) {
		x.Violations = append(x.Violations, Violation{p.names[b.property], b.text, steps, unrepeatable, b.property})
	}
	if p.fault != nil {
		add(faultBreach(p.fault), len(x.Steps), p.fault.Impure || p.fault == p.hung)
	}
	if r := p.referee; r != nil {
		x.Messages, x.Time = r.messages(), r.time()
		for i, b := range r.breaches {
			add(b, r.at[i], false)
		}
	}
	slices.SortFunc(x.Violations, func(a, b Violation) int { return p.rank(a.property) - p.rank(b.property) })
	return x
}

// A lap checks that some steps are a fair loop: they end where they began, and
// each obligatory event that was enabled there happens or is disabled on the way.
type lap struct {
	first int
	key   string
	owed  []model.Event
}

func (p *player) beginLap() *lap {
	owed := slices.DeleteFunc(p.walk.Enabled(), func(e model.Event) bool { return e.Kind == model.Impulse && p.Instance.Optional })
	return &lap{len(p.Steps), p.walk.Key(), owed}
}

func (l *lap) after(p *player) {
	if l == nil {
		return
	}
	last := p.Steps[len(p.Steps)-1]
	l.owed = slices.DeleteFunc(l.owed, func(e model.Event) bool {
		if e.Node != last.Node {
			return false
		}
		_, err := p.walk.Locate(e)
		return err != nil || e.Kind == last.Kind && (e.Kind != model.Delivery || e.Port == last.Port && model.Equal(e.Message, last.Message))
	})
}

func (l *lap) closes(p *player) bool {
	if l == nil || len(l.owed) > 0 || len(p.Steps) == l.first || p.walk.Key() != l.key {
		return false
	}
	p.Loop = len(p.Steps) - l.first
	p.referee.note(breach{termination, fmt.Sprintf("livelock: steps %d to %d can repeat for ever", l.first+1, len(p.Steps))})
	return true
}
