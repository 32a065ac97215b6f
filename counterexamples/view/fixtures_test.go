package view_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/counterexamples/view"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols"
)

type form func(io.Writer, *counterexamples.Counterexample) error

var forms = map[string]form{"HTML": view.HTML, "SVG": view.SVG, "ShiViz": view.ShiViz}

func written(t *testing.T, write form, c *counterexamples.Counterexample) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, write(&b, c))
	return b.String()
}

// fromCorpus replays a file of the corpus, named without its extension.
func fromCorpus(t *testing.T, name string) *counterexamples.Counterexample {
	t.Helper()
	saved, err := counterexamples.Load("../corpus/" + name + ".json")
	require.NoError(t, err)
	claim, ok := properties.Find(protocols.All(), saved.Protocol)
	require.True(t, ok)
	_, c, err := saved.Replay(t.Context(), claim, checker.Options{})
	require.NoError(t, err)
	require.NotNil(t, c)
	return c
}

// play runs up to limit steps, drawn with a fixed seed.
func play(t *testing.T, claim properties.Claim, in *model.Instance, limit int) *counterexamples.Counterexample {
	t.Helper()
	initial, err := claim.System(in).Initial()
	require.NoError(t, err)
	walk, source := initial.Walk(), generators.Seeded(1, 1)
	var trace model.Trace
	for enabled := walk.Enabled(); len(enabled) > 0 && len(trace.Events) < limit; enabled = walk.Enabled() {
		e := enabled[source.Choose(len(enabled))]
		trace.Events = append(trace.Events, e)
		if _, err := walk.Step(e); err != nil {
			break
		}
	}
	judge, err := checker.New(claim, checker.Options{})
	require.NoError(t, err)
	x, err := judge.Replay(t.Context(), in, trace)
	require.NoError(t, err)
	c := &counterexamples.Counterexample{Claim: claim, Execution: x}
	if len(x.Violations) > 0 {
		c.Violation = x.Violations[0]
	}
	return c
}

// A chatterer sets its alarm when it starts, and then sends on every port that
// can send. It passes each message on, until that has made its hops.
type chatterer struct {
	ports model.Ports
	heard int
}

type chat struct{ hops int }

func (*chatterer) Spontaneously(x *model.Node) {
	x.SetAlarm()
	x.Become("waiting")
}

func (c *chatterer) When(x *model.Node) { x.SendTo(c.ports, chat{4}) }

func (c *chatterer) Receiving(x *model.Node, _ model.Port, m model.Message) {
	c.heard++
	x.Become("chatting")
	if hops := m.(chat).hops; hops > 0 {
		x.SendTo(c.ports, chat{hops - 1})
	}
}

func (*chatterer) Output(model.Status) (task.None, bool) { return task.None{}, false }

// chatter is the first steps of chatterers that send on the same ports everywhere.
func chatter(t *testing.T, g *model.Network, limit int, ports ...model.Port) *counterexamples.Counterexample {
	t.Helper()
	start := func(task.None) *chatterer { return &chatterer{ports: model.PortsOf(ports...)} }
	claim := properties.WakeUp.SolvedBy(model.Define(start), properties.Spec{Name: "chatter"})
	return play(t, claim, &model.Instance{Network: g, Initiators: []int{0}}, limit)
}

// oddLinks has a one-way link, a two-way link beside it, and links from a node to itself.
func oddLinks(t *testing.T) *counterexamples.Counterexample {
	t.Helper()
	end := func(node int, p model.Port) model.End { return model.End{Node: node, Port: p} }
	g, err := model.NewNetwork(2, []model.Link{
		{From: end(0, 0), To: end(1, 2), OneWay: true, Weight: 1}, {From: end(1, 0), To: end(0, 2), Weight: 2},
		{From: end(0, 1), To: end(0, 1), Weight: 3}, {From: end(1, 1), To: end(1, 1), Weight: 4},
	}, model.Family{})
	require.NoError(t, err)
	return chatter(t, g, 7, 0, 1)
}

// large is a whole run of Mega-Merger on 100 entities.
func large(t *testing.T) *counterexamples.Counterexample {
	t.Helper()
	claim, ok := properties.Find(protocols.All(), "mega-merger")
	require.True(t, ok)
	in, err := generators.Named(generators.Seeded(1, 1), claim, properties.Example{Graph: "random:100,160"})
	require.NoError(t, err)
	return play(t, claim, in, view.MaxSteps)
}

// markup would run, or load something, wherever it was taken for more than text.
const markup = `</script></title>]]><img src=x onerror=alert(1)><!--'&amp;{{.}}`

// hostileText adds what XML forbids, and what would end a line of a log.
const hostileText = markup + "\"\x00\x1b\xff\uffff\u2028\nnode0 {\"node0\":9}"

// A vandal puts hostileText in its status, its field, its message and its panic.
type vandal struct{ note string }

func (v *vandal) Spontaneously(x *model.Node) {
	v.note = hostileText
	x.SendAll(hostileText)
	x.Become(hostileText)
}

func (*vandal) Receiving(*model.Node, model.Port, model.Message) { panic(hostileText) }

func (*vandal) Output(model.Status) (task.None, bool) { return task.None{}, false }

// hostile has two steps, and the second fails.
func hostile(t *testing.T) *counterexamples.Counterexample {
	t.Helper()
	claim := properties.WakeUp.SolvedBy(model.Define(func(task.None) *vandal { return &vandal{} }), properties.Spec{Name: "vandal"})
	c := play(t, claim, &model.Instance{Network: generators.Ring(3), Initiators: []int{0}}, 2)
	c.Claim.Name, c.Violation.Property, c.Instance.Params = hostileText, hostileText, map[string]int{hostileText: 1}
	return c
}

// neverRun ends on a step that has only its event, as for an action that hangs.
func neverRun(t *testing.T) *counterexamples.Counterexample {
	t.Helper()
	c := fromCorpus(t, "shout.as-printed")
	c.Steps = append(c.Steps[:6:6], checker.Step{Event: c.Steps[6].Event})
	return c
}

// stillborn has no steps, and a start function that must not be called.
func stillborn(t *testing.T) *counterexamples.Counterexample {
	t.Helper()
	start := func(task.None) *vandal {
		t.Error("a start function that may hang was called")
		return &vandal{}
	}
	return &counterexamples.Counterexample{
		Claim:     properties.WakeUp.SolvedBy(model.Define(start), properties.Spec{Name: "stillborn"}),
		Execution: &checker.Execution{Instance: &model.Instance{Network: generators.Path(2), Initiators: []int{0}}},
		Violation: checker.Violation{Property: "actions", Text: "the start function does not return"},
	}
}

// oddities are the executions that the corpus lacks.
func oddities(t *testing.T) map[string]*counterexamples.Counterexample {
	t.Helper()
	return map[string]*counterexamples.Counterexample{
		"hostile": hostile(t), "never-run": neverRun(t), "stillborn": stillborn(t), "odd-links": oddLinks(t),
		"no-steps": chatter(t, generators.Path(3), 0),
		"ring":     chatter(t, generators.Ring(100), 40, 0, 1),
		"mesh":     chatter(t, generators.Mesh(3, 4), 30, 0, 1),
		"torus":    chatter(t, generators.Torus(2, 5), 30, 0, 1, 2, 3),
		"tree":     chatter(t, generators.Tree(generators.Seeded(1, 1), 30), 9, 0),
	}
}
