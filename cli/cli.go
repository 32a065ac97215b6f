// Package cli is the everyway command as a library, so that a course can add
// claims of its own:
//
//	func main() { cli.Main(append(protocols.All(), myClaim)...) }
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/properties"
)

// The exit statuses.
const (
	exitOK = iota
	exitViolated
	exitUsage
	exitInconclusive
)

// Main runs the command on the process's arguments, and exits. The first
// interrupt ends a search with a report, and the second ends the process.
func Main(claims ...properties.Claim) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400) // the searches watch memory themselves
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(Run(ctx, os.Args[1:], os.Stdout, os.Stderr, claims...))
}

// Run runs the command and returns its exit status: 0 proved or passed,
// 1 violated, 2 bad usage or input, 3 inconclusive.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, claims ...properties.Claim) int {
	a := &app{claims: claims, stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:   "everyway",
		Short: "Verify message-passing protocols over every order of delivery",
		Long: "Everyway verifies message-passing protocols over every order of delivery.\n\n" +
			"Exit status: 0 proved or passed, 1 violated, 2 bad usage or input, 3 inconclusive.",
		SilenceErrors: true, SilenceUsage: true,
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print JSON")
	root.AddCommand(a.listCommand(), a.showCommand(), a.checkCommand(), a.runCommand(), a.costsCommand(), a.replayCommand())
	root.SetArgs(append([]string{}, args...))
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := errors.Join(root.ExecuteContext(ctx), a.broken); err != nil {
		a.warn("%s", strings.Join(strings.Fields(err.Error()), " "))
		return exitUsage
	}
	return a.status
}

type app struct {
	claims         []properties.Claim
	stdout, stderr io.Writer
	json           bool
	status         int
	broken         error // from writing the results
}

func (a *app) printf(format string, args ...any) {
	if _, err := fmt.Fprintf(a.stdout, format, args...); err != nil {
		a.broken = err
	}
}

func (a *app) warn(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stderr, "everyway: "+format+"\n", args...) // there is nowhere left to report to
}

func (a *app) printJSON(v any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

// conclude sets the exit status. Of several verdicts, a violation counts most.
func (a *app) conclude(verdict checker.Verdict) {
	switch {
	case verdict == checker.Violated:
		a.status = exitViolated
	case verdict == checker.Inconclusive && a.status == exitOK:
		a.status = exitInconclusive
	}
}

// find looks up a protocol or a variant, and suggests one for a wrong name.
func (a *app) find(name string) (properties.Claim, error) {
	if claim, ok := properties.Find(a.claims, name); ok {
		return claim, nil
	}
	base, _, isVariant := strings.Cut(name, "/")
	if claim, ok := properties.Find(a.claims, base); ok && isVariant {
		return claim, fmt.Errorf("there is no variant %q: %s has %s", name, base, orNone(variantNames(claim)))
	}
	names := &cobra.Command{SuggestionsMinimumDistance: 2}
	for _, claim := range a.claims {
		names.AddCommand(&cobra.Command{Use: claim.Name, Run: func(*cobra.Command, []string) {}})
	}
	if near := names.SuggestionsFor(base); base != "" && len(near) > 0 {
		return properties.Claim{}, fmt.Errorf("there is no protocol %q: did you mean %s?", name, near[0])
	}
	return properties.Claim{}, fmt.Errorf("there is no protocol %q: everyway list shows them all", name)
}

func variantNames(claim properties.Claim) []string {
	names := []string{}
	for _, v := range claim.Variants {
		names = append(names, v.Name)
	}
	return names
}

func orNone(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}

// takes accepts between least and most arguments, and otherwise shows the usage.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("got %d arguments: the usage is everyway %s", len(args), cmd.Use)
		}
		return nil
	}
}
