package model

import (
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model/internal/canon"
)

// A Node is all that a rule can see and do. It is valid during one action.
// Misusing it, as by sending on a port that does not exist, ends the action
// with a [Fault].
type Node struct {
	system  *System
	at      int
	ports   []arc
	state   *State
	frame   *frame                  // of the protocol or stage whose rule is running
	wraps   []func(Message) Message // of the stages entered, outermost first
	current Letter                  // the message in hand, if any
	holding bool
	tracing bool // effects note where their deeds were done
	effect  Effect
	chooser Chooser
	misuse  string
	codec   canon.Codec
}

// maxPerAction bounds the sends and the choices of one action, so that a rule
// that loops on them fails before memory does.
const maxPerAction = 1 << 16

func (x *Node) fail(format string, args ...any) {
	x.misuse = fmt.Sprintf(format, args...)
	panic(x.misuse)
}

func (x *Node) check(verb string, p Port) {
	if uint(p) >= uint(len(x.ports)) {
		x.fail("%s port %d, which does not exist: the entity has degree %d", verb, p, len(x.ports))
	}
}

func (x *Node) clone(v any) any {
	clone, err := x.codec.Clone(v)
	if err != nil {
		x.fail("cannot be copied: %v", err)
	}
	return clone
}

// Status is the entity's status.
func (x *Node) Status() Status { return x.frame.status }

// Finished reports whether the status is terminal.
func (x *Node) Finished() bool { return x.frame.terminal }

// Become sets the status. A terminal status may not change.
func (x *Node) Become(status Status) {
	if x.frame.terminal && status != x.frame.status {
		x.fail("leaves the terminal status %s for %s", x.frame.status, status)
	}
	x.mark()
	x.frame.status = status
}

// Finish sets a terminal status and cancels the alarm. The entity still reacts
// to messages.
func (x *Node) Finish(status Status) {
	x.Become(status)
	x.frame.terminal, x.frame.alarm = true, false
}

// Halt is Finish, after which the entity discards every event.
func (x *Node) Halt(status Status) {
	x.Finish(status)
	x.frame.halted = true
}

// Degree is the number of ports.
func (x *Node) Degree() int { return len(x.ports) }

// Ports is the set of ports that the entity can send on: the book's N(x).
func (x *Node) Ports() Ports {
	ports := make([]Port, 0, 8)
	for p, a := range x.ports {
		if a.out {
			ports = append(ports, Port(p))
		}
	}
	return PortsOf(ports...)
}

// Other is the other port of an entity that has two.
func (x *Node) Other(p Port) Port {
	if x.check("asks for the other side of", p); len(x.ports) != 2 {
		x.fail("asks for the other port, but the entity has degree %d", len(x.ports))
	}
	return 1 - p
}

// Send sends a copy of m on a port.
func (x *Node) Send(p Port, m Message) {
	switch x.check("sends on", p); {
	case !x.ports[p].out:
		x.fail("sends on port %d, against the direction of its link", p)
	case m == nil:
		x.fail("sends nil")
	case len(x.effect.Sends) > maxPerAction+16*len(x.ports):
		x.fail("sends more than %d messages in one action", maxPerAction)
	}
	x.mark()
	m = x.clone(m)
	for _, v := range slices.Backward(x.wraps) {
		m = v(m)
	}
	x.effect.Sends = append(x.effect.Sends, Letter{p, m})
}

// SendTo sends m on each port of a set.
func (x *Node) SendTo(ports Ports, m Message) {
	for p := range ports.All() {
		x.Send(p, m)
	}
}

// SendAll sends m on every port that can send.
func (x *Node) SendAll(m Message) { x.SendExcept(NoPort, m) }

// SendExcept sends m on every port that can send but one, which may be NoPort.
func (x *Node) SendExcept(except Port, m Message) {
	for p := range x.ports {
		if x.ports[p].out && Port(p) != except {
			x.Send(Port(p), m)
		}
	}
}

// Close makes the messages for a port wait on their link until Open.
func (x *Node) Close(p Port) {
	x.check("closes", p)
	x.frame.closed = x.frame.closed.With(p)
}

// Open undoes Close. Opening an open port does nothing.
func (x *Node) Open(p Port) {
	x.check("opens", p)
	x.frame.closed = x.frame.closed.Without(p)
}

// Hold sets the message in hand aside. After every later event, as part of the
// same action, Receiving is offered the held messages again, oldest first, and
// may hold them again. A message still held at the end of a run is a violation.
func (x *Node) Hold() {
	if x.current.Message == nil {
		x.fail("calls Hold with no message in hand")
	}
	x.mark()
	x.current.Message, x.holding = x.clone(x.current.Message), true
}

// SetAlarm sets the entity's one alarm. It rings at some later time, and the
// entity's When method handles it.
func (x *Node) SetAlarm() { x.frame.alarm = true }

// CancelAlarm unsets the alarm.
func (x *Node) CancelAlarm() { x.frame.alarm = false }

// Choose returns any of 0 to n-1: the protocol must be right whichever it is.
func (x *Node) Choose(n int) int { return x.choose(Choice{Options: n}, nil) }

// Draw returns each of 0 to n-1 with equal probability.
func (x *Node) Draw(n int) int { return x.choose(Choice{Options: n, Weight: 1, Total: n}, nil) }

// Flip is a fair coin.
func (x *Node) Flip() bool { return x.Draw(2) == 1 }

// Weighted returns i with a probability in proportion to weights[i].
func (x *Node) Weighted(weights ...int) int {
	c := Choice{Options: len(weights)}
	for _, w := range weights {
		if c.Total += w; w < 1 {
			x.fail("gives a coin the weight %d, which is not positive", w)
		}
	}
	return x.choose(c, slices.Clone(weights))
}

func (x *Node) choose(c Choice, weights []int) int {
	if c.Options < 1 {
		x.fail("chooses among %d options", c.Options)
	}
	if len(x.effect.Choices) >= maxPerAction {
		x.fail("makes more than %d choices in one action", maxPerAction)
	}
	if c.Taken = x.chooser.Choose(c.Options, weights); weights != nil {
		c.Weight = weights[c.Taken]
	}
	x.effect.Choices = append(x.effect.Choices, c)
	return c.Taken
}

// Count adds one to a run variable that a bound names. No rule can read it.
func (x *Node) Count(name string) { x.Record(name, 1) }

// Record reports a value, 0 or more, for a run variable that a bound names.
// The claim says whether the variable is the sum or the highest of the values.
func (x *Node) Record(name string, value int) {
	if value < 0 || value >= 1<<30 || len(x.effect.Records) >= maxPerAction {
		x.fail("records %d for %s: a value is 0 to 2^30-1, and an action records at most %d", value, name, maxPerAction)
	}
	x.effect.Records = append(x.effect.Records, Record{name, value})
}

// handle runs the rule of e for one event in the current frame, and then
// offers e what it holds.
func (x *Node) handle(e Entity, kind EventKind, letter Letter) {
	f := x.frame
	earlier := len(f.held)
	switch {
	case f.halted:
		return
	case kind == Delivery:
		if letter, held := x.offer(e, letter); held {
			f.held, x.effect.Held = append(f.held, letter), true
			x.state.held++
		}
	case kind == Alarm:
		f.alarm = false
		sleeper, ok := e.(Sleeper)
		if !ok {
			x.fail("is missing: the entity set an alarm but has no method When(x *model.Node)")
		}
		sleeper.When(x)
	default:
		if initiator, ok := e.(Initiator); ok {
			initiator.Spontaneously(x)
		}
	}
	x.release(e, earlier)
	if f.halted {
		f.closed, f.alarm = Ports{}, false
	}
}

// release offers e the first count held messages, and starts again on all of
// them whenever it takes one.
func (x *Node) release(e Entity, count int) {
	for f, i := x.frame, 0; i < count && !f.halted; i++ {
		letter := f.held[i]
		if _, held := x.offer(e, Letter{letter.Port, x.clone(letter.Message)}); !held {
			x.effect.Released = append(x.effect.Released, letter)
			f.held = slices.Delete(f.held, i, i+1)
			x.state.held--
			i, count = -1, len(f.held)
		}
	}
}

func (x *Node) offer(e Entity, letter Letter) (_ Letter, held bool) {
	if x.frame.closed.Has(letter.Port) {
		return letter, true
	}
	x.current, x.holding = letter, false
	e.Receiving(x, letter.Port, letter.Message)
	letter, x.current = x.current, Letter{}
	return letter, x.holding
}
