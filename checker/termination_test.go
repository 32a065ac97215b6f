package checker_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

func TestPingPongIsShownAsALoop(t *testing.T) {
	claim := rules[int]{start: greet[int], receive: func(_ *int, x *model.Node, from model.Port, m model.Message) { x.Send(from, m) }}.claim()
	eachEngine(t, func(t *testing.T, options checker.Options) {
		found := violation(t, claim, "path:3", options, properties.Termination)
		assert.Equal(t, 2, found.Loop)
		assert.Equal(t, 2, found.Instance.Nodes())
		assert.Contains(t, found.Story(), "and then for ever")
	})
}

func TestGrowingQueuesAreAViolation(t *testing.T) {
	doubling := rules[int]{start: greet[int], receive: func(_ *int, x *model.Node, from model.Port, m model.Message) {
		x.Send(from, m)
		x.Send(from, m)
	}}.claim()
	eachEngine(t, func(t *testing.T, options checker.Options) {
		violation(t, catalogued("flooding/never-done"), "complete:4", options, properties.Termination)
		assert.Contains(t, violation(t, doubling, "path:2", options, properties.Termination).Violation.Text, "runaway")
	})
}

// rally passes a ball back and forth until a stop, sent at the start, arrives.
func rally(ball func(int) int) rules[bool] {
	return rules[bool]{
		start: func(_ *bool, x *model.Node) {
			x.Send(0, "stop")
			x.Send(0, 0)
		},
		receive: func(stopped *bool, x *model.Node, from model.Port, m model.Message) {
			if count, isBall := m.(int); !isBall {
				*stopped = true
			} else if !*stopped {
				x.Send(from, ball(count))
			}
		},
	}
}

func TestAnUnfairCycleTerminatesButHasNoGreatestCost(t *testing.T) {
	same := func(int) int { return 0 }
	eachEngine(t, func(t *testing.T, options checker.Options) {
		report, _ := verify(t, rally(same).claim(), "path:2", options)
		assert.Equal(t, checker.Proved, report.Verdict)
		assert.Equal(t, checker.Range{Known: true, Min: 2, Max: checker.Unbounded}, report.Messages)
		assert.Greater(t, violation(t, rally(same).claim("<= 50"), "path:2", options, "messages <= 50").Messages, 50)
	})
}

func TestAnUnfairPathThatNeverRepeatsIsInconclusive(t *testing.T) {
	claim := rally(func(count int) int { return count + 1 }).claim()
	claim.MaxSends = 3000
	eachEngine(t, func(t *testing.T, options checker.Options) {
		report, _ := verify(t, claim, "path:2", options)
		assert.Equal(t, checker.Inconclusive, report.Verdict)
		assert.Contains(t, report.Limit, "depth limit")
	})
}

func TestLeftoverMessagesAreReportedByEveryEngine(t *testing.T) {
	// Only one order in 720 leaves the message behind, so samples may miss it.
	closes := rules[int]{
		start: func(_ *int, x *model.Node) {
			for i := range 6 {
				x.Send(0, i)
			}
		},
		receive: func(next *int, x *model.Node, from model.Port, m model.Message) {
			if m == []int{3, 1, 4, 0, 5, -1}[*next] {
				if *next++; *next == 5 {
					x.Close(from)
				}
			}
		},
	}.claim()
	holds := rules[int]{start: greet[int], receive: func(_ *int, x *model.Node, _ model.Port, _ model.Message) { x.Hold() }}.claim()
	eachEngine(t, func(t *testing.T, options checker.Options) {
		assert.Contains(t, violation(t, closes, "path:2", options, properties.Termination).Violation.Text, "2 from node 0 waits at a closed port of node 1")
		assert.Contains(t, violation(t, holds, "path:2", options, properties.Termination).Violation.Text, "holds")
		violation(t, catalogued("alternate/as-printed"), "ring:5", options, properties.Termination)
	})
}

type lazy struct{ task.Elector }

func (lazy) Receiving(*model.Node, model.Port, model.Message) {}

type boastful struct{ lazy }

func (boastful) Spontaneously(x *model.Node) { x.Finish(task.Leader) }

func TestDoingNothingOrClaimingSuccessIsViolated(t *testing.T) {
	spec := properties.Spec{Restrictions: properties.Restrictions{IDs: true}}
	eachEngine(t, func(t *testing.T, options checker.Options) {
		violation(t, properties.Elect.SolvedBy(model.Define(func(task.None) lazy { return lazy{} }), spec), "", options, properties.Termination)
		violation(t, properties.Elect.SolvedBy(model.Define(func(task.None) boastful { return boastful{} }), spec), "", options, properties.OneLeader)
	})
}

func TestAnIdleAlarmOrEntityChangesNoVerdict(t *testing.T) {
	// A race decides the output, and one of its results is wrong.
	race := func(alarm int) properties.Claim {
		claim := rules[[2]int]{
			start: func(_ *[2]int, x *model.Node) {
				if x.Send(0, 1); alarm > 0 {
					x.SetAlarm()
				}
				x.Send(0, 2)
			},
			ring: func(_ *[2]int, x *model.Node) {
				if alarm > 1 {
					x.SetAlarm()
				}
			},
			receive: func(s *[2]int, x *model.Node, from model.Port, m model.Message) {
				if value, isValue := m.(int); !isValue {
					x.Finish("done")
				} else if s[0], s[1] = s[0]+1, value; s[0] == 2 {
					x.Send(from, "over")
				}
			},
			output: func(s *[2]int) int { return s[1] },
		}.claim("= 3")
		claim.Problem.Invariants = []properties.Condition{{Name: "2 is not overtaken", Local: func(_ *model.Instance, _ int, before, after model.Observation) error {
			if before.Output == 2 && after.Output == 1 {
				return assert.AnError
			}
			return nil
		}}}
		return claim
	}
	eachEngine(t, func(t *testing.T, options checker.Options) {
		want, _ := verify(t, race(0), "path:2", options)
		require.Equal(t, "2 is not overtaken", want.Violated)
		require.Contains(t, want.Properties, checker.Result{Property: properties.Termination, Verdict: checker.Proved})
		for alarm := range 3 {
			for _, graph := range []string{"path:2", "path:3"} {
				got, _ := verify(t, race(alarm), graph, options)
				assert.Equal(t, want.Properties, got.Properties, "alarm %d on %s", alarm, graph)
			}
		}
	})
}
