package model

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/everyway-go/everyway/model/internal/canon"
)

// A frame holds the registers that the model keeps for one protocol.
type frame struct {
	status                  Status
	terminal, halted, alarm bool
	closed                  Ports
	held                    []Letter
}

// A State is the state of one entity, with the model's registers.
type State struct {
	entity Entity
	output any
	frame
	held, impulses            int32 // held counts the messages of nested stages too
	decided, fresh, initiated bool
}

// An Observation is what properties can see of a state.
type Observation struct {
	Status    Status
	Terminal  bool
	Decided   bool
	Initiated bool // the entity got an impulse; kept only under MarkInitiators
	Output    any  // nil unless Decided
}

// Observe gives the visible part of the state.
func (s *State) Observe() Observation {
	return Observation{s.status, s.terminal, s.decided, s.initiated, s.output}
}

// Impulse reports whether an impulse can still come.
func (s *State) Impulse() bool { return s.impulses > 0 }

// Fresh reports whether the entity is an initiator whose first impulse has
// neither come nor lapsed.
func (s *State) Fresh() bool { return s.fresh }

// Alarm reports whether the alarm is set.
func (s *State) Alarm() bool { return s.alarm }

// Held is the number of messages that the entity holds back.
func (s *State) Held() int { return int(s.held) }

// Accepts reports whether a message can be delivered on a port in this state.
func (s *State) Accepts(in *Instance, p Port) bool {
	return !s.closed.Has(p) && (!s.fresh || !in.Simultaneous || in.Optional)
}

// A Field is one named part of a state, as text.
type Field = canon.Field

// Fields describes the entity's own fields, then the model's registers.
func (s *State) Fields() []Field {
	held := make([]string, len(s.frame.held))
	for i, letter := range s.frame.held {
		held[i] = Describe(letter.Message)
	}
	return append(printers.Fields(s.entity),
		Field{Name: "closed", Text: s.closed.String()},
		Field{Name: "held", Text: "[" + strings.Join(held, " ") + "]"},
		Field{Name: "alarm", Text: strconv.FormatBool(s.alarm)})
}

func (s *State) appendKey(buf []byte, codec *canon.Codec) ([]byte, error) {
	buf = append(buf, byte(flags(s.terminal, s.halted, s.alarm, s.fresh, s.initiated)))
	for _, n := range [...]uint64{uint64(s.impulses), uint64(s.held), s.closed.low,
		uint64(len(s.closed.high)), uint64(len(s.status)), uint64(len(s.frame.held))} {
		buf = binary.AppendUvarint(buf, n)
	}
	buf = append(append(buf, s.closed.high...), s.status...)
	for _, letter := range s.frame.held {
		buf, _ = codec.Append(binary.AppendUvarint(buf, uint64(letter.Port)), letter.Message)
	}
	return codec.Append(buf, s.entity)
}

type describer interface{ describe() string }

var printers = canon.Printers{
	reflect.TypeFor[Ports]():     func(v any) string { return fmt.Sprint(v) },
	reflect.TypeFor[describer](): func(v any) string { return v.(describer).describe() },
}

// Describe prints a message or an output, unexported fields included.
func Describe(v any) string { return printers.Describe(v) }

// Equal reports whether two messages or outputs have the same contents.
func Equal(a, b any) bool { return new(canon.Codec).Equal(a, b) }

// KindOf is the name of a message's type, without package or type arguments.
// A message that wraps another, and has an Unwrap method, has that one's kind.
func KindOf(m Message) string {
	if wrapper, ok := m.(interface{ Unwrap() Message }); ok {
		return KindOf(wrapper.Unwrap())
	}
	return canon.TypeName(reflect.TypeOf(m))
}
