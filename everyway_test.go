package everyway_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway"
	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/internal/seeded"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/basic"
)

func TestMain(m *testing.M) { seeded.Main(m) }

// A spy takes the place of a test, to see how Check would end it.
type spy struct {
	testing.TB
	failed bool
	output strings.Builder
}

func (s *spy) Log(args ...any)                   { fmt.Fprintln(&s.output, args...) }
func (s *spy) Logf(format string, args ...any)   { s.Log(fmt.Sprintf(format, args...)) }
func (s *spy) Errorf(format string, args ...any) { s.Logf(format, args...); s.failed = true }
func (s *spy) Fatal(args ...any)                 { s.Log(args...); s.FailNow() }
func (s *spy) Fatalf(format string, args ...any) { s.Logf(format, args...); s.FailNow() }
func (s *spy) Failed() bool                      { return s.failed }
func (s *spy) FailNow()                          { s.failed = true; runtime.Goexit() }

func check(t *testing.T, claim properties.Claim, options everyway.Options) (failed bool, output string) {
	t.Chdir(t.TempDir())
	s := &spy{TB: t}
	var test sync.WaitGroup
	test.Go(func() { everyway.Check(s, claim, options) })
	test.Wait()
	return s.failed, s.output.String()
}

func TestWhichVerdictsFailATest(t *testing.T) {
	on := func(graph string) properties.Example { return properties.Example{Graph: graph} }
	for _, c := range []struct {
		options everyway.Options
		fails   bool
		says    string
	}{
		{everyway.Options{}, false, "wflood: passed"},
		{everyway.Options{Proof: true}, false, "wflood: proved"},
		{everyway.Options{Instance: on("ring:9")}, false, "wflood: proved"},
		{everyway.Options{Instance: on("ring:40")}, true, "wflood: inconclusive"},
		{everyway.Options{Instance: on("ring:1")}, true, "at least 2 nodes"},
		{everyway.Options{Proof: true, Search: checker.Options{Engine: checker.Sample}}, true, "A proof was asked for"},
	} {
		failed, output := check(t, basic.WFlood, c.options)
		assert.Equal(t, c.fails, failed, output)
		assert.Contains(t, output, c.says)
	}
}

// The sweep's own samples have had their turn when the oracle starts to object.
func TestWhatOnlyRapidFindsIsShrunkAndTold(t *testing.T) {
	claim, largest, drawing := basic.WFlood, 0, false
	claim.Problem.Final = func(in *model.Instance, _ []model.Observation) error {
		largest = max(largest, in.Nodes())
		if drawing = drawing || largest == 100 && in.Nodes() < 30; drawing && in.Nodes() >= 7 {
			return assert.AnError
		}
		return nil
	}
	failed, output := check(t, claim, everyway.Options{Search: checker.Options{Workers: 1, HandlerTimeout: time.Minute}})
	assert.True(t, failed)
	assert.Contains(t, output, "[rapid] failed")
	assert.Contains(t, output, "(n = 7, m = 6;")
}

// The tutorial, copied to a module of its own, passes; with a bug it fails, and
// the command that it prints replays the failure.
func TestCheckFromAnotherModule(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the replay command is for a POSIX shell")
	}
	root, err := os.Getwd()
	require.NoError(t, err)
	dir := t.TempDir()
	write := func(from, to string, edits ...string) {
		data, err := os.ReadFile(from)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, to), []byte(strings.NewReplacer(edits...).Replace(string(data))), 0o600))
	}
	shell := func(command string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	write("go.mod", "go.mod", "module "+module, fmt.Sprintf("module course\nrequire %s v0.0.0\nreplace %[1]s => %q", module, root))
	write("go.sum", "go.sum")
	write("examples/tutorial/echo.go", "echo.go")
	write("examples/tutorial/echo_test.go", "echo_test.go")
	output, err := shell("go test")
	require.NoError(t, err, output)

	write("examples/tutorial/echo.go", "echo.go", "else if m == (adopt{})", "else")
	output, err = shell("go test")
	require.Error(t, err)
	assert.Contains(t, output, "echo_test.go:9: echo: violated")
	assert.Contains(t, output, "(n = 3, m = 3;")
	assert.Contains(t, output, "becomes active  [echo.go:23]")
	assert.FileExists(t, regexp.MustCompile(`/\S+\.html`).FindString(output))
	output, err = shell(regexp.MustCompile(`EVERYWAY_REPLAY=.*`).FindString(output))
	require.Error(t, err)
	assert.Contains(t, output, "Violated: correctness")
	assert.NotContains(t, output, "searched")

	output, err = shell("go test")
	require.Error(t, err)
	assert.Contains(t, output, "violated by the saved testdata/everyway/echo-")
	write("examples/tutorial/echo.go", "echo.go")
	output, err = shell("go test")
	require.NoError(t, err, "the saved trace must not fail the repaired protocol: %s", output)
}
