package model

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// ErrNotEnabled is the error for an event that cannot happen in a configuration.
var ErrNotEnabled = errors.New("the event cannot happen")

// A Configuration is the state of every entity plus the future events: impulses,
// alarms and messages in transit (§1.6). It is immutable.
type Configuration struct {
	system  *System
	states  []*Outcome
	transit [][]Message // by the arc that they will arrive on, oldest first
}

// Initial is the configuration before any event. The error is a *[Fault].
func (s *System) Initial() (Configuration, error) {
	return s.InitialWith(func(begin func()) { begin() })
}

// InitialWith is Initial for a caller that watches the protocol's code: each
// entity's start function runs inside one call of around.
func (s *System) InitialWith(around func(begin func())) (Configuration, error) {
	c := Configuration{s, make([]*Outcome, s.Nodes()), make([][]Message, s.Arcs())}
	var actor Actor
	for x := range c.states {
		var start Outcome
		if around(func() { start = actor.Begin(s, x) }); start.Fault != nil {
			return Configuration{}, start.Fault
		}
		c.states[x] = &start
	}
	return c, nil
}

// Step is the definition of the model: it returns the configuration after one
// event, and changes nothing. The error is [ErrNotEnabled] or a *[Fault]. Step
// runs the action twice, and a difference is a fault.
func Step(c Configuration, e Event) (Configuration, Effect, error) {
	w := c.Walk()
	effect, err := w.Step(e)
	return w.Configuration, effect, err
}

// A Walk is a configuration that steps in place, which spares a long execution
// the copy that each call of [Step] makes.
type Walk struct {
	Configuration
	actor Actor
}

// Walk starts a walk from a copy of c.
func (c Configuration) Walk() *Walk {
	w := &Walk{Configuration: Configuration{c.system, slices.Clone(c.states), slices.Clone(c.transit)}}
	for arc, queue := range w.transit {
		w.transit[arc] = slices.Clip(queue)
	}
	return w
}

// Step is [Step] in place. After an error the walk is where it was.
func (w *Walk) Step(e Event) (Effect, error) {
	position, err := w.Locate(e)
	if err != nil {
		return Effect{}, err
	}
	sys := w.system
	if e.Kind == Delivery {
		e.Message = w.InTransit(e.Node, e.Port)[position]
	}
	before := w.State(e.Node)
	w.actor.x.tracing = true
	o := w.actor.Try(sys, before, e)
	w.actor.x.tracing = false
	if fault := cmp.Or(w.actor.Confirm(sys, before, e, &o), o.Fault); fault != nil {
		return Effect{Choices: o.Effect.Choices, deed: o.Effect.deed}, fault
	}
	if e.Kind == Delivery {
		queue := &w.transit[sys.Arc(e.Node, e.Port)]
		if position == 0 {
			*queue = (*queue)[1:]
		} else {
			*queue = slices.Concat((*queue)[:position], (*queue)[position+1:])
		}
	}
	for _, letter := range o.Effect.Sends {
		arc := sys.Opposite(sys.Arc(e.Node, letter.Port))
		w.transit[arc] = append(w.transit[arc], w.actor.Copy(letter.Message))
	}
	w.states[e.Node] = &o
	return o.Effect, nil
}

// Locate says why an event cannot happen or, for a delivery that can, where
// its message is in InTransit.
func (c Configuration) Locate(e Event) (position int, err error) {
	refuse := func(format string, args ...any) (int, error) {
		return 0, fmt.Errorf("%w: node %d %s", ErrNotEnabled, e.Node, fmt.Sprintf(format, args...))
	}
	if e.Node < 0 || e.Node >= len(c.states) {
		return refuse("does not exist")
	}
	switch s := c.State(e.Node); {
	case e.Kind == Impulse && !s.Impulse():
		return refuse("has no impulse to come")
	case e.Kind == Alarm && !s.Alarm():
		return refuse("has no alarm set")
	case e.Kind != Delivery:
		return 0, nil
	case e.Port < 0 || int(e.Port) >= c.system.Degree(e.Node):
		return refuse("has no port %d", e.Port)
	case !s.Accepts(c.system.Instance, e.Port):
		return refuse("accepts nothing on port %d", e.Port)
	}
	position = slices.IndexFunc(c.InTransit(e.Node, e.Port), func(m Message) bool { return e.Message == nil || Equal(m, e.Message) })
	switch {
	case position < 0:
		return refuse("has no such message coming on port %d", e.Port)
	case position > 0 && c.system.FIFO:
		return refuse("has an earlier message coming on port %d", e.Port)
	}
	return position, nil
}

// State is the state of a node. The caller must not pass it to [Actor.Act].
func (c Configuration) State(node int) *State { return &c.states[node].State }

// StateKey is equal for equal states of a node, within one process.
func (c Configuration) StateKey(node int) string { return c.states[node].Key }

// InTransit lists the messages on their way to a port, oldest first. The
// caller must not change them.
func (c Configuration) InTransit(node int, p Port) []Message {
	return slices.Clip(c.transit[c.system.Arc(node, p)])
}

// Enabled lists the events that can happen next, with no answers to choices:
// see [Effect.NextAnswers]. Equal messages on one link are one event.
func (c Configuration) Enabled() (events []Event) {
	for x := range c.states {
		s := c.State(x)
		if s.Impulse() {
			events = append(events, Event{Kind: Impulse, Node: x})
		}
		if s.Alarm() {
			events = append(events, Event{Kind: Alarm, Node: x})
		}
		for p := range Port(c.system.Degree(x)) {
			queue := c.InTransit(x, p)
			for i, m := range queue {
				if !s.Accepts(c.system.Instance, p) || i > 0 && c.system.FIFO {
					break
				}
				if !slices.ContainsFunc(queue[:i], func(earlier Message) bool { return Equal(earlier, m) }) {
					events = append(events, Event{Kind: Delivery, Node: x, Port: p, Message: m})
				}
			}
		}
	}
	return events
}

// Final reports whether an execution may end here: some entity has initiated,
// and only optional impulses can still happen. Messages may wait at closed ports.
func (c Configuration) Final() bool {
	for x := range c.states {
		s := c.State(x)
		if s.Alarm() || s.Impulse() && !c.system.Optional {
			return false
		}
		for p := range Port(c.system.Degree(x)) {
			if len(c.InTransit(x, p)) > 0 && s.Accepts(c.system.Instance, p) {
				return false
			}
		}
	}
	return slices.ContainsFunc(c.system.Initiators, func(x int) bool { return !c.State(x).Fresh() })
}

// Key is equal for equal configurations of one system, and for no others,
// within one process. The messages on an unordered link are a multiset.
func (c Configuration) Key() string {
	var actor Actor
	var key []byte
	for _, s := range c.states {
		key = append(key, s.Key...)
	}
	for _, queue := range c.transit {
		messages := make([]string, len(queue))
		for i, m := range queue {
			messages[i] = string(actor.AppendKey(nil, m))
		}
		if !c.system.FIFO {
			slices.Sort(messages)
		}
		key = binary.AppendUvarint(key, uint64(len(queue)))
		for _, m := range messages {
			key = append(key, m...)
		}
	}
	return string(key)
}

// Equal reports whether two configurations of one system are the same. Package
// cmp uses it.
func (c Configuration) Equal(other Configuration) bool { return c.Key() == other.Key() }
