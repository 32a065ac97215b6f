//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// TestMain lets the tests start this binary as the command.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_COMMAND") != "" {
		main()
	}
	m.Run()
}

func command(t *testing.T, line string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	cmd, stdout := exec.CommandContext(t.Context(), os.Args[0], strings.Fields(line)...), new(bytes.Buffer)
	cmd.Env, cmd.Stdout = append(os.Environ(), "RUN_AS_COMMAND=1"), stdout
	return cmd, stdout
}

func TestATerminalShowsProgressAndCtrlCGivesAReport(t *testing.T) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	require.NoError(t, err)
	defer func() { assert.NoError(t, screen.Close()) }()
	require.NoError(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	peer, _, errno := unix.Syscall(unix.SYS_IOCTL, screen.Fd(), unix.TIOCGPTPEER, unix.O_RDWR|unix.O_NOCTTY)
	require.Zero(t, errno)
	terminal := os.NewFile(peer, "terminal")

	cmd, stdout := command(t, "check shout --max-n 8")
	cmd.Stderr = terminal
	require.NoError(t, cmd.Start())
	require.NoError(t, terminal.Close())
	for progress, line := bufio.NewReader(screen), ""; !strings.Contains(line, "proving n = 7"); {
		line, err = progress.ReadString('\r')
		require.NoError(t, err)
	}
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.Error(t, cmd.Wait())
	assert.Equal(t, 3, cmd.ProcessState.ExitCode())
	assert.Contains(t, stdout.String(), "every connected graph of up to 6 nodes")
	assert.Contains(t, stdout.String(), "interrupted")
}

func TestEveryEnginesCounterexampleReplaysInANewProcess(t *testing.T) {
	for _, engine := range []string{"auto", "sample", "symbolic", "explicit", "explicit --no-reduce"} {
		trace := filepath.Join(t.TempDir(), "trace.json")
		var results [2]struct {
			Counterexample struct {
				Property, Text string
				Story          []string
			}
		}
		for i, line := range []string{"check stages-feedback/open-after-feedback --graph ring:6 --ids 1,3,4,2,5,6 --engine " + engine + " --trace " + trace, "replay " + trace} {
			cmd, stdout := command(t, line+" --json")
			require.Error(t, cmd.Run())
			require.Equal(t, 1, cmd.ProcessState.ExitCode(), line)
			require.NoError(t, json.Unmarshal(stdout.Bytes(), &results[i]))
		}
		assert.NotEmpty(t, results[0].Counterexample.Story)
		assert.Equal(t, results[0], results[1], engine)
	}
}

func TestTheMemoryLimitHolds(t *testing.T) {
	for _, search := range []string{
		"check shout --graph complete:12", "check shout --graph complete:12 --engine symbolic",
		"check shout --graph complete:12 --engine explicit --no-reduce", "run alternate --graph ring:500000",
	} {
		cmd, stdout := command(t, search+" --memory 150MiB")
		stderr := new(bytes.Buffer)
		cmd.Stderr = stderr
		require.Error(t, cmd.Run())
		assert.Equal(t, 3, cmd.ProcessState.ExitCode(), search)
		assert.Contains(t, stdout.String(), "memory limit of 150 MiB", search)
		assert.Empty(t, stderr.String(), "progress is only for a terminal")
		assert.Less(t, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss>>10, int64(190), search)
	}
}
