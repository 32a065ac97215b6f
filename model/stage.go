package model

// A Stage is a protocol that runs inside another entity, with a status, closed
// ports, held messages and an alarm of its own. The outer entity keeps it in
// its state and passes it its events. The zero value has not started, and
// holds the messages that it is given.
type Stage[O any] struct {
	entity Decider[O]
	frame
}

// A Wrap tags a stage's messages, so that the receiver can tell them from others.
type Wrap func(Message) Message

// StartStage starts p in s, gives it the impulse if initiate is set, and then
// offers it the messages that came early. It may start s afresh after an earlier run.
func StartStage[I, O any](x *Node, s *Stage[O], wrap Wrap, p Protocol[I, O], input I, initiate bool) {
	input, _ = x.clone(input).(I)
	s.entity, s.frame = p.start(input), frame{status: Asleep, held: s.held}
	s.within(x, wrap, func() {
		if initiate {
			x.handle(s.entity, Impulse, Letter{})
		} else {
			x.release(s.entity, len(s.held))
		}
	})
}

func (s *Stage[O]) within(x *Node, wrap Wrap, act func()) {
	frame, current, holding := x.frame, x.current, x.holding
	x.frame, x.current, x.wraps = &s.frame, Letter{}, append(x.wraps, wrap)
	act()
	x.frame, x.current, x.holding, x.wraps = frame, current, holding, x.wraps[:len(x.wraps)-1]
	if len(s.held) == 0 {
		s.held = nil
	}
}

// Spontaneously passes on the impulse, to a stage that has started.
func (s *Stage[O]) Spontaneously(x *Node, wrap Wrap) {
	s.within(x, wrap, func() { x.handle(s.entity, Impulse, Letter{}) })
}

// When rings the stage's alarm, which must be set.
func (s *Stage[O]) When(x *Node, wrap Wrap) {
	s.within(x, wrap, func() { x.handle(s.entity, Alarm, Letter{}) })
}

// Receiving passes on a message, without its tag.
func (s *Stage[O]) Receiving(x *Node, wrap Wrap, sender Port, m Message) {
	if !s.Started() {
		s.held, x.effect.Held = append(s.held, Letter{sender, m}), true
		x.state.held++
		return
	}
	s.within(x, wrap, func() { x.handle(s.entity, Delivery, Letter{sender, m}) })
}

// describe is how a story shows the stage.
func (s Stage[O]) describe() string {
	if s.entity == nil {
		return "not started"
	}
	return string(s.status) + " " + Describe(s.entity)
}

// Started reports whether [StartStage] has run.
func (s *Stage[O]) Started() bool { return s.entity != nil }

// Status is the stage's status, or "" before it starts.
func (s *Stage[O]) Status() Status { return s.status }

// Finished reports whether the stage's status is terminal.
func (s *Stage[O]) Finished() bool { return s.terminal }

// Alarm reports whether the stage's alarm is set. The outer entity must then
// set its own, and call When.
func (s *Stage[O]) Alarm() bool { return s.alarm }

// Output is the stage's output.
func (s *Stage[O]) Output() (output O, decided bool) {
	if !s.Started() {
		return output, false
	}
	return s.entity.Output(s.status)
}
