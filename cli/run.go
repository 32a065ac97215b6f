package cli

import (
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
	"github.com/everyway-go/everyway/properties"
)

const maxRuns = 10_000_000

type runFlags struct {
	flags
	runs     int
	schedule string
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
	ctx, cancel, err := f.prepare(ctx, a)
	if err != nil {
		return err
	}
	defer cancel()
	var checkers []*checker.Checker
	for _, name := range names {
		claim, err := a.find(name)
		if err != nil {
			return err
		}
		c, err := f.checker(claim)
		if err != nil {
			return err
		}
		checkers = append(checkers, c)
	}
	var results []*runJSON
	for _, c := range checkers {
		result, err := a.runAll(ctx, c, f)
		if f.clearProgress(a); err != nil {
			return err
		}
		if results = append(results, result); a.status != exitViolated && result.Verdict != checker.Passed {
			a.conclude(result.Verdict)
		}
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
				path := f.trace
				if a.status == exitViolated {
					path = "" // an earlier protocol's counterexample is in that file
				}
				result.Counterexample = describeCounterexample(result.found, a.save(result.found, path))
			}
			break
		}
		result.Runs++
		result.Messages.add(m.Messages)
		result.Time.add(m.Time)
		result.Steps.add(m.Steps)
		for name, value := range m.Variables {
			if result.Variables[name] == nil {
				result.Variables[name] = new(statistic)
			}
			result.Variables[name].add(value)
		}
	}
	return result, nil
}

func (a *app) printRuns(results []*runJSON) error {
	rows := []string{"PROTOCOL\tRUNS\tMEASURE\tMIN\tMAX\tMEAN"}
	for _, r := range results {
		heading := fmt.Sprintf("%s\t%d", r.Protocol, r.Runs)
		add := func(measure string, s *statistic) {
			if s.runs > 0 {
				mean := strconv.FormatFloat(math.Round(s.Mean*100)/100, 'f', -1, 64)
				rows, heading = append(rows, fmt.Sprintf("%s\t%s\t%d\t%d\t%s", heading, measure, s.Min, s.Max, mean)), "\t"
			}
		}
		add("messages", &r.Messages)
		add("time", &r.Time)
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
		if r.Limit != "" {
			a.printf("\n%s: %s: %s\n", r.Protocol, r.Verdict, r.Limit)
		} else if r.found != nil {
			a.printf("\n%s: %s in run %d\n", r.Protocol, r.Verdict, r.Runs+1)
		}
		a.tell(r.found, r.Counterexample)
	}
	return nil
}
