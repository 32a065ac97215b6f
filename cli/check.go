package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/model"
)

func (a *app) checkCommand() *cobra.Command {
	var f flags
	cmd := &cobra.Command{
		Use: "check NAME", Short: "Verify a protocol, on generated instances or on the one that --graph names", Args: takes(1, 1),
		Example: "  everyway check flooding\n  everyway check shout/as-printed\n  everyway check alternate --graph ring:89 --ids worst",
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.Graph == "" && cmd.Flags().Changed("graph") {
				return errors.New("--graph is empty")
			}
			return a.check(cmd.Context(), args[0], &f)
		},
	}
	f.register(cmd)
	set := cmd.Flags()
	set.StringVar((*string)(&f.options.Engine), "engine", string(checker.Auto), "auto, sample, explicit or symbolic")
	set.BoolVar(&f.options.NoReduce, "no-reduce", false, "make explicit search visit every configuration")
	set.IntVar(&f.options.MaxN, "max-n", 0, "prove every instance of up to `N` nodes, and sample nothing larger")
	set.IntVar(&f.options.Workers, "workers", 0, "check `N` instances at once (default: one for each core)")
	set.BoolVar(&f.options.Witnesses, "witness", false, "with --graph, show a cheapest and a dearest execution")
	return cmd
}

func (a *app) check(ctx context.Context, name string, f *flags) error {
	claim, err := a.find(name)
	if err != nil {
		return err
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return fmt.Errorf("%q is both a protocol and a folder here: run the command from another folder", name)
	}
	switch {
	case f.Graph == "" && (f.IDs != "" || f.Inputs != "" || f.options.Witnesses):
		return errors.New("--ids, --inputs and --witness speak of one network, so they need --graph")
	case f.Graph == "" && f.Initiators != "" && f.Initiators != "all" && f.Initiators != "any":
		return errors.New("without --graph, --initiators is all or any")
	case f.Graph != "" && f.options.MaxN != 0:
		return errors.New("--max-n limits generated instances, so it cannot go with --graph")
	}
	searching, cancel, err := f.prepare(ctx, a)
	if err != nil {
		return err
	}
	defer cancel()
	c, err := f.checker(claim)
	if err != nil {
		return err
	}
	var in *model.Instance
	var report *checker.Report
	if f.Graph == "" {
		report, err = c.Sweep(searching, func(in *model.Instance) {
			if f.adjust(in); f.Initiators != "" {
				in.Initiators, in.Optional = nil, f.Initiators == "any"
				for x := range in.Nodes() {
					in.Initiators = append(in.Initiators, x)
				}
			}
		})
	} else if in, err = f.instance(c.Claim(), 0); err == nil {
		report, err = c.Verify(searching, in)
	}
	if f.clearProgress(a); err != nil {
		return err
	}
	return a.report(searching, c, in, report, f)
}

// report prints the result of a check, of one instance unless in is nil.
func (a *app) report(ctx context.Context, c *checker.Checker, in *model.Instance, r *checker.Report, f *flags) error {
	a.conclude(r.Verdict)
	claim := c.Claim()
	result := describeReport(claim.Name, r)
	result.Weakened = f.weakened(claim)
	found := counterexamples.Shrink(ctx, c, r)
	if found != nil {
		result.Counterexample = describeCounterexample(found, a.save(found, f.trace))
	}
	for _, witness := range []struct {
		trace model.Trace
		told  *[]string
	}{{r.Cheapest, &result.Cheapest}, {r.Dearest, &result.Dearest}} {
		if witness.trace.Events != nil {
			x, err := c.Replay(context.WithoutCancel(ctx), in, witness.trace)
			if err != nil {
				return err
			}
			*witness.told = lines(counterexamples.Steps(x, 0))
		}
	}
	if a.json {
		return a.printJSON(result)
	}
	a.printf("%s: %s\n", claim.Name, r.Verdict)
	if in != nil {
		a.printf("%s", counterexamples.Setting(in))
	} else if f.links != "" || f.Initiators != "" || f.simultaneous {
		a.printf("  %-11s %s\n", "only with", f.narrowed())
	}
	if result.Weakened != nil {
		a.printf("  %-11s the claim assumes %s\n", "weakened", orNone(result.Weakened))
	}
	a.printf("%s", counterexamples.Summary(claim, r))
	if result.Cheapest != nil {
		a.printf("\nA cheapest execution:\n  %s\n", strings.Join(result.Cheapest, "\n  "))
	}
	if result.Dearest != nil {
		a.printf("\nA dearest execution:\n  %s\n", strings.Join(result.Dearest, "\n  "))
	}
	a.tell(found, result.Counterexample)
	return nil
}

// narrowed says how the flags change the generated instances.
func (f *flags) narrowed() string {
	var parts []string
	if f.links != "" {
		parts = append(parts, f.links+" links")
	}
	if f.Initiators != "" {
		parts = append(parts, f.Initiators+" initiators")
	}
	if f.simultaneous {
		parts = append(parts, "simultaneous start")
	}
	return strings.Join(parts, ", ")
}

func (a *app) tell(found *counterexamples.Counterexample, described *counterexampleJSON) {
	if found == nil {
		return
	}
	a.printf("\nCounterexample:\n%s", found.Story())
	if described.Replay != "" {
		a.printf("\nReplay it with:\n  %s\n", described.Replay)
	}
}

// save returns the file that it wrote. If it cannot write one, the story is
// still printed, so nothing is lost.
func (a *app) save(found *counterexamples.Counterexample, path string) string {
	if path == "" {
		path = found.FileName()
	}
	if err := found.Save(path); err != nil {
		a.warn("the counterexample was not saved: %v", err)
		return ""
	}
	return path
}
