//go:build linux

package bench

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols"
)

// A timing is of a whole process.
type timing struct {
	seconds, megabytes float64
	output             string
}

func execute(tb testing.TB, dir string, words ...string) timing {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), words[0], words[1:]...)
	cmd.Dir = dir
	start := time.Now()
	output, err := cmd.CombinedOutput()
	elapsed := time.Since(start)
	require.NoError(tb, err, "%s: %s", words, output)
	return timing{elapsed.Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024, string(output)}
}

func oneCore(words ...string) []string { return append([]string{"taskset", "-c", "0"}, words...) }

// A problem is a protocol on one instance.
type problem struct{ protocol, graph, ids string }

func (p problem) arguments() string {
	return strings.TrimSuffix("check "+p.protocol+" --graph "+p.graph+" --ids "+p.ids, " --ids ")
}

// spin compiles a verifier, and returns a function that runs it. Generating and
// compiling the verifier is not timed.
func spin(tb testing.TB, p problem, reduce bool) func() (t timing, states string) {
	tb.Helper()
	if _, err := exec.LookPath("spin"); err != nil && os.Getenv("CI") == "" {
		tb.Skip("spin is not installed")
	}
	claim, _ := properties.Find(protocols.All(), p.protocol)
	in, err := generators.Named(generators.Seeded(0, 0), claim, properties.Example{Graph: p.graph, IDs: p.ids})
	require.NoError(tb, err)
	dir := tb.TempDir()
	require.NoError(tb, os.WriteFile(filepath.Join(dir, "model.pml"), []byte(promela(p.protocol, in)), 0o600))
	execute(tb, dir, "spin", "-a", "model.pml")
	compile := []string{"gcc", "-O2", "-w", "-DSAFETY", "-DNOFAIR", "-DVECTORSZ=2048", "-o", "pan", "pan.c"}
	if !reduce {
		compile = append(compile, "-DNOREDUCE")
	}
	execute(tb, dir, compile...)
	return func() (timing, string) {
		t := execute(tb, dir, oneCore("./pan")...)
		require.Contains(tb, t.output, "errors: 0")
		require.NotRegexp(tb, "too small|not completed", t.output)
		return t, regexp.MustCompile(`(\S+) states, stored`).FindStringSubmatch(t.output)[1]
	}
}

type report struct {
	Verdict, Configurations, Outcomes string
	Instances                         int
	Messages                          struct{ Min, Max int }
}

// A command is the built everyway.
type command string

func build(tb testing.TB) command {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "everyway")
	execute(tb, "..", "go", "build", "-o", path, "./cmd/everyway")
	return command(path)
}

// prove runs a check that must end in a proof. A sweep may use every core.
func (c command) prove(tb testing.TB, arguments string) (timing, report) {
	tb.Helper()
	words := append([]string{string(c), "--json"}, strings.Fields(arguments)...)
	if strings.Contains(arguments, "--graph") {
		words = oneCore(words...)
	}
	t := execute(tb, tb.TempDir(), words...)
	var r report
	require.NoError(tb, json.Unmarshal([]byte(t.output), &r))
	require.Equal(tb, "proved", r.Verdict, arguments)
	return t, r
}
