package checker_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols"
)

// rules are a tiny protocol whose state is of type S. Nil does nothing.
type rules[S any] struct {
	start   func(s *S, x *model.Node)
	receive func(s *S, x *model.Node, from model.Port, m model.Message)
	ring    func(s *S, x *model.Node)
	output  func(s *S) int
}

type machine[S any] struct {
	model.Fixed[rules[S]]
	state S
}

func (m *machine[S]) Spontaneously(x *model.Node) {
	if rule := m.Get().start; rule != nil {
		rule(&m.state, x)
	}
}

func (m *machine[S]) Receiving(x *model.Node, from model.Port, message model.Message) {
	if rule := m.Get().receive; rule != nil {
		rule(&m.state, x, from, message)
	}
}

func (m *machine[S]) When(x *model.Node) { m.Get().ring(&m.state, x) }

func (m *machine[S]) Output(model.Status) (int, bool) {
	if rule := m.Get().output; rule != nil {
		return rule(&m.state), true
	}
	return 0, false
}

// claim asks only that executions end, from one initiator, within the bounds on messages.
func (r rules[S]) claim(bounds ...string) properties.Claim {
	fixed := model.Fix(r)
	spec := properties.Spec{Name: "tiny", Restrictions: properties.Restrictions{Start: properties.UniqueInitiator}}
	for _, bound := range bounds {
		spec.Bounds = append(spec.Bounds, properties.Bound{Of: properties.Messages, Is: bound})
	}
	return properties.Problem[task.None, int]{PlugIn: true}.SolvedBy(model.Define(func(task.None) *machine[S] { return &machine[S]{Fixed: fixed} }), spec)
}

func greet[S any](_ *S, x *model.Node) { x.SendAll("hello") }

var exhaustive = map[string]checker.Options{
	"auto":     {},
	"plain":    {Engine: checker.Explicit, NoReduce: true},
	"reduced":  {Engine: checker.Explicit},
	"symbolic": {Engine: checker.Symbolic},
}

// eachEngine runs a subtest for each exhaustive engine.
func eachEngine(t *testing.T, test func(t *testing.T, options checker.Options)) {
	for name, options := range exhaustive {
		t.Run(name, func(t *testing.T) { test(t, options) })
	}
}

func catalogued(name string) properties.Claim {
	claim, _ := properties.Find(protocols.All(), name)
	return claim
}

func instance(t *testing.T, claim properties.Claim, graph string) *model.Instance {
	t.Helper()
	in, err := generators.Named(generators.Seeded(0, 0), claim, properties.Example{Graph: graph})
	require.NoError(t, err)
	return in
}

// verify checks one graph, or sweeps if graph is empty, and shrinks what it finds.
func verify(t *testing.T, claim properties.Claim, graph string, options checker.Options) (*checker.Report, *counterexamples.Counterexample) {
	t.Helper()
	c, err := checker.New(claim, options)
	require.NoError(t, err)
	var report *checker.Report
	if graph == "" {
		report, err = c.Sweep(t.Context(), nil)
	} else {
		report, err = c.Verify(t.Context(), instance(t, claim, graph))
	}
	require.NoError(t, err)
	return report, counterexamples.Shrink(t.Context(), c, report)
}

func violation(t *testing.T, claim properties.Claim, graph string, options checker.Options, property string) *counterexamples.Counterexample {
	t.Helper()
	report, found := verify(t, claim, graph, options)
	require.Equal(t, checker.Violated, report.Verdict, report.Limit)
	require.Equal(t, property, found.Violation.Property, found.Story())
	return found
}
