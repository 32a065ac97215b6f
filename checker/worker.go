package checker

import (
	"context"
	"maps"
	"sync/atomic"

	"github.com/everyway-go/everyway/model"
)

// A worker checks instances one after another, on one core, and keeps what it
// has learned from one to the next.
type worker struct {
	*Checker
	meter
	actor *model.Actor
	pulse *pulse
	// hung is the fault of the action that was last abandoned.
	hung    *model.Fault
	playing *player // the execution that an engine is following, if any
	learned *table
	// unreached leaves out what any sample, or any action in the table, has reached.
	unreached landmarks
	// champion won the last contest, with so much work.
	champion     string
	championWork int64
}

func (c *Checker) worker(ctx context.Context, total *atomic.Int64) *worker {
	if total == nil {
		total = new(atomic.Int64)
	}
	return &worker{Checker: c, meter: meter{ctx: ctx, memory: c.options.Memory, total: total}, actor: new(model.Actor), pulse: new(pulse),
		unreached: maps.Clone(c.landmarks)}
}

// guard runs f, and reports whether it was abandoned in an action that hangs.
// That action keeps its actor.
func (w *worker) guard(j *judge, f func()) bool {
	hung, err := w.pulse.watch(w.options.HandlerTimeout, f)
	if err != nil {
		j.err, w.learned = err, nil
	}
	if hung {
		w.actor, w.pulse, w.pause = new(model.Actor), new(pulse), nil
	}
	return hung
}
