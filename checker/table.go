package checker

import (
	"github.com/everyway-go/everyway/internal/intern"
	"github.com/everyway-go/everyway/model"
)

// An event is interned, apart from its node: these two, then the deliveries.
const (
	impulse int32 = iota
	alarm
)

// A table remembers every action that has run, so that the engines work on
// numbers and each distinct action runs once, plus once for the audit. Nodes
// with the same view share entries, also across instances.
type table struct {
	*worker
	views     map[string]int32
	viewers   []viewer
	localIDs  map[localKey]int32
	locals    []*local
	values    map[string]int32 // messages and outputs
	messages  []model.Message  // by value
	statuses  map[model.Status]int32
	sights    intern.Lists
	observed  []model.Observation // by sight
	eventIDs  intern.Memo
	events    []letter
	actionIDs intern.Memo
	actions   []*action
	audited   int
	condemned *model.Fault // the last impurity found, until a search starts again
	spoilt    bool         // an action's outcomes are incomplete, so the table must not be used again
	running   *action      // the action that protocol code was last entered for
	ledgers   [2]*ledger
	buf       []byte
}

// A viewer is one node that has a view.
type viewer struct {
	system *model.System
	node   int
}

type localKey struct {
	view  int32
	state string
}

// A local is a state of the entities with one view.
type local struct {
	model.State
	localKey
	sight   int32 // its observation, interned
	output  int32
	counted uint32
}

// A letter is a port and an interned message.
type letter struct{ port, message int32 }

type action struct {
	local, event int32
	outcomes     []outcome
}

type outcome struct {
	next    int32 // a local, unless there is a fault
	sends   []letter
	weights [2]weight // untimed and timed
	free    int32     // activity that costs no message: an alarm, or sends to itself
	fault   *model.Fault
	effect  model.Effect
}

// maxOutcomes bounds the outcomes of one action.
const maxOutcomes = 1 << 12

func newTable(w *worker) *table {
	t := &table{worker: w, views: map[string]int32{}, localIDs: map[localKey]int32{}, values: map[string]int32{},
		statuses: map[model.Status]int32{}, observed: make([]model.Observation, 1), events: []letter{{-1, 0}, {-1, 0}}}
	t.ledgers[0] = newLedger(w.untimed)
	if w.timed != nil {
		t.ledgers[1] = newLedger(w.timed)
	}
	return t
}

// enter is called before protocol code runs: for an action, or for a start. It
// reads the actor and the pulse first, since a hang replaces both.
func (t *table) enter(a *action) (*model.Actor, *pulse) {
	actor, pulse := t.actor, t.pulse
	t.running = a
	pulse.enter()
	return actor, pulse
}

// start interns the initial state of a node.
func (t *table) start(j *judge, sys *model.System, node int) (int32, *model.Fault) {
	t.buf = sys.AppendView(t.buf[:0], node)
	view, ok := t.views[string(t.buf)]
	if !ok {
		view = int32(len(t.viewers))
		t.views[string(t.buf)], t.viewers = view, append(t.viewers, viewer{sys, node})
	}
	actor, pulse := t.enter(nil)
	o := actor.Begin(sys, node)
	if pulse.leave(); o.Fault != nil {
		return 0, o.Fault
	}
	return t.local(j, view, &o), nil
}

func (t *table) local(j *judge, view int32, o *model.Outcome) int32 {
	key := localKey{view, o.Key}
	id, ok := t.localIDs[key]
	if ok {
		return id
	}
	seen := o.State.Observe()
	l := &local{State: o.State, localKey: key, output: -1}
	if seen.Decided {
		l.output = t.value(seen.Output)
	}
	status, ok := t.statuses[seen.Status]
	if !ok {
		status = int32(len(t.statuses))
		t.statuses[seen.Status] = status
	}
	if l.sight, ok = t.sights.Add(status, l.output, bit(seen.Terminal), bit(seen.Initiated)); ok {
		t.observed = append(t.observed, seen)
	}
	l.counted, id = j.counted(seen), int32(len(t.locals))
	t.unreached.reachState(&t.plan, seen.Status, l.counted)
	t.localIDs[key], t.locals = id, append(t.locals, l)
	return id
}

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

func (t *table) value(v model.Message) int32 {
	t.buf = t.actor.AppendKey(t.buf[:0], v)
	id, ok := t.values[string(t.buf)]
	if !ok {
		id = int32(len(t.messages))
		t.values[string(t.buf)], t.messages = id, append(t.messages, v)
	}
	return id
}

// delivery is the event of a message arriving on a port.
func (t *table) delivery(port, message int32) int32 {
	if id, ok := t.eventIDs.Get(port, message); ok {
		return id
	}
	t.events = append(t.events, letter{port, message})
	return t.eventIDs.Put(port, message, int32(len(t.events)-1))
}

// event is an interned event at a node, with the choices of o unless that is nil.
func (t *table) event(node int, event int32, o *outcome) model.Event {
	e := model.Event{Kind: model.EventKind(min(event, int32(model.Delivery))), Node: node}
	if e.Kind == model.Delivery {
		e.Port, e.Message = model.Port(t.events[event].port), t.messages[t.events[event].message]
	}
	if o != nil {
		e.Choices = o.effect.Answers()
	}
	return e
}

// act gives the outcomes of an event that is enabled in a local state.
func (t *table) act(j *judge, from, event int32) []outcome {
	if id, ok := t.actionIDs.Get(from, event); ok {
		return t.actions[id].outcomes
	}
	a, l := &action{local: from, event: event}, t.locals[from]
	t.actionIDs.Put(from, event, int32(len(t.actions)))
	t.actions = append(t.actions, a)
	v := t.viewers[l.view]
	for e := t.event(v.node, event, nil); ; {
		t.work += actionWork
		actor, pulse := t.enter(a)
		o := actor.Try(v.system, &l.State, e)
		pulse.leave()
		a.outcomes = append(a.outcomes, t.digest(j, l, e.Kind, &o))
		if len(a.outcomes) > maxOutcomes || len(o.Effect.Choices) > model.MaxChoices && o.Fault == nil {
			t.spoilt = true
			panic(halt{"an action has too many outcomes to enumerate: " + v.system.Rules.Handler(e.Kind), true})
		}
		if e.Choices = o.Effect.NextAnswers(); e.Choices == nil {
			return a.outcomes
		}
	}
}

// actionWork is the work of running one action by reflection.
const actionWork = 40

func (t *table) digest(j *judge, from *local, kind model.EventKind, o *model.Outcome) outcome {
	digest := outcome{next: -1, fault: o.Fault, effect: o.Effect}
	if o.Fault != nil {
		return digest
	}
	v := t.viewers[from.view]
	t.unreached.reachEffect(&o.Effect)
	digest.next, digest.sends = t.local(j, from.view, o), make([]letter, len(o.Effect.Sends))
	for i, send := range o.Effect.Sends {
		digest.sends[i] = letter{int32(send.Port), t.value(send.Message)}
	}
	sends := outward(v.system.Network, v.node, o.Effect.Sends)
	digest.free = int32(len(o.Effect.Sends)-len(sends)) + bit(kind == model.Alarm)
	for i, g := range t.ledgers {
		if g != nil {
			tally := append(make([]int, 0, 16), make([]int, len(g.slots))...)
			g.add(tally, kind == model.Impulse && from.Fresh(), sends, o.Effect.Records)
			digest.weights[i] = g.weigh(tally)
		}
	}
	return digest
}

// audit runs again each action that has run only once, and condemns those that
// answer differently. Running them well after the first time also exposes a
// global that another action has changed in between. The first few run several
// times more, so that a protocol with few actions cannot get by on luck.
func (t *table) audit() {
	for ; t.audited < len(t.actions); t.audited++ {
		a := t.actions[t.audited]
		l, repeats := t.locals[a.local], 1
		if t.audited < 32 {
			repeats = 8
		}
		v := t.viewers[l.view]
		for i := range repeats * len(a.outcomes) {
			o := &a.outcomes[i%len(a.outcomes)]
			if o.fault != nil && (o.fault.Impure || o.fault == t.hung) {
				break
			}
			first := model.Outcome{Effect: o.effect, Fault: o.fault}
			if o.fault == nil {
				first.State, first.Key = t.locals[o.next].State, t.locals[o.next].state
			}
			e := t.event(v.node, a.event, o)
			actor, pulse := t.enter(a)
			impure := actor.Confirm(v.system, &l.State, e, &first)
			if pulse.leave(); impure != nil {
				a.condemn(impure, o.effect)
				t.condemned = impure
			}
		}
	}
}

// condemn makes a fault the only outcome of an action. Searches must start again.
func (a *action) condemn(fault *model.Fault, effect model.Effect) {
	a.outcomes = []outcome{{next: -1, fault: fault, effect: effect}}
}
