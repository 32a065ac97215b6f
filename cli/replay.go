package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/counterexamples/view"
)

type replayJSON struct {
	Protocol       string              `json:"protocol"`
	Verdict        checker.Verdict     `json:"verdict"`
	Counterexample *counterexampleJSON `json:"counterexample,omitempty"`
}

// views are the forms that replay can write, each to the file that its flag names.
var views = []struct {
	flag, usage string
	write       func(io.Writer, *counterexamples.Counterexample) error
}{
	{"html", "write a page that steps through the execution to `FILE`", view.HTML},
	{"svg", "write a picture of the execution to `FILE`", view.SVG},
	{"shiviz", "write a log for ShiViz to `FILE`", view.ShiViz},
}

func (a *app) replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "replay FILE", Short: "Run a saved counterexample again, step by step", Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			saved, err := counterexamples.Load(args[0])
			if err != nil {
				return err
			}
			claim, err := a.find(saved.Protocol)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			x, found, err := saved.Replay(cmd.Context(), claim, checker.Options{})
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if err := writeViews(cmd, args[0], cmp.Or(found, &counterexamples.Counterexample{Claim: claim, Execution: x})); err != nil {
				return err
			}
			result := replayJSON{Protocol: claim.Name, Verdict: checker.Passed}
			if found != nil {
				result.Verdict, result.Counterexample = checker.Violated, describeCounterexample(found, args[0])
			}
			switch a.conclude(result.Verdict); {
			case a.json:
				return a.printJSON(result)
			case found != nil:
				a.printf("%s: %s\n%s", claim.Name, result.Verdict, found.FullStory())
			default:
				a.printf("%s: %s\n%s\n%s\nThese steps violate nothing.\n", claim.Name, result.Verdict,
					counterexamples.Setting(x.Instance), counterexamples.Steps(x, 0))
			}
			return nil
		},
	}
	for _, v := range views {
		cmd.Flags().String(v.flag, "", v.usage)
	}
	return cmd
}

// writeViews writes the views that the flags ask for. It never replaces the
// trace, and leaves a file alone if its view is refused.
func writeViews(cmd *cobra.Command, trace string, c *counterexamples.Counterexample) error {
	for _, v := range views {
		flag := cmd.Flags().Lookup(v.flag)
		path := flag.Value.String()
		switch {
		case !flag.Changed:
			continue
		case path == "":
			return fmt.Errorf("--%s is empty: give it the name of a file", v.flag)
		case sameFile(path, trace):
			return fmt.Errorf("--%s would replace the trace %s: give it another name", v.flag, trace)
		}
		var contents bytes.Buffer
		err := v.write(&contents, c)
		if err == nil {
			err = os.WriteFile(path, contents.Bytes(), 0o644)
		}
		if err != nil {
			return fmt.Errorf("--%s: %w", v.flag, err)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
