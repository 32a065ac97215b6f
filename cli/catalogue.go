package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/properties"
)

type listed struct {
	Name     string   `json:"name"`
	Problem  string   `json:"problem"`
	Source   string   `json:"source"`
	Variants []string `json:"variants"`
}

func listing(c properties.Claim) listed {
	return listed{c.Name, c.Problem.Name, c.Source, variantNames(c)}
}

// table prints rows whose cells are separated by tabs, in aligned columns.
func (a *app) table(rows []string) error {
	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	if _, err := fmt.Fprintln(w, strings.Join(rows, "\n")); err != nil {
		return err
	}
	return w.Flush()
}

func (a *app) listCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the protocols", Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			all, rows := []listed{}, []string{"PROTOCOL\tPROBLEM\tSOURCE\tVARIANTS"}
			for _, c := range a.claims {
				all = append(all, listing(c))
				variants := strings.ReplaceAll(orNone(variantNames(c)), c.Name+"/", "")
				rows = append(rows, strings.Join([]string{c.Name, c.Problem.Name, c.Source, variants}, "\t"))
			}
			if a.json {
				return a.printJSON(all)
			}
			return a.table(rows)
		},
	}
}

type shown struct {
	listed
	Summary      string            `json:"summary"`
	Restrictions string            `json:"restrictions"`
	Invariants   []string          `json:"invariants"`
	Bounds       []string          `json:"bounds"`
	Variables    map[string]string `json:"variables"`
	Parameters   map[string]int    `json:"parameters,omitempty"`
	Repairs      []string          `json:"repairs"`
	Flaw         string            `json:"flaw,omitempty"`
	Fails        string            `json:"fails,omitempty"`
}

func (a *app) showCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show NAME", Short: "Show a protocol's problem, restrictions, bounds, repairs and variants", Args: takes(1, 1),
		Example: "  everyway show alternate\n  everyway show shout/as-printed",
		RunE: func(_ *cobra.Command, args []string) error {
			claim, err := a.find(args[0])
			if err != nil {
				return err
			}
			c, err := checker.New(claim, checker.Options{})
			if err != nil {
				return err
			}
			s := shown{listed: listing(claim), Summary: claim.Problem.Summary, Restrictions: claim.String(),
				Invariants: []string{}, Bounds: []string{}, Variables: map[string]string{}, Parameters: claim.Settings(),
				Repairs: append([]string{}, claim.Repairs...), Flaw: claim.Flaw, Fails: claim.Fails}
			for _, invariant := range claim.Problem.Invariants {
				s.Invariants = append(s.Invariants, invariant.Name)
			}
			for _, b := range claim.Bounds {
				s.Bounds = append(s.Bounds, b.String())
			}
			for _, v := range c.Variables() {
				s.Variables[v.Name] = v.Means
			}
			if a.json {
				return a.printJSON(s)
			}
			a.printf("%s\n", s.Name)
			return a.table(s.rows(claim))
		},
	}
}

func (s *shown) rows(claim properties.Claim) (rows []string) {
	add := func(heading string, lines ...string) {
		for _, line := range lines {
			if line != "" {
				rows, heading = append(rows, "  "+heading+"\t"+line), ""
			}
		}
	}
	var variables, parameters, variants []string
	for _, name := range slices.Sorted(maps.Keys(s.Variables)) {
		variables = append(variables, name+" is "+s.Variables[name])
	}
	for _, name := range slices.Sorted(maps.Keys(s.Parameters)) {
		parameters = append(parameters, fmt.Sprintf("%s=%d", name, s.Parameters[name]))
	}
	for _, v := range claim.Variants {
		variants = append(variants, v.Name+": "+v.Flaw)
	}
	add("flaw", s.Flaw)
	add("fails", s.Fails)
	add("problem", s.Problem+": "+s.Summary)
	add("source", s.Source)
	add("restrictions", s.Restrictions)
	add("parameters", parameters...)
	add("invariants", s.Invariants...)
	add("bounds", s.Bounds...)
	add("where", variables...)
	add("repairs", s.Repairs...)
	add("variants", variants...)
	return rows
}
