package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
)

type replayJSON struct {
	Protocol       string              `json:"protocol"`
	Verdict        checker.Verdict     `json:"verdict"`
	Counterexample *counterexampleJSON `json:"counterexample,omitempty"`
}

func (a *app) replayCommand() *cobra.Command {
	return &cobra.Command{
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
}
