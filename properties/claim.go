package properties

import (
	"errors"
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model"
)

// The properties that every claim has. Its invariants and bounds are further
// properties, under their own names.
const (
	// Actions: every action returns, and keeps to the model and the restrictions.
	Actions = "actions"
	// Purity: an action depends only on the entity's state and the event.
	Purity = "purity"
	// Termination: every fair execution ends, with all entities terminal and no
	// message left.
	Termination = "termination"
	// Correctness: the problem's oracle accepts the outputs at the end.
	Correctness = "correctness"
)

// A Spec is what a claim says besides the problem and the protocol.
type Spec struct {
	Name   string
	Source string // where the protocol is described
	Restrictions
	Bounds []Bound
	// Variables are names for the bounds, beyond the standard ones.
	Variables []Variable
	// Params are the protocol's parameters, by name. Bounds can name them.
	Params map[string]Param
	// Repairs says where the protocol departs from its source, and why.
	Repairs []string
	// Impulses is how many impulses each initiator gets, whatever its status.
	// Zero is the book's rule: one, which lapses when the entity leaves Asleep.
	Impulses int
	// Worst, if not nil, arranges the ids 1 to n as the protocol's worst case.
	Worst func(n int) []int
	// Witness, if not nil, is a hard instance that a default check tries as well,
	// with a budget, since drawing would hardly find it.
	Witness *Example
	// ProveUpTo is the size at which a default check turns from proofs to
	// samples. Zero picks one for the topology.
	ProveUpTo int
	// MaxSends is the number of messages after which a fair execution counts as
	// one that never ends. Zero means 10,000 + 16n(n+m), or four times the
	// claim's bound if that is more.
	MaxSends int
}

// A Param is a number that a user may set.
type Param struct {
	Value int
	Least int // a smaller value is refused
}

// Settings gives the values of the parameters, as an instance has them.
func (s Spec) Settings() (values map[string]int) {
	if len(s.Params) > 0 {
		values = map[string]int{}
	}
	for name, p := range s.Params {
		values[name] = p.Value
	}
	return values
}

// An Example names one instance in the words of the command line. An empty
// field takes the weakest value that the claim allows.
type Example struct {
	// Graph is such as ring:5, mesh:3x4 or edges:0-1,1-2.
	Graph string
	// IDs is a list in node order, ascending (the default), descending, random or worst.
	IDs string
	// Initiators is a list of nodes, all or any.
	Initiators string
	// Inputs is a list in node order; 1:4:5 gives one node several numbers. The
	// default is drawn.
	Inputs string
}

// A Claim says that a protocol solves a problem.
type Claim struct {
	Spec
	Problem Statement
	Rules   model.Rules
	// Variants are faulty forms of the claim, named NAME/VARIANT.
	Variants []Claim
	// Flaw says, for a variant, what is wrong with it.
	Flaw string
	// Fails is, for a variant, the property that it breaks, or the measure of the
	// bound that it breaks.
	Fails string
	// Erratum is set for a variant that follows the source where that is wrong.
	Erratum *Erratum

	invalid error
}

// A Variant describes a faulty form of a claim.
type Variant struct {
	Name, Flaw, Fails string
	// Erratum is set if the flaw is in the source itself, not a mistake made on purpose.
	Erratum *Erratum
	// Rules, unless zero, replaces the protocol.
	Rules model.Rules
	// Edit, unless nil, changes the restrictions or the bounds.
	Edit func(*Spec)
}

// An Erratum is a place where a source's printed protocol or bound fails.
type Erratum struct {
	In     string // such as "Santoro §2.5.1, Fig. 2.12"
	Repair string
	// Doubt, unless empty, says why this may be a misreading of the text.
	Doubt string
}

// With returns the claim with further variants.
func (c Claim) With(variants ...Variant) Claim {
	c.Variants = slices.Clip(c.Variants)
	for _, v := range variants {
		faulty := Claim{Spec: c.Spec, Problem: c.Problem, Rules: c.Rules, Flaw: v.Flaw, Fails: v.Fails, Erratum: v.Erratum}
		faulty.Name, faulty.Repairs, faulty.Bounds = c.Name+"/"+v.Name, nil, slices.Clone(c.Bounds)
		if !v.Rules.Interchangeable(model.Rules{}) {
			if faulty.Rules = v.Rules; !v.Rules.Interchangeable(c.Rules) {
				faulty.invalid = errors.New("the variant's input or output type is not the problem's")
			}
		}
		if v.Edit != nil {
			v.Edit(&faulty.Spec)
		}
		c.Variants = append(c.Variants, faulty)
	}
	return c
}

// Validate reports what makes the claim impossible to check.
func (c Claim) Validate() error {
	for _, err := range []error{c.invalid, c.Rules.Validate(), c.validate()} {
		if err != nil {
			return err
		}
	}
	if c.Problem.Final == nil {
		return errors.New("the claim has no problem: make it with Problem.SolvedBy")
	}
	if c.Impulses < 0 || c.MaxSends < 0 || c.ProveUpTo < 0 {
		return errors.New("the claim's Impulses, MaxSends and ProveUpTo cannot be negative")
	}
	names := []string{Actions, Purity, Termination, Correctness}
	for _, invariant := range c.Problem.Invariants {
		if invariant.Name == "" || slices.Contains(names, invariant.Name) {
			return fmt.Errorf("the invariant %q needs a name of its own", invariant.Name)
		}
		names = append(names, invariant.Name)
	}
	return nil
}

// System is the claim's protocol on an instance.
func (c Claim) System(in *model.Instance) *model.System {
	sys := &model.System{Instance: in, Rules: c.Rules, Knows: c.Knowledge(), Impulses: c.Impulses, MarkInitiators: c.Problem.NeedsInitiators}
	if input := c.Problem.Input; input != nil {
		sys.Input = func(node int) any { return input(in, node) }
	}
	return sys
}

// Find looks up a claim or a variant by name.
func Find(claims []Claim, name string) (Claim, bool) {
	for _, c := range claims {
		if c.Name == name {
			return c, true
		}
		if v, ok := Find(c.Variants, name); ok {
			return v, true
		}
	}
	return Claim{}, false
}
