package protocols_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols"
)

// provedUpTo is the largest size that a default check proves, or 0.
func provedUpTo(claim properties.Claim) int {
	n := checker.ProveUpTo(claim)
	for n > 0 && len(generators.Networks(claim.Restrictions, n)) == 0 {
		n--
	}
	return n
}

func TestPages(t *testing.T) {
	for name, page := range map[string]string{"catalogue.md": cataloguePage(t), "errata.md": errataPage(t)} {
		path := filepath.Join("..", "docs", name)
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(page), 0o600))
		}
		old, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Empty(t, cmp.Diff(string(old), page), "go test ./protocols -update rewrites %s", name)
	}
}

var markdown = strings.NewReplacer("*", `\*`, "|", `\|`, "<", `\<`, "_", `\_`)

func cataloguePage(t *testing.T) string {
	var b strings.Builder
	b.WriteString("# The catalogue\n\n" +
		"This page is generated from the claims. *Proved* is the number of nodes up to which the default `everyway check NAME`\n" +
		"proves every instance that a [sweep](engines.md#sweeps) covers; it samples larger ones. `everyway show NAME` explains\n" +
		"each claim's variables, and gives its repairs and its faulty variants.\n\n" +
		"| Protocol | Source | Problem | Restrictions | Bounds | Proved |\n|---|---|---|---|---|---|\n")
	for _, claim := range protocols.All() {
		var bounds []string
		for _, bound := range claim.Bounds {
			if _, ofVariable := bound.Of.Variable(); !ofVariable && bound.Of.Kinds() == nil {
				bounds = append(bounds, "`"+strings.ReplaceAll(bound.String(), "|", `\|`)+"`")
			}
		}
		if more := len(claim.Bounds) - len(bounds); more > 0 {
			bounds = append(bounds, fmt.Sprintf("and %d more", more))
		}
		require.NotEmpty(t, bounds, claim.Name)
		proved := fmt.Sprint(provedUpTo(claim))
		if proved == "0" {
			proved = "no whole size"
		}
		fmt.Fprintf(&b, "| %s | %s | %s | %s | %s | %s |\n", claim.Name, markdown.Replace(claim.Source), claim.Problem.Name,
			markdown.Replace(fmt.Sprint(claim.Restrictions)), strings.Join(bounds, "<br>"), proved)
	}
	return b.String()
}

func errataPage(t *testing.T) string {
	var b strings.Builder
	b.WriteString("# Errata\n\n" +
		"These are the places where a printed protocol or bound fails, as far as everyway reproduces them. The page is generated\n" +
		"from the claims and the [corpus](../counterexamples/corpus). We worked from text extracted from the sources, which loses some\n" +
		"signs, so an entry says if it may be a misreading. Each entry gives the smallest instance that we found, and the\n" +
		"command that tells its whole story and says whether a smaller one is possible.\n")
	for _, claim := range protocols.All() {
		for _, variant := range claim.Variants {
			if variant.Erratum != nil {
				b.WriteString(erratum(t, variant))
			}
		}
	}
	return b.String()
}

func erratum(t *testing.T, variant properties.Claim) string {
	saved, err := counterexamples.Load(corpusFile(variant.Name))
	require.NoError(t, err)
	_, found, err := saved.Replay(t.Context(), variant, checker.Options{})
	require.NoError(t, err)
	require.NotNil(t, found, variant.Name)
	e := variant.Erratum
	require.NotEmpty(t, e.In, variant.Name)
	require.NotEmpty(t, e.Repair, variant.Name)
	text := fmt.Sprintf("\n## %s\n\n- **Where:** %s\n- **Fault:** %s.\n- **Repair:** %s\n", variant.Name,
		markdown.Replace(e.In), markdown.Replace(variant.Flaw), markdown.Replace(e.Repair))
	if e.Doubt != "" {
		text += fmt.Sprintf("- **May be a misreading:** %s\n", markdown.Replace(e.Doubt))
	}
	return text + fmt.Sprintf("\n```text\n$ everyway check %s\n%s  %-11s %s\n```\n", variant.Name, counterexamples.Setting(found.Instance),
		"result", found.Violation.Text)
}
