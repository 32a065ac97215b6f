package checker

import (
	"context"
	"errors"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
)

// A halt unwinds an engine, from any depth, to the contest that runs it. It is
// the only panic that engines raise.
type halt struct {
	// limit names what stopped the search. It is empty if the engine cannot decide
	// this instance, or has found what makes the rest pointless.
	limit string
	// fatal ends the other engines' searches too.
	fatal bool
}

// maxDepth keeps the recursion of the engines well inside Go's limit on a stack.
const (
	maxDepth   = 400_000
	depthLimit = "the depth limit was reached"
)

// attempt runs f, and returns the halt that ended it, if one did.
func attempt(f func()) (stopped *halt) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case halt:
			stopped = &r
		default:
			panic(r)
		}
	}()
	f()
	return nil
}

// A meter counts work. Budgets are in work, not seconds, so that a report does
// not depend on the machine. A unit is about one look-up in a table.
type meter struct {
	ctx        context.Context
	memory     uint64
	total      *atomic.Int64 // shared by a check's workers, for progress
	work, next int64         // next is the work at the next checkpoint
	published  int64
	measured   int64 // the work when memory was last measured
	turnEnds   int64
	pause      func() // ends an engine's turn; nil outside a contest
}

const checkpointEvery = 1 << 11

func (m *meter) spend(n int) {
	if m.work += int64(n); m.work >= m.next {
		m.checkpoint()
	}
}

func (m *meter) checkpoint() {
	m.total.Add(m.work - m.published)
	m.published, m.next = m.work, m.work+checkpointEvery
	if m.ctx.Err() != nil {
		panic(halt{interruption(m.ctx), true})
	}
	if m.work-m.measured >= 16*checkpointEvery {
		m.measured = m.work
		m.reserve(0)
	}
	if m.pause != nil && m.work >= m.turnEnds {
		m.pause()
	}
}

func interruption(ctx context.Context) string {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "the time limit was reached"
	}
	return "the search was interrupted"
}

// reserve halts the search unless the process can grow by so many bytes.
func (m *meter) reserve(bytes int) {
	limit, want := m.memory, memoryInUse()+uint64(bytes)
	if limit == 0 {
		if want < 32<<20 {
			return
		}
		limit = defaultMemory()
	}
	if want > limit {
		// The margin keeps a search that is nearly full from collecting at every step.
		if debug.FreeOSMemory(); memoryInUse()+uint64(bytes) > limit-limit/8 {
			panic(halt{limit: "the memory limit of " + humanize.IBytes(limit) + " was reached"})
		}
	}
}

func memoryInUse() uint64 {
	samples := [...]metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples[:])
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

// defaultMemory is half of the machine's memory or the container's, which
// leaves room for a table to double between two measurements.
var defaultMemory = sync.OnceValue(func() uint64 {
	available, err := memlimit.FromSystem()
	if err != nil {
		available = 4 << 30
	}
	if container, err := memlimit.FromCgroup(); err == nil {
		available = min(available, container)
	}
	return available / 2
})
