package cli_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func contentsOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// saveTrace moves to a new folder, and has a command save trace.json there.
func saveTrace(t *testing.T, command string) {
	t.Helper()
	t.Chdir(t.TempDir())
	_, _, stderr := run(t, command+" --trace trace.json", claims...)
	require.FileExists(t, "trace.json", stderr)
}

func TestViewsChangeNeitherTheOutputNorTheStatusOfReplay(t *testing.T) {
	for _, test := range []struct {
		command, verdict string
		status           int
	}{
		{"check shout/as-printed", "Violated: termination", 1},
		{"run flooding --graph ring:4 --live", "Passed", 0},
	} {
		saveTrace(t, test.command)
		for _, replay := range []string{"replay trace.json", "replay trace.json --json"} {
			_, want, _ := run(t, replay, claims...)
			status, stdout, stderr := run(t, replay+" --html a.html --svg a.svg --shiviz a.log", claims...)
			assert.Equal(t, test.status, status)
			assert.Equal(t, want, stdout)
			assert.Empty(t, stderr)
		}
		assert.Regexp(t, `(?s)^<!DOCTYPE html>.*`+test.verdict, contentsOf(t, "a.html"))
		assert.Regexp(t, `(?s)^<svg .*`+test.verdict, contentsOf(t, "a.svg"))
		assert.Contains(t, contentsOf(t, "a.log"), `node0 {"node0":1}`)
	}
}

func TestAViewThatCannotBeWrittenGetsOneLine(t *testing.T) {
	saveTrace(t, "run flooding --graph ring:257 --live")
	require.NoError(t, os.Rename("trace.json", "large.json"))
	run(t, "check shout/as-printed --trace trace.json", claims...)
	trace := contentsOf(t, "trace.json")
	for line, cause := range map[string]string{
		"replay trace.json --html missing/a.html": "--html: open missing/a.html",
		"replay trace.json --svg .":               "--svg: open .",
		"replay trace.json --shiviz=":             "--shiviz is empty",
		"replay trace.json --html ./trace.json":   "would replace the trace",
		"replay large.json --svg trace.json":      "257 entities, and the limit is 256",
	} {
		assertRefused(t, line, cause, claims...)
	}
	assert.Equal(t, trace, contentsOf(t, "trace.json"))
}
