package protocols_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway"
	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/internal/seeded"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols"
)

var update = flag.Bool("update", false, "rewrite the corpus of counterexamples, and the pages made from the catalogue")

func TestMain(m *testing.M) { seeded.Main(m) }

func corpusFile(name string) string {
	return filepath.Join("..", "counterexamples", "corpus", strings.ReplaceAll(name, "/", ".")+".json")
}

// TestCatalogue proves every claim, and refutes every variant for its stated reason.
func TestCatalogue(t *testing.T) {
	for _, claim := range protocols.All() {
		t.Run(claim.Name, func(t *testing.T) { prove(t, claim) })
		for _, variant := range claim.Variants {
			t.Run(variant.Name, func(t *testing.T) { refute(t, variant) })
		}
	}
}

func prove(t *testing.T, claim properties.Claim) {
	t.Parallel()
	report := everyway.Check(t, claim)
	assert.GreaterOrEqual(t, report.ProvedUpTo, provedUpTo(claim), "the catalogue page promises more")
	for _, unreached := range report.Unreached {
		assert.Contains(t, unreached, "variable", "only a variable that a bound keeps at 0 may stay unreached")
	}
}

func refute(t *testing.T, variant properties.Claim) {
	t.Parallel()
	require.NotEmpty(t, variant.Flaw)
	require.NotEmpty(t, variant.Fails)
	c, err := checker.New(variant, checker.Options{})
	require.NoError(t, err)
	report, err := c.Sweep(t.Context(), nil)
	require.NoError(t, err)
	require.Equal(t, checker.Violated, report.Verdict)
	found := counterexamples.Shrink(t.Context(), c, report)
	require.True(t, strings.HasPrefix(found.Violation.Property, variant.Fails), "it should fail %s:\n%s", variant.Fails, found.Story())
	if *update {
		require.NoError(t, found.Save(corpusFile(variant.Name)))
	}

	saved, err := counterexamples.Load(corpusFile(variant.Name))
	require.NoError(t, err, "go test ./protocols -update writes the corpus")
	_, replayed, err := saved.Replay(t.Context(), variant, checker.Options{})
	require.NoError(t, err)
	require.NotNil(t, replayed, "the corpus trace no longer fails")
	assert.Equal(t, found.Violation.Property, replayed.Violation.Property)
	assert.Len(t, replayed.Steps, len(saved.Trace.Events), "the trace ends on the offending step")
	assert.LessOrEqual(t, found.Instance.Nodes(), saved.Instance.Nodes(), "shrinking has got worse")
}

func TestNamesAreDistinctAndTheCorpusHasNoStrays(t *testing.T) {
	var want []string
	names := map[string]bool{}
	for _, claim := range protocols.All() {
		for _, c := range append([]properties.Claim{claim}, claim.Variants...) {
			assert.False(t, names[c.Name], "%s is repeated", c.Name)
			assert.NotEmpty(t, c.Source, c.Name)
			if names[c.Name] = true; c.Name != claim.Name {
				want = append(want, filepath.Base(corpusFile(c.Name)))
			}
		}
	}
	files, err := os.ReadDir(filepath.Dir(corpusFile("")))
	require.NoError(t, err)
	for _, file := range files {
		assert.Contains(t, want, file.Name())
	}
}
