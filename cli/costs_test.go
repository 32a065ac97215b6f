package cli_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/protocols/rings"
)

type cost struct {
	N, Best, Worst, Bound int
	Exact                 bool
	MeanExact             string `json:"mean_exact"`
	WorstInstance         string `json:"worst_instance"`
}

func decode[T any](t *testing.T, status int, stdout, stderr string) (result T) {
	t.Helper()
	require.Zero(t, status, stderr)
	require.NoError(t, json.Unmarshal([]byte(stdout), &result))
	return result
}

// Theorem 3.3.1 and equation 3.7.
func TestCostsOfAsFarAreExactAndItsWorstInstanceReachesThem(t *testing.T) {
	status, stdout, stderr := run(t, "costs as-far --n 4..6 --json", rings.AsFar)
	costs := decode[[]struct{ Costs []cost }](t, status, stdout, stderr)[0].Costs
	require.Len(t, costs, 3)
	for i, c := range costs {
		n := 4 + i
		assert.Equal(t, cost{n, 3*n - 1, n * (n + 3) / 2, n * (n + 3) / 2, true, []string{"37/3", "197/12", "207/10"}[i], c.WorstInstance}, c)
		status, stdout, stderr := run(t, "check as-far --json "+c.WorstInstance, rings.AsFar)
		assert.Equal(t, c.Worst, decode[struct{ Messages struct{ Max int } }](t, status, stdout, stderr).Messages.Max)
	}
}

func TestTheSearchOverIDsFindsAWorstCaseWithoutBeingTold(t *testing.T) {
	claim := rings.Alternate
	claim.Worst = nil
	status, stdout, stderr := run(t, "costs alternate --n 13 --json", claim)
	c := decode[[]struct{ Costs []cost }](t, status, stdout, stderr)[0].Costs[0]
	assert.Equal(t, cost{N: 13, Best: 40, Worst: 92, Bound: 92, WorstInstance: c.WorstInstance}, c)
}

func TestANameStaysTextInThePlotAndTheSpreadsheet(t *testing.T) {
	t.Chdir(t.TempDir())
	claim := rings.Alternate
	claim.Name = "=<b>&"
	for _, sizes := range []string{"4", "3..4", "3,40"} {
		status, stdout, stderr := run(t, "costs =<b>& franklin --csv --plot costs.svg --n "+sizes, claim, rings.Franklin)
		require.Zero(t, status, stderr)
		assert.Contains(t, stdout, "\n'=<b>&,")
		data, err := os.ReadFile("costs.svg")
		require.NoError(t, err)
		var picture struct {
			Texts []string `xml:"g>text"`
		}
		require.NoError(t, xml.Unmarshal(data, &picture))
		assert.Subset(t, picture.Texts, []string{"=<b>&", "franklin", "nodes", "stated bound"})
	}
}

func TestALiveRunCostsWhatTheModelSaysAndReplays(t *testing.T) {
	t.Chdir(t.TempDir())
	type result struct {
		Messages   struct{ Min, Max int }
		Turnaround struct{ Min int } `json:"turnaround_microseconds"`
	}
	const experiment = "run chang-roberts franklin alternate --graph ring:16 --ids random --runs 10 --json"
	status, stdout, stderr := run(t, experiment, claims...)
	modelled := decode[[]result](t, status, stdout, stderr)
	status, stdout, stderr = run(t, experiment+" --live --trace last.json", claims...)
	for i, live := range decode[[]result](t, status, stdout, stderr) {
		assert.Equal(t, modelled[i].Messages, live.Messages)
		assert.Positive(t, live.Turnaround.Min)
	}
	status, stdout, _ = run(t, "replay franklin.last.json", claims...)
	assert.Zero(t, status)
	assert.Contains(t, stdout, "becomes leader")

	for _, name := range []string{"shout/counts-from-zero", "flooding/never-done"} {
		status, stdout, _ = run(t, fmt.Sprintf("run %s --graph complete:5 --live", name), claims...)
		assert.Equal(t, 1, status)
		assert.Contains(t, stdout, "Violated: termination")
	}
}
