package checker

import (
	"context"
	"slices"

	"github.com/everyway-go/everyway/model"
)

// A Hunter looks for violations of one property on one instance after another,
// and keeps what it learns. It is for one goroutine.
type Hunter struct {
	worker   *worker
	property int
}

// Hunter starts a hunt.
func (c *Checker) Hunter(ctx context.Context, property string) *Hunter {
	return &Hunter{c.worker(ctx, nil), slices.Index(c.names, property)}
}

// Work is the work done so far.
func (h *Hunter) Work() int64 { return h.worker.work }

// Hunt returns an execution that violates the property, or nil if it finds none
// with about so much work. Then cleared says that there is none.
func (h *Hunter) Hunt(in *model.Instance, budget int64) (found *Execution, cleared bool) {
	w := h.worker
	ends := w.work + budget
	x := w.examine(in, effort{samples: len(Schedules())})
	if _, ok := x.found[h.property]; !ok && w.work < ends {
		bound := h.property - firstInvariant - len(w.invariants)
		clear(x.found)
		cleared = w.exhaust(x, effort{budget: budget}, bound >= 0 && w.bounds[bound].Timed()) && x.judge.err == nil
	}
	if f, ok := x.found[h.property]; ok {
		found, _ = w.show(x.judge, f) // a limit during the replay counts as finding nothing
		return found, false
	}
	return nil, cleared
}
