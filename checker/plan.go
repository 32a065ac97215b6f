package checker

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/everyway-go/everyway/internal/formula"
	"github.com/everyway-go/everyway/properties"
)

// Properties are numbered: these four, the invariants, and then the bounds. A
// violation is reported under the first that fails, in the order of rank.
const (
	actions = iota
	purity
	termination
	correctness
	firstInvariant
)

const maxInvariants = 32

// A plan is a claim, parsed.
type plan struct {
	names      []string // of the properties
	invariants []properties.Condition
	bounds     []*bound
	variables  map[string]properties.Variable // those that the bounds name
	// untimed and timed lay out what the bounds of each kind need, and full what
	// they all do. timed is nil if no bound speaks of unit delays.
	untimed, timed, full *layout
	hasCounts, hasGlobal bool
	landmarks            landmarks
}

type bound struct {
	properties.Bound
	property    int
	relation    string
	limit, when *formula.Formula
	varying     []string // the names that can differ between executions
}

func compile(claim properties.Claim) (p plan, err error) {
	p.names = []string{properties.Actions, properties.Purity, properties.Termination, properties.Correctness}
	p.invariants, p.variables = claim.Problem.Invariants, map[string]properties.Variable{}
	if len(p.invariants) > maxInvariants {
		return p, fmt.Errorf("a problem has at most %d invariants", maxInvariants)
	}
	for _, invariant := range p.invariants {
		p.names = append(p.names, invariant.Name)
		p.hasCounts, p.hasGlobal = p.hasCounts || invariant.Counts != nil, p.hasGlobal || invariant.Global != nil
	}
	var timed, untimed []*bound
	for _, source := range claim.Bounds {
		if slices.Contains(p.names, source.String()) {
			continue
		}
		b, err := p.compileBound(claim, source)
		if err != nil {
			return p, fmt.Errorf("the bound on %s: %w", source.Of, err)
		}
		p.names, p.bounds = append(p.names, source.String()), append(p.bounds, b)
		if b.Timed() {
			timed = append(timed, b)
		} else {
			untimed = append(untimed, b)
		}
	}
	p.untimed = p.layOut(untimed, properties.Messages)
	p.full = p.layOut(p.bounds, properties.Messages, properties.Time, properties.LastDelivery)
	if p.landmarks = p.landmarksOf(claim); timed != nil {
		p.timed = p.layOut(timed, properties.Time)
	}
	return p, nil
}

func (p *plan) compileBound(claim properties.Claim, source properties.Bound) (_ *bound, err error) {
	b := &bound{Bound: source, property: len(p.names)}
	text := formula.Normalize(source.Is)
	rest := strings.TrimLeft(text, "<>=")
	b.relation = strings.Replace(text[:len(text)-len(rest)], "==", "=", 1)
	if b.limit, err = formula.Parse(rest); err != nil {
		return nil, err
	}
	if !slices.Contains([]string{"=", "<=", ">=", "<", ">"}, b.relation) {
		return nil, fmt.Errorf("%q must start with one of = <= >= < >", text)
	}
	names := b.limit.Names
	if source.When != "" {
		if b.when, err = formula.Parse(source.When); err != nil {
			return nil, err
		}
		names = slices.Concat(names, b.when.Names)
	}
	if name, ok := source.Of.Variable(); ok {
		names = append(names, name)
	} else if measureKind(source.Of) < 0 {
		return nil, errors.New("there is no such measure")
	}
	for _, name := range names {
		if _, isParam := claim.Params[name]; isParam {
			continue
		}
		v, ok := claim.Variable(name)
		if !ok {
			return nil, fmt.Errorf("there is no variable %q", name)
		}
		if p.variables[name] = v; v.Kind != properties.InstanceVariable && !slices.Contains(b.varying, name) {
			b.varying = append(b.varying, name)
		}
	}
	return b, nil
}

// rank orders the properties by how well their violation explains a failure.
func (p *plan) rank(property int) int {
	switch {
	case property == purity:
		return -1
	case property == termination || property == correctness:
		return maxInvariants + firstInvariant + property
	case property >= firstInvariant+len(p.invariants):
		return 2*maxInvariants + property
	}
	return property
}
