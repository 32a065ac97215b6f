// Package counterexamples shrinks, tells, saves and replays violations.
//
//   - [Shrink] makes a violation small: network, initiators, ids, inputs and schedule.
//   - [Counterexample.Story] tells it step by step, and [Steps] tells any execution.
//   - [Summary] tells what the check covered.
//   - [Counterexample.Save] writes a trace file, and [Load] reads one back.
package counterexamples

import (
	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/properties"
)

// A Counterexample is an execution that violates a property of a claim.
type Counterexample struct {
	Claim properties.Claim
	// Execution ends on the step that shows the violation.
	*checker.Execution
	Violation checker.Violation
	// Smallest says that a finished search found the property violated on no
	// network with fewer nodes, or with as many nodes and fewer links. It covers
	// the instances that a sweep does.
	Smallest bool
}

// of cuts an execution off where it violates a property. It is nil if the
// execution does not.
func of(claim properties.Claim, x *checker.Execution, property string) *Counterexample {
	if x == nil {
		return nil
	}
	v, ok := x.Violation(property)
	if !ok {
		return nil
	}
	cut := *x
	if v.Steps < len(x.Steps) {
		cut.Steps, cut.Loop, cut.Final = x.Steps[:v.Steps], 0, false
	}
	return &Counterexample{Claim: claim, Execution: &cut, Violation: v}
}
