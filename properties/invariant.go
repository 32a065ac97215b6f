package properties

import (
	"fmt"

	"github.com/everyway-go/everyway/model"
)

// An Invariant must hold throughout every execution. The function that makes it
// sets its scope, and a narrower scope allows faster engines: prefer [Local]
// and [AtMost] to [Global].
type Invariant[O any] struct{ condition Condition }

// A Condition is an [Invariant] without its type parameter. Exactly one of its
// functions is set.
type Condition struct {
	Name   string
	Local  func(in *model.Instance, node int, before, after model.Observation) error
	Counts func(model.Observation) bool
	Limit  int // of the entities that Counts accepts
	Global func(in *model.Instance, entities []model.Observation) error
}

// Local is an invariant of one entity's steps. Check sees every step that
// changes what can be seen, and the initial state as a step to itself.
func Local[O any](name string, check func(in *model.Instance, node int, before, after Seen[O]) error) Invariant[O] {
	return Invariant[O]{Condition{Name: name, Local: func(in *model.Instance, node int, before, after model.Observation) error {
		return check(in, node, see[O](before), see[O](after))
	}}}
}

// WriteOnce says that an output, once given, never changes.
func WriteOnce[O any]() Invariant[O] {
	return Invariant[O]{Condition{Name: "outputs are final", Local: func(_ *model.Instance, node int, before, after model.Observation) error {
		switch {
		case before.Decided && !after.Decided:
			return fmt.Errorf("node %d takes back its output %s", node, model.Describe(before.Output))
		case before.Decided && !model.Equal(before.Output, after.Output):
			return fmt.Errorf("node %d changes its output from %s to %s", node, model.Describe(before.Output), model.Describe(after.Output))
		}
		return nil
	}}}
}

// AtMost says that counts never accepts more than limit entities at once.
func AtMost[O any](name string, limit int, counts func(Seen[O]) bool) Invariant[O] {
	return Invariant[O]{Condition{Name: name, Limit: limit, Counts: func(o model.Observation) bool { return counts(see[O](o)) }}}
}

// Global is an invariant of all entities together. Only plain explicit search
// can prove it.
func Global[O any](name string, check func(in *model.Instance, entities []Seen[O]) error) Invariant[O] {
	return Invariant[O]{Condition{Name: name, Global: func(in *model.Instance, entities []model.Observation) error {
		return check(in, seeAll[O](entities))
	}}}
}
