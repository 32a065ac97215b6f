package model

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/everyway-go/everyway/model/internal/canon"
)

// A Message is any Go value that holds no func or channel. It is copied when
// sent, so it never aliases its sender's state.
type Message any

// A Status is the book's status register. Every entity starts Asleep.
type Status string

// Asleep is the initial status.
const Asleep Status = "asleep"

// An Entity is the state of one node, with the rules that change it. The state
// is ordinary Go data, which the model copies and compares by reflection. It
// may not hold a func or a channel, or reach the same memory twice.
//
// A rule must be a function of the state and the event alone: no globals,
// clock, rand or map order. [Node.Choose] and [Node.Flip] are the ways to vary.
type Entity interface {
	// Receiving is the rule for a message that arrives on the port sender.
	Receiving(x *Node, sender Port, m Message)
}

// An Initiator is an entity with a rule for the impulse.
type Initiator interface{ Spontaneously(x *Node) }

// A Sleeper is an entity with a rule for the ring of its alarm.
type Sleeper interface{ When(x *Node) }

// A Decider is an entity with an output of type O.
type Decider[O any] interface {
	Entity
	// Output gives the entity's result, and false until it has one. It must not
	// change the entity.
	Output(status Status) (O, bool)
}

// A Protocol turns inputs of type I into outputs of type O.
type Protocol[I, O any] struct {
	start  func(I) Decider[O]
	entity reflect.Type
}

// Define makes a protocol from the function that builds an entity's initial
// state. [Rules.Validate] reports a misspelt rule, such as Spontaneous.
func Define[I, O any, E interface {
	Entity
	Output(Status) (O, bool)
}](start func(I) E) Protocol[I, O] {
	return Protocol[I, O]{func(input I) Decider[O] { return start(input) }, reflect.TypeFor[E]()}
}

// Rules is a protocol without its type parameters.
type Rules struct {
	start                func(input any) Entity
	output               func(Entity, Status) (any, bool)
	entity, input, gives reflect.Type
}

// Rules erases the type parameters.
func (p Protocol[I, O]) Rules() Rules {
	return Rules{
		start: func(input any) Entity {
			typed, _ := input.(I)
			return p.start(typed)
		},
		output: func(e Entity, status Status) (any, bool) {
			if output, decided := e.(Decider[O]).Output(status); decided {
				return output, true
			}
			return nil, false
		},
		entity: p.entity, input: reflect.TypeFor[I](), gives: reflect.TypeFor[O](),
	}
}

// Interchangeable reports whether two protocols have the same input type and
// the same output type.
func (r Rules) Interchangeable(other Rules) bool {
	return r.input == other.input && r.gives == other.gives
}

// Handler names the method that handles a kind of event.
func (r Rules) Handler(kind EventKind) string {
	return canon.TypeName(r.entity) + "." + handlers[kind]
}

var handlers = [...]string{Impulse: "Spontaneously", Alarm: "When", Delivery: "Receiving"}

// Validate reports a method that was probably meant as a rule but would never
// be called.
func (r Rules) Validate() error {
	if r.entity == nil {
		return errors.New("the protocol is empty: make it with model.Define")
	}
	name, methods := canon.TypeName(r.entity), r.entity
	if kind := methods.Kind(); kind != reflect.Pointer && kind != reflect.Interface {
		methods = reflect.PointerTo(methods)
	}
	for _, rule := range []struct {
		ability reflect.Type
		stems   []string
	}{
		{reflect.TypeFor[Initiator](), []string{"spon", "impulse"}},
		{reflect.TypeFor[Sleeper](), []string{"when", "alarm"}},
	} {
		if r.entity.Implements(rule.ability) {
			continue
		}
		if methods.Implements(rule.ability) {
			return fmt.Errorf("%s has rules on its pointer: the start function must return *%[1]s", name)
		}
		for method := range methods.Methods() {
			method := method.Name
			for _, stem := range rule.stems {
				if strings.HasPrefix(strings.TrimPrefix(strings.ToLower(method), "on"), stem) {
					return fmt.Errorf("%s.%s would never be called: the rule is %s(x *model.Node)", name, method, rule.ability.Method(0).Name)
				}
			}
		}
	}
	return nil
}

// Fixed lets a state refer to something that never changes and is not data,
// such as a function. Make it once, beside [Define]: two calls of [Fix] give
// values that differ.
type Fixed[T any] struct{ at canon.Address[T] }

// Fix wraps v.
func Fix[T any](v T) Fixed[T] { return Fixed[T]{canon.Address[T]{To: &v}} }

// Get unwraps the value.
func (f Fixed[T]) Get() T { return *f.at.To }
