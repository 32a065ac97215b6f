package checker_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

func live(t *testing.T, claim properties.Claim, graph string) (*checker.Measurement, *checker.Report) {
	t.Helper()
	c, err := checker.New(claim, checker.Options{HandlerTimeout: 500 * time.Millisecond})
	require.NoError(t, err)
	m, report, err := c.Run(t.Context(), instance(t, claim, graph), checker.Live, 0)
	require.NoError(t, err)
	return m, report
}

func TestLiveRunsHandleFullChannelsAlarmsAndCoins(t *testing.T) {
	burst := func(_ *int, x *model.Node) {
		for range 200 {
			x.SendAll(x.Draw(3))
		}
	}
	claim := rules[int]{start: func(_ *int, x *model.Node) { x.SetAlarm() }, ring: burst}.claim("= 400*m")
	claim.Start, claim.FIFO = properties.AllInitiators, true
	m, report := live(t, claim, "complete:4")
	require.Equal(t, checker.Passed, report.Verdict)
	assert.Len(t, m.Execution.Steps, 4+4+400*6)
}

func TestLiveRunsReportFaultsAndHangs(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	for text, deed := range map[string]func(){"panics": func() { panic("oops") }, "does not return": func() { <-release }} {
		_, report := live(t, flood(func(*int, *model.Node) { deed() }), "path:2")
		require.Equal(t, properties.Actions, report.Violated)
		assert.Contains(t, report.Counterexample.Violations[0].Text, text)
	}
}
