package cli

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
)

type costsFlags struct {
	flags
	sizes string
	plot  string
	csv   bool
}

func (a *app) costsCommand() *cobra.Command {
	var f costsFlags
	cmd := &cobra.Command{
		Use: "costs NAME...", Short: "Give the best, mean and worst number of messages beside the stated bound", Args: takes(1, math.MaxInt),
		Example: "  everyway costs as-far --n 3..7\n  everyway costs alternate franklin as-far --n 4..8,13,21,34,55,89 --plot costs.svg",
		RunE:    func(cmd *cobra.Command, args []string) error { return a.costs(cmd.Context(), args, &f) },
	}
	set := cmd.Flags()
	set.StringVar(&f.sizes, "n", "3..9", "the numbers of nodes: ranges and single sizes, separated by commas")
	set.StringVar(&f.plot, "plot", "", "draw the costs in this SVG `FILE`")
	set.BoolVar(&f.csv, "csv", false, "print CSV")
	set.IntVar(&f.options.MaxN, "max-n", 0, "be exact up to `N` nodes, however long it takes")
	set.IntVar(&f.options.Workers, "workers", 0, "check `N` instances at once (default: one for each core)")
	f.registerSearch(cmd)
	return cmd
}

const maxSizes = 1000

func parseSizes(text string) (sizes []int, err error) {
	for item := range strings.SplitSeq(strings.NewReplacer(" ", "", "...", "..", "…", "..", "-", "..").Replace(text), ",") {
		first, last, isRange := strings.Cut(item, "..")
		if !isRange {
			last = first
		}
		from, errFrom := strconv.Atoi(first)
		to, errTo := strconv.Atoi(last)
		switch {
		case errFrom != nil || errTo != nil || to < from:
			return nil, fmt.Errorf("--n takes sizes such as 3..9 or 8,13,21, not %q", text)
		case to-from >= maxSizes-len(sizes):
			return nil, fmt.Errorf("--n takes at most %d sizes", maxSizes)
		}
		for i := range to - from + 1 {
			sizes = append(sizes, from+i)
		}
	}
	return sizes, nil
}

type costsJSON struct {
	Protocol       string              `json:"protocol"`
	Verdict        checker.Verdict     `json:"verdict"`
	Costs          []costJSON          `json:"costs"`
	Limit          string              `json:"limit,omitempty"`
	Counterexample *counterexampleJSON `json:"counterexample,omitempty"`

	found *counterexamples.Counterexample
}

type costJSON struct {
	N             int     `json:"n"`
	Best          int     `json:"best"`
	Mean          float64 `json:"mean"`
	MeanExact     string  `json:"mean_exact,omitempty"` // as a fraction
	Worst         *int    `json:"worst"`                // null if there is no limit
	Exact         bool    `json:"exact"`
	Bound         *int    `json:"bound,omitempty"`
	BoundIs       string  `json:"bound_is,omitempty"`
	WorstInstance string  `json:"worst_instance"` // as flags of check and run
}

func (a *app) costs(ctx context.Context, names []string, f *costsFlags) error {
	sizes, err := parseSizes(f.sizes)
	switch {
	case err != nil:
		return err
	case f.csv && a.json:
		return errors.New("choose --csv or --json, not both")
	case f.plot != "" && !strings.HasSuffix(strings.ToLower(f.plot), ".svg"):
		return fmt.Errorf("--plot writes SVG, so its file must end in .svg, not %q", f.plot)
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
	var results []costsJSON
	for _, c := range checkers {
		costs, report, err := c.Costs(ctx, sizes, f.adjust)
		if f.clearProgress(a); err != nil {
			return err
		}
		result := costsJSON{Protocol: c.Claim().Name, Verdict: report.Verdict, Costs: []costJSON{}, Limit: report.Limit}
		if costs == nil && report.Verdict == checker.Passed {
			return fmt.Errorf("%s admits no network of the sizes %s that has at most %d links: it assumes %s",
				result.Protocol, f.sizes, generators.MaxLinks, c.Claim().Restrictions)
		}
		for _, cost := range costs {
			result.Costs = append(result.Costs, describeCost(cost))
		}
		if result.found = counterexamples.Shrink(ctx, c, report); result.found != nil {
			result.Counterexample = describeCounterexample(result.found, a.save(result.found, f.traceFile(c.Claim())))
		}
		results = append(results, result)
		a.conclude(report.Verdict)
	}
	if err := a.printCosts(results, f); err != nil || f.plot == "" {
		return err
	}
	return plotCosts(results, f.plot)
}

func describeCost(c checker.Cost) costJSON {
	row := costJSON{N: c.N, Best: c.Messages.Min, Worst: describeRange(c.Messages).Max, Exact: c.Exact, BoundIs: c.Bound.Is, WorstInstance: instanceFlags(c.Dearest)}
	if row.Mean, _ = c.Mean.Float64(); c.MeanExact {
		row.MeanExact = c.Mean.RatString()
	}
	if c.Bound.Is != "" {
		row.Bound = &c.Bound.Value
	}
	return row
}

// instanceFlags names an instance, with its ids replaced by their ranks.
func instanceFlags(in *model.Instance) string {
	join := func(numbers []int, separator string) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", separator)
	}
	text := "--graph " + generators.Format(in.Network)
	if in.IDs != nil {
		ranks, sorted := slices.Clone(in.IDs), slices.Sorted(slices.Values(in.IDs))
		for x, id := range ranks {
			rank, _ := slices.BinarySearch(sorted, id)
			ranks[x] = rank + 1
		}
		text += " --ids " + join(ranks, ",")
	}
	if len(in.Initiators) < in.Nodes() {
		text += " --initiators " + join(in.Initiators, ",")
	}
	if in.Inputs != nil {
		inputs := make([]string, len(in.Inputs))
		for x, input := range in.Inputs {
			inputs[x] = join(input, ":")
		}
		text += " --inputs=" + strings.Join(inputs, ",")
	}
	return text
}

func optional(number *int, otherwise string) string {
	if number == nil {
		return otherwise
	}
	return strconv.Itoa(*number)
}

func (a *app) printCosts(results []costsJSON, f *costsFlags) error {
	switch {
	case a.json:
		return a.printJSON(results)
	case f.csv:
		return a.printCostsCSV(results)
	}
	for i, r := range results {
		a.printf("%s%s: messages\n", strings.Repeat("\n", min(i, 1)), r.Protocol)
		rows, bounds := []string{"  N\tBEST\tMEAN\tWORST\tBOUND\tWORST ON"}, []string(nil)
		for _, c := range r.Costs {
			best, mean, worst, on := strconv.Itoa(c.Best), decimal(c.Mean), optional(c.Worst, "no limit"), c.WorstInstance
			if !c.Exact {
				best, worst = "≤ "+best, "≥ "+worst
			}
			if c.MeanExact == "" {
				mean = "≈ " + mean
			}
			if len(on) > 70 {
				on = on[:66] + " ..."
			}
			if c.BoundIs != "" && !slices.Contains(bounds, c.BoundIs) {
				bounds = append(bounds, c.BoundIs)
			}
			rows = append(rows, strings.Join([]string{"  " + strconv.Itoa(c.N), best, mean, worst, optional(c.Bound, "none"), on}, "\t"))
		}
		if err := a.table(rows); err != nil {
			return err
		}
		if bounds != nil {
			a.printf("  The bound is %s.\n", strings.Join(bounds, ", or "))
		}
		if slices.ContainsFunc(r.Costs, func(c costJSON) bool { return !c.Exact || c.MeanExact == "" }) {
			a.printf("  ≥ marks a lower estimate, ≤ an upper one, and ≈ the mean of a sample.\n")
		}
		a.tellEnd(r.Protocol, r.Verdict, r.Limit)
		a.tell(r.found, r.Counterexample)
	}
	return nil
}

func (a *app) tellEnd(name string, verdict checker.Verdict, limit string) {
	if verdict != checker.Passed {
		a.printf("\n%s\n", strings.TrimSuffix(fmt.Sprintf("%s: %s: %s", name, verdict, limit), ": "))
	}
}

// printCostsCSV has no column for a formula, which a spreadsheet would run.
func (a *app) printCostsCSV(results []costsJSON) error {
	records := [][]string{{"protocol", "n", "best", "mean", "worst", "bound", "exact", "mean_exact", "worst_instance"}}
	for _, r := range results {
		if r.Verdict != checker.Passed {
			a.warn("%s is %s, so its sizes are incomplete: run without --csv to see why", r.Protocol, r.Verdict)
		}
		for _, c := range r.Costs {
			records = append(records, []string{cell(r.Protocol), strconv.Itoa(c.N), strconv.Itoa(c.Best), strconv.FormatFloat(c.Mean, 'f', -1, 64),
				optional(c.Worst, ""), optional(c.Bound, ""), strconv.FormatBool(c.Exact), strconv.FormatBool(c.MeanExact != ""),
				strings.ReplaceAll(c.WorstInstance, "--", "")})
		}
	}
	return csv.NewWriter(a.stdout).WriteAll(records)
}

// cell keeps a spreadsheet from taking text for a formula.
func cell(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}
