package checker

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
)

// A Measurement is what one execution cost.
type Measurement struct {
	Messages, Steps int
	// Time is the length of the longest chain of messages that leads to a change
	// of status. Under unit delays that is ideal time.
	Time int
	// Variables has the values of the claim's own variables that its bounds name.
	Variables map[string]int
	// Turnaround and Execution are set only under the schedule Live: the time on
	// the clock from the start until all was quiet, and the replay of what happened.
	Turnaround time.Duration
	Execution  *Execution
}

// Run runs and judges one execution. Runs with different numbers draw different
// random choices. The measurement is nil unless the report's verdict is Passed.
func (c *Checker) Run(ctx context.Context, in *model.Instance, schedule Schedule, number uint64) (*Measurement, *Report, error) {
	if !slices.Contains(Schedules(), schedule) && schedule != Live {
		return nil, nil, fmt.Errorf("there is no schedule %q: choose one of %v", schedule, Schedules())
	}
	if err := generators.Admit(c.claim, in); err != nil {
		return nil, nil, err
	}
	t := c.newTotals()
	defer t.watch()()
	t.announce("running")
	x := &examination{judge: c.judge(ctx, in), found: map[int]finding{}}
	m, w := &Measurement{Variables: map[string]int{}}, c.worker(ctx, &t.work)
	var result *referee
	if schedule == Live {
		result = w.live(x, number, m)
	} else {
		result = w.sampleInto(x, trial{schedule: schedule, seed: number, audit: true}).referee
	}
	t.add(x, false)
	report, err := t.conclude(ctx, true)
	if err != nil || report.Verdict != Passed {
		return nil, report, err
	}
	m.Messages, m.Steps, m.Time = result.messages(), result.steps, result.time()
	x.judge.ctx = context.WithoutCancel(ctx)
	for _, v := range c.claim.Variables {
		if _, named := c.variables[v.Name]; named {
			m.Variables[v.Name] = x.judge.value(v.Name, c.full, result.tally)
		}
	}
	return m, report, nil
}
