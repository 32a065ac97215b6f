package counterexamples_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols"
)

func catalogued(name string) properties.Claim {
	claim, _ := properties.Find(protocols.All(), name)
	return claim
}

// refute samples one large instance, and checks that shrinking leaves the
// report's own counterexample as it was.
func refute(t *testing.T, claim properties.Claim, d properties.Example, seed uint64) *counterexamples.Counterexample {
	t.Helper()
	c, err := checker.New(claim, checker.Options{Engine: checker.Sample, Seed: seed})
	require.NoError(t, err)
	in, err := generators.Named(generators.Seeded(seed, 0), claim, d)
	require.NoError(t, err)
	report, err := c.Verify(t.Context(), in)
	require.NoError(t, err)
	require.Equal(t, checker.Violated, report.Verdict)
	picture := func() string { return counterexamples.Setting(in) + counterexamples.Steps(report.Counterexample, 0) }
	before, found := picture(), counterexamples.Shrink(t.Context(), c, report)
	require.Equal(t, before, picture())
	return found
}

func TestShrinkingReachesTheMinimumOnEverySeed(t *testing.T) {
	for _, c := range []struct {
		name, graph, ids string
		want             [4]int // nodes, links, initiators, steps
	}{
		{"shout/as-printed", "random:200,400", "", [4]int{3, 3, 1, 8}},
		{"flooding/never-done", "random:12,20", "", [4]int{2, 1, 1, 4}},
		{"minf-tree/as-printed", "tree:60", "", [4]int{2, 1, 1, 4}},
		{"alternate/as-printed", "ring:40", "random", [4]int{2, 2, 1, 7}},
	} {
		for seed := range uint64(10) {
			found := refute(t, catalogued(c.name), properties.Example{Graph: c.graph, IDs: c.ids}, seed)
			in := found.Instance
			assert.Equal(t, c.want, [4]int{in.Nodes(), len(in.Links()), len(in.Initiators), len(found.Steps)}, "%s, seed %d", c.name, seed)
			if assert.True(t, found.Smallest); in.IDs != nil {
				assert.ElementsMatch(t, []int{1, 2}, in.IDs)
			}
		}
	}
}

// As-far meets this bound up to 14 nodes, so no enumeration of small rings helps.
func TestShrinkingFindsWhereABoundFirstFails(t *testing.T) {
	claim := catalogued("as-far")
	claim.FIFO, claim.Bounds = true, []properties.Bound{{Of: properties.Messages, Is: "<= 1.44*n*log2(n) + 3*n + 1"}}
	found := refute(t, claim, properties.Example{Graph: "ring:100"}, 0)
	assert.Equal(t, 15, found.Instance.Nodes())
	assert.False(t, found.Smallest, "no search of all rings of 14 has finished")
	assert.Contains(t, found.Story(), "Sent: 120 election, 15 notify.")
	assert.Less(t, strings.Count(found.Story(), "\n"), 50)
}

type rude struct{}

func (*rude) Spontaneously(x *model.Node)                      { x.Become("a\x1b[2Jb\nc") }
func (*rude) Receiving(*model.Node, model.Port, model.Message) {}
func (*rude) Output(model.Status) (task.None, bool)            { return task.None{}, false }

func TestTextFromAProtocolStaysText(t *testing.T) {
	claim := properties.WakeUp.SolvedBy(model.Define(func(task.None) *rude { return new(rude) }), properties.Spec{Name: "../rude"})
	found := refute(t, claim, properties.Example{Graph: "path:2"}, 0)
	assert.Contains(t, found.Story(), "becomes a [2Jb c  [")
	assert.NotContains(t, found.Story(), "\x1b")
	assert.Regexp(t, `^[\w-]+\.trace\.json$`, found.FileName())
}

// The file in testdata has format version 1, and is never rewritten.
func version1(tb testing.TB) string {
	tb.Helper()
	data, err := os.ReadFile("testdata/version1.json")
	require.NoError(tb, err)
	return string(data)
}

func replay(t *testing.T, text string) (*counterexamples.Counterexample, error) {
	saved, err := counterexamples.Read(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	_, found, err := saved.Replay(t.Context(), catalogued(saved.Protocol), checker.Options{})
	return found, err
}

func TestATraceReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := version1(t)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for _, text := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), wide} {
		found, err := replay(t, text)
		require.NoError(t, err)
		assert.JSONEq(t, clean, string(found.Encode()))
	}
}

func TestABadTraceGetsAClearError(t *testing.T) {
	clean := version1(t)
	edit := func(old, replacement string) string { return strings.Replace(clean, old, replacement, 1) }
	for want, text := range map[string]string{
		"not a whole trace file":     clean[:len(clean)/2],
		"not a trace file":           `{"nodes": []}`,
		"format version 2":           edit(`"version": 1`, `"version": 2, "more": true`),
		`unknown field "fifi"`:       edit(`"fifo"`, `"fifi"`),
		"node 3 is cut off":          edit(`"nodes": 3`, `"nodes": 3000000000000`),
		`step 1 has the event "nap"`: edit(`"impulse"`, `"nap"`),
		"step 2 no longer applies":   edit(`"question"`, `"query"`),
		"no longer a fair loop":      edit(`"steps"`, `"loop": 2, "steps"`),
		"a loop of 20":               edit(`"steps"`, `"loop": 20, "steps"`),
	} {
		_, err := replay(t, text)
		require.ErrorContains(t, err, want)
	}
}

func TestARepairedProtocolNoLongerFailsOnTheTrace(t *testing.T) {
	found, err := replay(t, strings.Replace(version1(t), "shout/as-printed", "shout", 1))
	require.NoError(t, err)
	assert.Nil(t, found)
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(version1(f)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if saved, err := counterexamples.Read(bytes.NewReader(data)); err == nil {
			x, _, err := saved.Replay(t.Context(), catalogued("shout/as-printed"), checker.Options{})
			require.True(t, err != nil || len(x.Steps) <= len(saved.Trace.Events))
		}
	})
}
