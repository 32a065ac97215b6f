package model

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/everyway-go/everyway/model/internal/canon"
)

// An Actor runs single actions. Its zero value is ready. It keeps scratch
// space, so each goroutine needs its own.
type Actor struct {
	x       Node
	script  script
	scratch []byte
}

// An Outcome is the result of an action on a copy of a state.
type Outcome struct {
	State State
	// Key is equal for equal states, and for no others, within one process.
	Key string
	// Effect has its sends in port order: sends on different ports have no order.
	Effect Effect
	// Fault, if not nil, leaves only Effect.Choices meaningful.
	Fault *Fault
}

// A script answers choices as [Event] says.
type script struct {
	answers []int
	asked   int
}

func (s *script) Choose(options int, _ []int) int {
	i := s.asked
	switch s.asked++; {
	case i < len(s.answers) && uint(s.answers[i]) < uint(options):
		return s.answers[i]
	case i < MaxChoices:
		return 0
	}
	return i % options
}

// fault turns what recover returned into a Fault, if the action failed. A
// misuse counts even if the rule recovered from it.
func (a *Actor) fault(recovered any, handler string) *Fault {
	text := a.x.misuse
	if text == "" {
		text = fmt.Sprintf("panics: %v", recovered)
	}
	a.x.misuse, a.x.wraps, a.x.current = "", nil, Letter{}
	return &Fault{Handler: handler, Text: text}
}

// Start builds the initial state of a node.
func (a *Actor) Start(sys *System, node int) (s State, fault *Fault) {
	defer func() {
		if r := recover(); r != nil {
			fault = a.fault(r, "the start of "+canon.TypeName(sys.Rules.entity))
		}
	}()
	var input any
	if sys.Input != nil {
		input = a.x.clone(sys.Input(node))
	}
	entity := sys.Rules.start(input)
	var err error
	if a.scratch, err = a.x.codec.Append(a.scratch[:0], entity); err != nil {
		a.x.fail("makes a state that cannot be copied: %v", err)
	}
	s.entity, s.status = a.x.clone(entity).(Entity), Asleep
	if sys.Initiates(node) {
		s.impulses, s.fresh = int32(max(sys.Impulses, 1)), true
	}
	a.observe(sys, &s)
	return s, nil
}

// observe brings the output up to date, and reports whether it changed.
func (a *Actor) observe(sys *System, s *State) bool {
	output, decided := sys.Rules.output(s.entity, s.status)
	if decided == s.decided && (!decided || a.x.codec.Equal(output, s.output)) {
		return false
	}
	s.output, s.decided = a.x.clone(output), decided
	return true
}

// Act runs an enabled event in place: it changes s, and the entity may keep or
// change the message. The effect is valid until the actor's next call.
func (a *Actor) Act(sys *System, s *State, e *Event, chooser Chooser) (effect *Effect, fault *Fault) {
	x := &a.x
	effect = &x.effect
	effect.Sends, effect.Choices, effect.Records = effect.Sends[:0], effect.Choices[:0], effect.Records[:0]
	effect.Released, effect.Held, effect.deed = effect.Released[:0], false, nil
	x.system, x.at, x.ports, x.state, x.frame, x.chooser = sys, e.Node, sys.ports(e.Node), s, &s.frame, chooser
	defer func() {
		if r := recover(); r != nil || x.misuse != "" {
			if fault = a.fault(r, sys.Rules.Handler(e.Kind)); r != nil {
				x.effect.deed = capture()
			}
		}
	}()
	status, terminal, initiated := s.status, s.terminal, s.initiated
	if e.Kind == Impulse {
		s.impulses, s.fresh, s.initiated = s.impulses-1, false, sys.MarkInitiators
	}
	x.handle(s.entity, e.Kind, Letter{e.Port, e.Message})
	if s.impulses > 0 && (s.halted || sys.Impulses == 0 && (s.status != Asleep || s.terminal) || sys.Simultaneous && s.fresh) {
		s.impulses, s.fresh = 0, false
	}
	effect.Observed = a.observe(sys, s) || status != s.status || terminal != s.terminal || initiated != s.initiated
	return effect, nil
}

// Try runs an enabled event on a copy of s, and changes nothing.
func (a *Actor) Try(sys *System, s *State, e Event) Outcome {
	o := Outcome{State: *s}
	if o.Fault = a.run(sys, &o.State, e); o.Fault == nil {
		o.Key = string(a.scratch)
	}
	o.Effect = a.x.effect
	o.Effect.Sends, o.Effect.Released = copyOf(o.Effect.Sends), copyOf(o.Effect.Released)
	o.Effect.Choices, o.Effect.Records = copyOf(o.Effect.Choices), copyOf(o.Effect.Records)
	return o
}

func copyOf[T any](s []T) []T { return append([]T(nil), s...) }

// run gives s its own memory, acts on it, and leaves its key in a.scratch.
func (a *Actor) run(sys *System, s *State, e Event) *Fault {
	entity, err := a.x.codec.Clone(s.entity)
	if err == nil {
		s.entity, s.frame.held, a.script = entity.(Entity), copyOf(s.frame.held), script{answers: e.Choices}
		e.Message, _ = a.x.codec.Clone(e.Message)
		effect, fault := a.Act(sys, s, &e, &a.script)
		if fault != nil {
			return fault
		}
		slices.SortStableFunc(effect.Sends, func(a, b Letter) int { return cmp.Compare(a.Port, b.Port) })
		a.scratch, err = s.appendKey(a.scratch[:0], &a.x.codec)
	}
	if err != nil {
		return &Fault{Handler: sys.Rules.Handler(e.Kind), Text: "leaves a state that cannot be copied: " + err.Error()}
	}
	return nil
}

// Confirm repeats the call of Try that gave first, and reports a different
// answer as impurity.
func (a *Actor) Confirm(sys *System, s *State, e Event, first *Outcome) *Fault {
	next := *s
	fault, effect := a.run(sys, &next, e), &a.x.effect
	var differs string
	switch {
	case (fault == nil) != (first.Fault == nil):
		differs = "failed only once"
	case !slices.Equal(effect.Choices, first.Effect.Choices):
		differs = "made different choices"
	case fault != nil:
		return nil
	case string(a.scratch) != first.Key:
		differs = "left different states"
	case !slices.EqualFunc(effect.Sends, first.Effect.Sends, func(p, q Letter) bool {
		return p.Port == q.Port && a.x.codec.Equal(p.Message, q.Message)
	}):
		differs = "sent different messages"
	case !a.x.codec.Equal(next.output, first.State.output) || next.decided != first.State.decided:
		differs = "gave different outputs"
	case !sameRecords(effect.Records, first.Effect.Records):
		differs = "recorded different values"
	default:
		return nil
	}
	return impure(sys.Rules.Handler(e.Kind), differs)
}

func impure(handler, differs string) *Fault {
	return &Fault{Handler: handler, Impure: true, Text: "is impure: run twice on the same state and event, it " + differs +
		" (a rule may not depend on a global, the clock, rand or the order of a map)"}
}

func sameRecords(a, b []Record) bool {
	order := func(p, q Record) int { return cmp.Or(strings.Compare(p.Name, q.Name), cmp.Compare(p.Value, q.Value)) }
	return slices.Equal(a, b) || slices.Equal(slices.SortedFunc(slices.Values(a), order), slices.SortedFunc(slices.Values(b), order))
}

// Begin is Start with the state's key, run twice to confirm that it is pure.
func (a *Actor) Begin(sys *System, node int) Outcome {
	first, fault := a.Start(sys, node)
	if fault != nil {
		return Outcome{Fault: fault}
	}
	key, _ := first.appendKey(nil, &a.x.codec)
	second, fault := a.Start(sys, node)
	if a.scratch, _ = second.appendKey(a.scratch[:0], &a.x.codec); fault != nil || !bytes.Equal(key, a.scratch) {
		return Outcome{Fault: impure("the start of "+canon.TypeName(sys.Rules.entity), "left different states")}
	}
	return Outcome{State: first, Key: string(key)}
}

// AppendKey appends bytes that are equal for equal messages or outputs, and
// for no others, within one process.
func (a *Actor) AppendKey(buf []byte, v any) []byte {
	buf, _ = a.x.codec.Append(buf, v)
	return buf
}

// Copy returns a message that Act may consume in place of m.
func (a *Actor) Copy(m Message) Message {
	m, _ = a.x.codec.Clone(m)
	return m
}

// CopyState returns a state that later calls of Act on s leave alone.
func (a *Actor) CopyState(s *State) State {
	copied := *s
	if entity, err := a.x.codec.Clone(s.entity); err == nil { // the next action reports a state that cannot be copied
		copied.entity, copied.frame.held = entity.(Entity), copyOf(s.frame.held)
	}
	return copied
}
