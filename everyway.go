// Package everyway verifies message-passing protocols inside go test.
//
// Write the rules with package model, state a claim with package properties,
// and pass it to [Check].
package everyway

import (
	"testing"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/properties"
)

// Options tune [Check]. The zero value is the default.
type Options struct {
	// Instance, if its Graph is set, is the only instance checked.
	Instance properties.Example
	// Proof fails the test unless everything is proved. Nothing is sampled beyond
	// the sizes that are.
	Proof bool
	// Search chooses the engine, the seed, the sizes and the limits.
	Search checker.Options
}

// Check proves the claim on every small instance, samples larger ones, and lets
// rapid draw some more. It fails the test if the claim is violated or the search
// is cut short. A violation is shrunk, told, and saved under testdata/everyway,
// from where later calls replay it first. The report is nil after a replay.
//
// It reads these environment variables:
//
//	EVERYWAY_SEED    replaces Search.Seed
//	EVERYWAY_DEEP    if set, tries to prove one size more
//	EVERYWAY_REPLAY  replays that trace file instead, if it is of this claim
func Check(t testing.TB, claim properties.Claim, options ...Options) *checker.Report {
	t.Helper()
	if len(options) > 1 {
		t.Fatal("everyway.Check takes one Options at most")
	}
	s := &session{t: t, claim: claim, Options: append(options, Options{})[0]}
	if err := s.run(); err != nil {
		t.Fatalf("everyway: %v", err)
	}
	return s.report
}
