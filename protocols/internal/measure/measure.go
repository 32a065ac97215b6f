// Package measure lets the protocols' tests state reference values in a line each.
package measure

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// On names an instance. An empty field is as in [properties.Example].
type On struct {
	Graph, IDs, Initiators, Inputs string
	FIFO, Simultaneous             bool
}

// Instance builds it.
func (on On) Instance(t testing.TB, claim properties.Claim) *model.Instance {
	t.Helper()
	in, err := generators.Named(generators.Seeded(0, 0), claim,
		properties.Example{Graph: on.Graph, IDs: on.IDs, Initiators: on.Initiators, Inputs: on.Inputs})
	require.NoError(t, err)
	in.FIFO, in.Simultaneous = in.FIFO || on.FIFO, in.Simultaneous || on.Simultaneous
	return in
}

// Checker compiles a claim with the default options.
func Checker(t testing.TB, claim properties.Claim) *checker.Checker {
	t.Helper()
	c, err := checker.New(claim, checker.Options{})
	require.NoError(t, err)
	return c
}

// Prove requires a proof on one instance, and returns its report.
func Prove(t testing.TB, claim properties.Claim, on On) *checker.Report {
	t.Helper()
	return ProveInstance(t, claim, on.Instance(t, claim))
}

// ProveInstance is Prove on an instance that is built already.
func ProveInstance(t testing.TB, claim properties.Claim, in *model.Instance) *checker.Report {
	t.Helper()
	report, err := Checker(t, claim).Verify(t.Context(), in)
	require.NoError(t, err)
	if report.Verdict != checker.Proved {
		t.Fatalf("%s: %s\n%s%s", claim.Name, report.Verdict, counterexamples.Setting(in), counterexamples.Summary(claim, report))
	}
	return report
}

// Run requires one execution under unit delays to pass, and measures it.
func Run(t testing.TB, claim properties.Claim, on On) *checker.Measurement {
	t.Helper()
	m, report, err := Checker(t, claim).Run(t.Context(), on.Instance(t, claim), checker.UnitDelays, 0)
	require.NoError(t, err)
	require.Equal(t, checker.Passed, report.Verdict, "%s on %+v: %s", claim.Name, on, report.Violated)
	return m
}

// Span is the range from least to greatest.
func Span(least, greatest int) checker.Range {
	return checker.Range{Known: true, Min: least, Max: greatest}
}

// Exactly is the range of one value.
func Exactly(value int) checker.Range { return Span(value, value) }
