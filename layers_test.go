package everyway_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/everyway-go/everyway"

// dependencies lists all that some packages link, apart from the standard library.
func dependencies(t *testing.T, pattern string) []string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", pattern).Output()
	require.NoError(t, err)
	return strings.Fields(string(output))
}

func layer(path string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, module+"/"), "/")
	return first
}

func TestImportsRunOneWay(t *testing.T) {
	layers := []string{"model", "properties", "generators", "checker", "counterexamples", "cli"}
	for i, name := range layers {
		for _, path := range dependencies(t, "./"+name+"/...") {
			ours := strings.HasPrefix(path, module)
			allowed := slices.Contains(layers[:i+1], layer(path)) || i > 0 && (!ours || layer(path) == "internal")
			assert.True(t, allowed, "%s imports %s", name, path)
		}
	}
	for _, path := range dependencies(t, "./protocols") {
		assert.Contains(t, []string{"model", "properties", "protocols"}, layer(path), "protocols imports %s", path)
	}
}

// Importing rapid registers flags, and lets a stray RAPID_ variable crash a program.
func TestTheCommandDoesNotLinkRapid(t *testing.T) {
	assert.NotContains(t, dependencies(t, "./cmd/everyway"), "pgregory.net/rapid")
}

func TestTheGuideQuotesTheTutorial(t *testing.T) {
	guide, err := os.ReadFile("docs/writing.md")
	require.NoError(t, err)
	source, err := os.ReadFile("examples/tutorial/echo.go")
	require.NoError(t, err)
	assert.Contains(t, string(guide), string(source[strings.Index(string(source), "type echo"):]))
}
