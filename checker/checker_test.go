package checker_test

import (
	"context"
	"math/big"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

func TestFloodingOnAMeshHasExactlyTheseConfigurations(t *testing.T) {
	for _, engine := range []string{"plain", "symbolic"} {
		report, _ := verify(t, catalogued("flooding"), "mesh:3x4", exhaustive[engine])
		assert.Equal(t, "3812186", report.Configurations.String(), engine)
	}
}

func TestTheDearerOfTwoRoutesIsTheWorstCase(t *testing.T) {
	// Both choices end in the same configuration.
	dearerOn := func(choice int) rules[int] {
		return rules[int]{start: func(_ *int, x *model.Node) {
			if x.Send(0, "hello"); x.Choose(2) == choice {
				x.Send(0, "hello")
			}
		}}
	}
	eachEngine(t, func(t *testing.T, options checker.Options) {
		for choice := range 2 {
			options.Witnesses = true
			report, _ := verify(t, dearerOn(choice).claim(), "path:2", options)
			assert.Equal(t, checker.Range{Known: true, Min: 1, Max: 2}, report.Messages)
			assert.Len(t, report.Cheapest.Events, 2)
			assert.Len(t, report.Dearest.Events, 3)
			violation(t, dearerOn(choice).claim("<= 1"), "path:2", options, "messages <= 1")
		}
	})
}

// Its range of costs is the bound's range, but only when k = n are they equal.
func TestBoundsAreComparedExecutionByExecution(t *testing.T) {
	eachEngine(t, func(t *testing.T, options checker.Options) {
		found := violation(t, catalogued("wflood/answers-sender"), "complete:4", options, "messages = 2*m - n + k")
		assert.Len(t, found.Instance.Initiators, 1)
	})
}

func TestManyCellsOfOneEntityAreNotConfused(t *testing.T) {
	// The receiver passes through every subset of 17 messages: more than 16 bits.
	claim := rules[int]{start: func(_ *int, x *model.Node) {
		for i := range 17 {
			x.Send(0, i)
		}
	}}.claim()
	report, _ := verify(t, claim, "path:2", exhaustive["plain"])
	assert.Equal(t, big.NewInt(1<<17+1), report.Configurations)
}

func requireInconclusive(t *testing.T, report *checker.Report, limit string) {
	t.Helper()
	require.Equal(t, checker.Inconclusive, report.Verdict)
	assert.Contains(t, report.Limit, limit)
	assert.Nil(t, report.Counterexample)
	for _, p := range report.Properties {
		assert.Equal(t, checker.Inconclusive, p.Verdict, p.Property)
	}
}

func TestALimitIsNeverAPassOrADeadlock(t *testing.T) {
	shout := catalogued("shout")
	huge := instance(t, shout, "complete:12")
	eachEngine(t, func(t *testing.T, options checker.Options) {
		c, err := checker.New(shout, options)
		require.NoError(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		report, err := c.Verify(ctx, huge)
		require.NoError(t, err)
		requireInconclusive(t, report, "time limit")

		debug.FreeOSMemory()
		used := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		metrics.Read(used)
		options.Memory = used[0].Value.Uint64() - used[1].Value.Uint64() + 40<<20
		report, _ = verify(t, shout, "complete:12", options)
		requireInconclusive(t, report, "memory limit")
	})
}

func TestAnInterruptedSweepSaysWhatItCovered(t *testing.T) {
	c, err := checker.New(catalogued("shout"), checker.Options{MaxN: 7})
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	report, err := c.Sweep(ctx, func(in *model.Instance) {
		if in.Nodes() == 5 {
			cancel()
		}
	})
	require.NoError(t, err)
	requireInconclusive(t, report, "interrupted")
	assert.Equal(t, 4, report.ProvedUpTo)
}

func TestTooManyInitiatorSetsLeaveOnlyTheTimeOpen(t *testing.T) {
	report, _ := verify(t, catalogued("wflood"), "ring:40", checker.Options{})
	assert.Equal(t, checker.Inconclusive, report.Verdict)
	assert.Contains(t, report.Properties, checker.Result{Property: "messages = 2*m - n + k", Verdict: checker.Proved})
	assert.Contains(t, report.Properties, checker.Result{Property: "time <= d", Verdict: checker.Inconclusive})
}

func TestEndlessCoinsAreInconclusive(t *testing.T) {
	claim := rules[int]{start: func(_ *int, x *model.Node) {
		for !x.Flip() {
			x.Send(0, "tails")
		}
	}}.claim()
	report, _ := verify(t, claim, "path:2", checker.Options{})
	requireInconclusive(t, report, "too many outcomes")
}

func TestSamplingNeverProves(t *testing.T) {
	for _, graph := range []string{"", "path:2"} {
		report, _ := verify(t, catalogued("flooding"), graph, checker.Options{Engine: checker.Sample})
		assert.Equal(t, checker.Passed, report.Verdict)
		assert.Zero(t, report.ProvedUpTo)
	}
}

func TestOneSeedGivesOneReportOnAnyNumberOfCores(t *testing.T) {
	for _, name := range []string{"shout", "alternate", "as-far/relays-right", "alternate/one-direction"} {
		var stories []string
		var reports []*checker.Report
		for _, workers := range []int{1, 2, 7} {
			report, found := verify(t, catalogued(name), "", checker.Options{Workers: workers, Seed: 5})
			if found != nil {
				stories = append(stories, string(found.Encode()))
			}
			report.Counterexample = nil
			reports = append(reports, report)
			assert.Empty(t, cmp.Diff(reports[0], report, cmp.Comparer(func(a, b *big.Int) bool { return a.Cmp(b) == 0 })), name)
		}
		for _, story := range stories {
			assert.Equal(t, stories[0], story)
		}
	}
}

func TestALongSearchReportsProgress(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var work atomic.Int64
	c, err := checker.New(catalogued("shout"), checker.Options{Progress: func(p checker.Progress) {
		if work.Store(p.Work); p.Work > 0 {
			cancel()
		}
	}})
	require.NoError(t, err)
	_, err = c.Verify(ctx, instance(t, c.Claim(), "complete:12"))
	require.NoError(t, err)
	assert.Positive(t, work.Load())
}

func TestMistakesInAClaimAreNamed(t *testing.T) {
	for text, edit := range map[string]func(*properties.Claim){
		`write "2*m-n+1"`:          func(c *properties.Claim) { c.Bounds = []properties.Bound{{Of: properties.Messages, Is: "= 2m-n+1"}} },
		`there is no variable "q"`: func(c *properties.Claim) { c.Bounds = []properties.Bound{{Of: properties.Messages, Is: "<= q"}} },
		"must start with one of":   func(c *properties.Claim) { c.Bounds = []properties.Bound{{Of: properties.Messages, Is: "n"}} },
		"no such measure":          func(c *properties.Claim) { c.Bounds = []properties.Bound{{Of: "mesages", Is: "= n"}} },
		"only a ring":              func(c *properties.Claim) { c.Direction = properties.OneWay },
		"needs the restriction":    func(c *properties.Claim) { c.Knows = model.NeighbourIDs },
		"protocol is empty":        func(c *properties.Claim) { c.Rules = model.Rules{} },
	} {
		claim := catalogued("flooding")
		edit(&claim)
		_, err := checker.New(claim, checker.Options{})
		assert.ErrorContains(t, err, text)
	}
	c, err := checker.New(rules[int]{}.claim("<= 1/(n-2)"), checker.Options{})
	require.NoError(t, err)
	_, err = c.Sweep(t.Context(), nil)
	assert.ErrorContains(t, err, "on 2 nodes: division by zero")
}

func TestWhatNoExecutionReachesIsReported(t *testing.T) {
	claim := catalogued("alternate")
	claim.Problem.Statuses = []model.Status{"leader", "ledaer"}
	claim.Problem.Invariants = []properties.Condition{{Name: "one leader", Limit: 1, Counts: func(o model.Observation) bool { return o.Status == "ledaer" }}}
	claim.Bounds = []properties.Bound{{Of: properties.MessagesOf("notify", "notfiy"), Is: "<= 2*n + rouns"}}
	claim.Variables = []properties.Variable{properties.Sum("rouns", "")}
	for _, options := range []checker.Options{{}, {Engine: checker.Sample}} {
		for _, graph := range []string{"", "ring:5"} {
			report, _ := verify(t, claim, graph, options)
			assert.Equal(t, []string{`a message of type "notfiy"`, `a record of the variable "rouns"`,
				`an entity counted by the invariant "one leader"`, `the status "ledaer"`}, report.Unreached)
		}
	}
}

func TestAVariableThatDoesNotFitIsAnError(t *testing.T) {
	claim := rules[int]{start: func(_ *int, x *model.Node) {
		for range 4 {
			x.Record("w", 1e9)
		}
	}}.claim(">= w - 3*10^9")
	claim.Variables = []properties.Variable{properties.Sum("w", "")}
	c, err := checker.New(claim, checker.Options{})
	require.NoError(t, err)
	_, err = c.Verify(t.Context(), instance(t, claim, "path:2"))
	assert.ErrorContains(t, err, "value of w does not fit")
}

func TestCodeOfTheClaimThatMisbehavesIsAnError(t *testing.T) {
	for text, edit := range map[string]func(*properties.Claim){
		"ends its goroutine": func(c *properties.Claim) {
			c.Problem.Final = func(*model.Instance, []model.Observation) error {
				runtime.Goexit()
				return nil
			}
		},
		"not an arrangement": func(c *properties.Claim) { c.Worst = func(n int) []int { return make([]int, n) } },
	} {
		claim := catalogued("alternate")
		edit(&claim)
		c, err := checker.New(claim, checker.Options{})
		require.NoError(t, err)
		_, err = c.Sweep(t.Context(), nil)
		assert.ErrorContains(t, err, text)
	}
}

func TestAnInterruptDoesNotWaitForASlowVariable(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	claim := rules[int]{}.claim("<= slow")
	claim.Variables = []properties.Variable{properties.OfInstance("slow", "", func(*model.Instance) int {
		cancel()
		<-t.Context().Done()
		return 0
	})}
	c, err := checker.New(claim, checker.Options{})
	require.NoError(t, err)
	report, err := c.Verify(ctx, instance(t, claim, "ring:2000"))
	require.NoError(t, err)
	requireInconclusive(t, report, "interrupted")
}

func TestAFinishedSearchOverrulesTheCap(t *testing.T) {
	claim := rules[int]{start: func(_ *int, x *model.Node) { x.Send(0, 19*x.Choose(2)) }, receive: func(_ *int, x *model.Node, from model.Port, m model.Message) {
		if m.(int) > 0 {
			x.Send(from, m.(int)-1)
		}
	}}.claim()
	claim.MaxSends = 10
	for seed := range uint64(6) {
		report, _ := verify(t, claim, "path:2", checker.Options{Seed: seed})
		assert.Equal(t, checker.Proved, report.Verdict)
		assert.Equal(t, 20, report.Messages.Max)
	}
}
