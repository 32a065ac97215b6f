package cli_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/cli"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols"
	"github.com/everyway-go/everyway/protocols/basic"
	"github.com/everyway-go/everyway/protocols/rings"
	"github.com/everyway-go/everyway/protocols/trees"
)

var update = flag.Bool("update", false, "rewrite the expected output of the scenarios")

// claims is fixed, so that the scenarios do not change as the catalogue grows.
var claims = []properties.Claim{basic.Flooding, basic.Shout, trees.MinFTree, rings.Alternate, rings.ChangRoberts, rings.Franklin}

// run takes words separated by spaces, with _ for a space inside one.
func run(t *testing.T, line string, claims ...properties.Claim) (status int, stdout, stderr string) {
	t.Helper()
	words := strings.Fields(line)
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "_", " ")
	}
	var out, errs bytes.Buffer
	return cli.Run(t.Context(), words, &out, &errs, claims...), out.String(), errs.String()
}

// A scenario file has commands after "$ everyway ", each followed by its output.
func TestScenarios(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			file, err := filepath.Abs(file)
			require.NoError(t, err)
			want, err := os.ReadFile(file)
			require.NoError(t, err)
			t.Chdir(t.TempDir())
			var got strings.Builder
			for line := range strings.Lines(string(want)) {
				if command, ok := strings.CutPrefix(line, "$ everyway "); ok {
					status, stdout, stderr := run(t, command, claims...)
					fmt.Fprintf(&got, "%s%s%s[exit %d]\n\n", line, stdout, stderr, status)
				}
			}
			if *update {
				require.NoError(t, os.WriteFile(file, []byte(got.String()), 0o600))
			} else {
				assert.Empty(t, cmp.Diff(string(want), got.String()), "go test ./cli -update rewrites the file")
			}
		})
	}
}

func TestBadInputGetsOneLineThatNamesTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("franklin", 0o700))
	for line, cause := range map[string]string{
		"chek flooding":                                            `unknown command "chek"`,
		"check":                                                    "everyway check NAME",
		"check floding":                                            "did you mean flooding?",
		"check shout/printed":                                      "shout/as-printed",
		"check franklin":                                           "both a protocol and a folder",
		"check flooding --grpah ring:3":                            "unknown flag",
		"check flooding --graph=":                                  "empty",
		"check flooding --graph wheel:5":                           "write ring:N",
		"check flooding --graph ring:x":                            "write ring:N",
		"check flooding --graph ring:2.5":                          "not a whole number",
		"check flooding --graph ring:-3":                           "positive",
		"check flooding --graph path:1":                            "at least 2 nodes",
		"check flooding --graph edges:0-1,2-3":                     "node 2 is cut off",
		"check flooding --graph edges:1-2,2-3,1-3":                 "node 1 is cut off from node 0",
		"check flooding --graph edges:0-1,1-1999999":               "node 2 is cut off",
		"check flooding --graph edges:0-1,1-1":                     "to itself",
		"check flooding --graph edges:a-b":                         "not a link",
		"check flooding --graph random:5,3":                        "4 to 10 links",
		"check flooding --graph ring:1000000000":                   "too large",
		"check flooding --graph ring:99999999999999999999":         "too large",
		"check flooding --graph complete:100000":                   "too large",
		"check flooding --graph hypercube:64":                      "too large",
		"check flooding --graph mesh:4294967296x4294967296":        "too large",
		"check flooding --max-n 30":                                "8 nodes at most",
		"check flooding --graph ring:4 --initiators 0,2":           "needs a unique initiator",
		"check flooding --initiators all":                          "needs a unique initiator",
		"check flooding --graph ring:4 --initiators 4":             "initiator 4 is not a node",
		"check flooding --ids 1,2":                                 "need --graph",
		"check flooding --bound <=_2m-n+1":                         `write "2*m-n+1"`,
		"check flooding --engine fast":                             `no engine "fast"`,
		"check flooding --links lossy":                             "fifo or unordered",
		"check flooding --memory 5":                                "at least 16MB",
		"check flooding --timeout soon":                            "invalid duration",
		"check flooding --workers -1":                              "workers",
		"check flooding --set c=2":                                 `no parameter "c"`,
		"check alternate --graph ring:3 --ids 4,7,4":               "distinct ids, but 4 is repeated",
		"check alternate --graph ring:3 --ids 1,2":                 "2 ids for 3 nodes",
		"check alternate --graph ring:3 --ids 0,1,2":               "id 0 is not positive",
		"check alternate --graph ring:3 --inputs 1,2,3":            "no inputs",
		"check alternate --graph star:4":                           "needs a ring",
		"check minf-tree --graph ring:4":                           "needs a tree",
		"check minf-tree --graph path:3 --inputs 1,2":              "2 inputs for 3 nodes",
		"check minf-tree --graph path:3 --ids worst":               "no known worst",
		"run flooding":                                             "needs a network",
		"run flooding --graph ring:3 --runs 0":                     "--runs",
		"run flooding --graph ring:3 --schedule slowest":           "no schedule",
		"run flooding nothing --graph ring:3":                      `no protocol "nothing"`,
		"run flooding --graph ring:3 --live --schedule ties":       "live",
		"costs flooding --n 9..3":                                  "sizes such as",
		"costs flooding --n 1..3":                                  "a size is 2 to",
		"costs flooding --n 2..9000000000000000000":                "at most 1000 sizes",
		"costs flooding --plot costs.png":                          "must end in .svg",
		"replay missing.json":                                      "no such file",
		"replay franklin":                                          "is a directory",
		"check flooding --graph ring:3 --bound <=_1/(n-3)":         "division by zero",
		"check flooding --graph ring:3 --initiators 0 --max-n 3":   "cannot go with --graph",
		"check alternate --graph ring:3 --initiators 1,1 --json":   "initiator 1 is repeated",
		"check alternate --graph ring:3 --initiators few --json":   "all or any",
		"check alternate --graph ring:3 --ids shuffled --json":     "ascending, descending, random or worst",
		"check chang-roberts --graph edges:0-1,1-2,2-0,2-3 --json": "needs a ring",
	} {
		assertRefused(t, line, cause, claims...)
	}
}

func TestAParameterCanBeSetWithinItsRange(t *testing.T) {
	messages := map[string]bool{}
	for _, c := range []string{"2", "3"} {
		status, stdout, stderr := run(t, "run control --graph ring:30 --set c="+c, rings.Control)
		require.Zero(t, status, stderr)
		messages[stdout] = true
	}
	assert.Len(t, messages, 2)
	for _, line := range []string{"check control --set c=1", "run control --graph ring:4 --set c=-2"} {
		status, _, stderr := run(t, line, rings.Control)
		assert.Equal(t, 2, status)
		assert.Contains(t, stderr, "the parameter c to be at least 2")
	}
}

func TestEveryProtocolAndVariantCanBeShown(t *testing.T) {
	_, stdout, _ := run(t, "list --json", protocols.All()...)
	var listed []struct {
		Name     string
		Variants []string
	}
	require.NoError(t, json.Unmarshal([]byte(stdout), &listed))
	require.Len(t, listed, len(protocols.All()))
	for _, p := range listed {
		for _, name := range append(p.Variants, p.Name) {
			status, stdout, stderr := run(t, "show "+name, protocols.All()...)
			assert.Zero(t, status, stderr)
			assert.Contains(t, stdout, "restrictions")
		}
	}
}

func TestTheStoryIsToldEvenIfItCannotBeSaved(t *testing.T) {
	status, stdout, stderr := run(t, "check shout/as-printed --trace "+os.DevNull+"/trace.json", claims...)
	assert.Equal(t, 1, status)
	assert.Contains(t, stdout, "node 0 starts")
	assert.NotContains(t, stdout, "Replay")
	assert.Contains(t, stderr, "not saved")
}

// assertRefused wants exit 2, no output, and one line that names the cause.
func assertRefused(t *testing.T, line, cause string, claims ...properties.Claim) {
	t.Helper()
	status, stdout, stderr := run(t, line, claims...)
	assert.Equal(t, 2, status, line)
	assert.Empty(t, stdout, line)
	assert.Contains(t, stderr, cause, line)
	assert.Equal(t, 1, strings.Count(stderr, "\n"), line)
}
