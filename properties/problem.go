package properties

import (
	"fmt"

	"github.com/everyway-go/everyway/model"
)

// A Problem is a task whose entities turn inputs of type I into outputs of
// type O. Every problem also requires that all executions end, with nothing in
// transit or held back.
type Problem[I, O any] struct {
	Name    string
	Summary string
	// Inputs generates the instance's raw inputs. Nil means that there are none.
	Inputs *Inputs
	// Input gives an entity its input. Nil means the zero value.
	Input func(in *model.Instance, node int) I
	// Final is the oracle: it says what is wrong with the entities, in node order,
	// at the end of an execution. It must not keep or change them. Nil accepts
	// any outputs.
	Final func(in *model.Instance, entities []Seen[O]) error
	// Invariants must hold throughout.
	Invariants []Invariant[O]
	// Statuses are those that the properties speak of. A check reports any that no
	// execution reaches, since a mistyped one makes a property say nothing.
	Statuses []model.Status
	// PlugIn lets entities end without a terminal status or an output.
	PlugIn bool
	// NeedsInitiators makes [Seen] tell who initiated. Searches get larger.
	NeedsInitiators bool
}

// Inputs describes the raw inputs of a problem: a list of numbers per node.
type Inputs struct {
	// Draw makes the inputs for an instance that is otherwise complete.
	Draw func(src Source, in *model.Instance) [][]int
	// Check refuses inputs that a user gave or that shrinking made. Nil demands
	// one number per node.
	Check func(in *model.Instance) error
	// Enumerated says in words which inputs an enumeration of Draw covers.
	Enumerated string
}

// A Source answers the choices of a generator. Seeded streams, rapid and plain
// enumeration all drive the same generators through it. 0 is the simplest answer.
type Source interface {
	// Choose gives one of 0 to n-1. An enumeration takes them all.
	Choose(n int) int
	// Vary gives one of 0 to many-1. An enumeration takes only those below few.
	Vary(few, many int) int
}

// Seen is what a property can see of one entity.
type Seen[O any] struct {
	Status    model.Status
	Terminal  bool
	Decided   bool
	Initiated bool // it got an impulse; set only under NeedsInitiators
	Output    O    // the zero value unless Decided
}

func see[O any](o model.Observation) Seen[O] {
	output, _ := o.Output.(O)
	return Seen[O]{o.Status, o.Terminal, o.Decided, o.Initiated, output}
}

func seeAll[O any](observations []model.Observation) []Seen[O] {
	entities := make([]Seen[O], len(observations))
	for x, o := range observations {
		entities[x] = see[O](o)
	}
	return entities
}

// A Statement is a [Problem] without its type parameters.
type Statement struct {
	Name, Summary           string
	Inputs                  *Inputs
	Input                   func(in *model.Instance, node int) any // may be nil
	Final                   func(in *model.Instance, entities []model.Observation) error
	Invariants              []Condition
	Statuses                []model.Status
	PlugIn, NeedsInitiators bool
}

// SolvedBy claims that a protocol solves the problem as spec says.
func (p Problem[I, O]) SolvedBy(protocol model.Protocol[I, O], spec Spec) Claim {
	s := Statement{Name: p.Name, Summary: p.Summary, Inputs: p.Inputs, Statuses: p.Statuses, PlugIn: p.PlugIn, NeedsInitiators: p.NeedsInitiators}
	if p.Input != nil {
		s.Input = func(in *model.Instance, node int) any { return p.Input(in, node) }
	}
	s.Final = func(in *model.Instance, entities []model.Observation) error {
		for x, e := range entities {
			if !e.Decided && !p.PlugIn {
				return fmt.Errorf("node %d ends without an output", x)
			}
		}
		if p.Final == nil {
			return nil
		}
		return p.Final(in, seeAll[O](entities))
	}
	for _, invariant := range p.Invariants {
		s.Invariants = append(s.Invariants, invariant.condition)
	}
	return Claim{Spec: spec, Problem: s, Rules: protocol.Rules()}
}
