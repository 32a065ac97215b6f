//go:build linux

package bench

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const plain = " --links fifo --engine explicit --no-reduce"

var table = []problem{{"flooding", "mesh:3x4", ""}, {"franklin", "ring:9", "3,7,1,9,4,8,2,6,5"}, {"shout", "mesh:2x4", ""}}

// SPIN is an outside check on the model: both must count the same configurations.
func TestSpinCountsTheSameConfigurations(t *testing.T) {
	everyway := build(t)
	for _, p := range []problem{{"flooding", "mesh:3x3", ""}, {"franklin", "ring:6", "3,6,1,5,2,4"}, {"shout", "complete:4", ""}} {
		_, states := spin(t, p, false)()
		for _, engine := range []string{plain, " --links fifo --engine symbolic"} {
			_, r := everyway.prove(t, p.arguments()+engine)
			assert.Equal(t, states, r.Configurations, p.arguments()+engine)
		}
	}
}

// median runs f a few times, since one short process is noisy.
func median(times int, f func() timing) timing {
	timings := make([]timing, times)
	for i := range timings {
		timings[i] = f()
	}
	slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(a.seconds, b.seconds) })
	return timings[times/2]
}

func (c command) timeProof(b *testing.B, times int, arguments string) (t timing, r report) {
	t = median(times, func() timing {
		t, r = c.prove(b, arguments)
		return t
	})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(t.seconds, "s")
	b.ReportMetric(t.megabytes, "MB")
	return t, r
}

func timeSpin(b *testing.B, times int, p problem, reduce bool) (t timing, states string) {
	run := spin(b, p, reduce)
	t = median(times, func() timing {
		t, states = run()
		return t
	})
	return t, states
}

// BenchmarkSpin reports each time, and how many times faster it is than SPIN's:
// on the same instance, or else on franklin's ring of 9. Run it with -benchtime 1x.
func BenchmarkSpin(b *testing.B) {
	everyway := build(b)
	var yardstick timing
	for _, p := range table {
		theirs, states := timeSpin(b, 3, p, false)
		if p.protocol == "franklin" {
			yardstick = theirs
		}
		b.Run("plain/"+p.protocol, func(b *testing.B) {
			ours, r := everyway.timeProof(b, 3, p.arguments()+plain)
			require.Equal(b, states, r.Configurations)
			b.ReportMetric(theirs.seconds, "spin-s")
			b.ReportMetric(theirs.megabytes, "spin-MB")
			b.ReportMetric(theirs.seconds/ours.seconds, "x-faster")
			b.ReportMetric(theirs.megabytes/ours.megabytes, "x-smaller")
		})
		b.Run("auto/"+p.protocol, func(b *testing.B) {
			ours, _ := everyway.timeProof(b, 9, p.arguments())
			b.ReportMetric(theirs.seconds/ours.seconds, "x-faster")
		})
	}
	for _, proof := range []struct {
		arguments string
		messages  int
	}{
		{"alternate --graph ring:89 --ids worst", 980},
		{"alternate --graph ring:987 --ids worst", 15_793},
		{"franklin --graph ring:128 --ids random", 1664},
		{"franklin --graph ring:128 --ids worst", 2176},
		{"shout --graph complete:7", 72},
		{"flooding --graph mesh:30x30", 2581},
		{"flooding --graph complete:16", 225},
		{"flooding --max-n 7", 36},
		{"alternate --max-n 8", 49},
	} {
		b.Run("yardstick/"+strings.ReplaceAll(proof.arguments, "--", ""), func(b *testing.B) {
			ours, r := everyway.timeProof(b, 5, "check "+proof.arguments)
			require.Equal(b, proof.messages, r.Messages.Max)
			b.ReportMetric(yardstick.seconds/ours.seconds, "x-faster")
		})
	}
}

// BenchmarkSpinReduced is the case in which SPIN's partial-order reduction works.
func BenchmarkSpinReduced(b *testing.B) {
	everyway := build(b)
	for n := 12; n <= 20; n++ {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			p, times := problem{"chang-roberts", fmt.Sprint("ring:", n), "descending"}, 1+2*min(20-n, 2)
			theirs, _ := timeSpin(b, times, p, true)
			fifo, _ := everyway.timeProof(b, 5, p.arguments()+" --links fifo --initiators all")
			ours, _ := everyway.timeProof(b, times, p.arguments())
			b.ReportMetric(theirs.seconds, "spin-s")
			b.ReportMetric(theirs.seconds/ours.seconds, "x-faster")
			b.ReportMetric(fifo.seconds, "fifo-s")
			b.ReportMetric(theirs.seconds/fifo.seconds, "fifo-x-faster")
		})
	}
}

// BenchmarkSample times whole runs, building the ring and judging every step included.
func BenchmarkSample(b *testing.B) {
	everyway := build(b)
	for _, protocol := range []string{"alternate", "franklin", "chang-roberts"} {
		for _, schedule := range []string{"unit", "uniform"} {
			b.Run(protocol+"/"+schedule, func(b *testing.B) {
				deliver := func(n, runs int) (t timing, perDelivery float64) {
					t = execute(b, b.TempDir(), oneCore(strings.Fields(fmt.Sprintf("%s run %s --graph ring:%d --ids random --runs %d --schedule %s --json",
						everyway, protocol, n, runs, schedule))...)...)
					var results []struct{ Messages struct{ Mean float64 } }
					require.NoError(b, json.Unmarshal([]byte(t.output), &results))
					return t, t.seconds / (results[0].Messages.Mean * float64(runs))
				}
				_, small := deliver(10_000, 100)
				t, large := deliver(1_000_000, 1)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(1e-6/small, "M-deliveries/s")
				b.ReportMetric(large/small, "x-cost-at-1M")
				b.ReportMetric(t.megabytes, "MB-at-1M")
			})
		}
	}
}
