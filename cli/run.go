package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/internal/shell"
	"github.com/everyway-go/everyway/properties"
)

const maxRuns = 10_000_000

type runFlags struct {
	flags
	runs     int
	schedule string
	live     bool
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use: "run NAME...", Short: "Run single executions and give their statistics", Args: takes(1, math.MaxInt),
		Example: "  everyway run chang-roberts franklin --graph ring:16 --ids random --runs 10",
		RunE:    func(cmd *cobra.Command, args []string) error { return a.run(cmd.Context(), args, &f) },
	}
	f.register(cmd)
	cmd.Flags().IntVar(&f.runs, "runs", 1, "the number of executions; whatever is random is drawn anew for each")
	cmd.Flags().StringVar(&f.schedule, "schedule", string(checker.UnitDelays), "unit, ties, uniform, priority, slow-link or newest")
	cmd.Flags().BoolVar(&f.live, "live", false, "run on goroutines and channels, and time it; --trace then saves the last run")
	cmd.MarkFlagsMutuallyExclusive("live", "schedule")
	return cmd
}

type statistic struct {
	Min  int     `json:"min"`
	Max  int     `json:"max"`
	Mean float64 `json:"mean"`
	sum  float64
	runs int
}

func (s *statistic) add(value int) {
	if s.runs == 0 {
		s.Min, s.Max = value, value
	}
	s.Min, s.Max, s.sum, s.runs = min(s.Min, value), max(s.Max, value), s.sum+float64(value), s.runs+1
	s.Mean = s.sum / float64(s.runs)
}

type runJSON struct {
	Protocol       string                `json:"protocol"`
	Verdict        checker.Verdict       `json:"verdict"`
	Runs           int                   `json:"runs"` // those that passed
	Messages       statistic             `json:"messages,omitzero"`
	Time           statistic             `json:"time,omitzero"`
	Steps          statistic             `json:"steps,omitzero"`
	Turnaround     statistic             `json:"turnaround_microseconds,omitzero"`
	Trace          string                `json:"trace,omitempty"`
	Variables      map[string]*statistic `json:"variables,omitempty"`
	Weakened       []string              `json:"weakened,omitempty"`
	Limit          string                `json:"limit,omitempty"`
	Counterexample *counterexampleJSON   `json:"counterexample,omitempty"`

	found *counterexamples.Counterexample
}

func (a *app) run(ctx context.Context, names []string, f *runFlags) error {
	switch {
	case f.runs < 1 || f.runs > maxRuns:
		return fmt.Errorf("--runs is 1 to %d, not %d", maxRuns, f.runs)
	case f.Graph == "":
		return errors.New("run needs a network, such as --graph ring:16")
	}
	if f.live {
		f.schedule = string(checker.Live)
	}
	ctx, cancel, err := f.prepare(ctx, a)
	if err != nil {
		return err
	}
	defer cancel()
	checkers, err := f.checkers(a, names)
	if err != nil {
		return err
	}
	var results []*runJSON
	for _, c := range checkers {
		result, err := a.runAll(ctx, c, f)
		if f.clearProgress(a); err != nil {
			return err
		}
		results = append(results, result)
		a.conclude(result.Verdict)
	}
	if a.json {
		return a.printJSON(results)
	}
	return a.printRuns(results)
}

// runAll stops at the first execution that does not pass.
func (a *app) runAll(ctx context.Context, c *checker.Checker, f *runFlags) (*runJSON, error) {
	claim, own := c.Claim(), f.flags
	if own.Initiators == "" && claim.Start != properties.UniqueInitiator {
		own.Initiators = "all"
	}
	result := &runJSON{Protocol: claim.Name, Variables: map[string]*statistic{}, Weakened: f.weakened(claim)}
	for number := range uint64(f.runs) {
		in, err := own.instance(claim, number)
		if err != nil {
			return nil, err
		}
		m, report, err := c.Run(ctx, in, checker.Schedule(f.schedule), number)
		if err != nil {
			return nil, err
		}
		if result.Verdict, result.Limit = report.Verdict, report.Limit; m == nil {
			if result.found = counterexamples.Shrink(ctx, c, report); result.found != nil {
				result.Counterexample = describeCounterexample(result.found, a.save(result.found, f.traceFile(claim)))
			}
			break
		}
		if result.add(m); m.Execution != nil && f.trace != "" && result.Runs == f.runs {
			result.Trace = a.save(&counterexamples.Counterexample{Claim: claim, Execution: m.Execution}, f.traceFile(claim))
		}
	}
	return result, nil
}

func (r *runJSON) add(m *checker.Measurement) {
	r.Runs++
	r.Messages.add(m.Messages)
	r.Time.add(m.Time)
	r.Steps.add(m.Steps)
	if m.Execution != nil {
		r.Turnaround.add(int(m.Turnaround.Microseconds()))
	}
	for name, value := range m.Variables {
		if r.Variables[name] == nil {
			r.Variables[name] = new(statistic)
		}
		r.Variables[name].add(value)
	}
}

func (a *app) printRuns(results []*runJSON) error {
	rows := []string{"PROTOCOL\tRUNS\tMEASURE\tMIN\tMAX\tMEAN"}
	for _, r := range results {
		heading := fmt.Sprintf("%s\t%d", r.Protocol, r.Runs)
		add := func(measure string, s *statistic) {
			if s.runs > 0 {
				mean := decimal(s.Mean)
				rows, heading = append(rows, fmt.Sprintf("%s\t%s\t%d\t%d\t%s", heading, measure, s.Min, s.Max, mean)), "\t"
			}
		}
		add("messages", &r.Messages)
		add("time", &r.Time)
		add("turnaround (µs)", &r.Turnaround)
		for _, name := range slices.Sorted(maps.Keys(r.Variables)) {
			add(name, r.Variables[name])
		}
	}
	if len(rows) > 1 {
		if err := a.table(rows); err != nil {
			return err
		}
	}
	for _, r := range results {
		if r.Weakened != nil {
			a.printf("\n%s: weakened: the claim assumes %s\n", r.Protocol, orNone(r.Weakened))
		}
		if r.Trace != "" {
			a.printf("\n%s: replay its last run with: everyway replay %s\n", r.Protocol, shell.Path(r.Trace))
		}
		a.tellEnd(r.Protocol, r.Verdict, cmp.Or(r.Limit, fmt.Sprint("in run ", r.Runs+1)))
		a.tell(r.found, r.Counterexample)
	}
	return nil
}

func decimal(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64) }
