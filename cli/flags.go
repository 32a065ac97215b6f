package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// flags are those that check, run and costs share.
type flags struct {
	properties.Example
	simultaneous bool
	links        string
	settings     []string
	bounds       []string
	memory       string
	timeout      time.Duration
	trace        string
	options      checker.Options
	several      bool // protocols were named
}

func (f *flags) register(cmd *cobra.Command) {
	set := cmd.Flags()
	set.StringVar(&f.Graph, "graph", "", "the network: ring:N, path:N, star:N, tree:N, complete:N, hypercube:D, mesh:RxC, torus:RxC, chordal:N,D1,D2, random:N,M or edges:0-1,1-2")
	set.StringVar(&f.IDs, "ids", "", "a list in node order, ascending (the default), descending, random or worst")
	set.StringVar(&f.Initiators, "initiators", "", "a list of nodes, all or any")
	set.StringVar(&f.Inputs, "inputs", "", "a list in node order, for problems that have inputs")
	f.registerSearch(cmd)
}

// registerSearch registers the flags that do not speak of one network.
func (f *flags) registerSearch(cmd *cobra.Command) {
	set := cmd.Flags()
	set.SortFlags = false
	set.BoolVar(&f.simultaneous, "simultaneous", false, "no message reaches an initiator before its impulse")
	set.StringVar(&f.links, "links", "", "fifo or unordered (default: the weakest that the claim allows)")
	set.StringArrayVar(&f.settings, "set", nil, "a parameter, as `KEY=VALUE`")
	set.StringArrayVar(&f.bounds, "bound", nil, "a further bound on messages, such as \"<= 2*n\"")
	set.Uint64Var(&f.options.Seed, "seed", 0, "the seed of all random choices")
	set.StringVar(&f.memory, "memory", "", "stop as inconclusive at this `SIZE`, such as 2GB (default: half of what is there)")
	set.DurationVar(&f.timeout, "timeout", 0, "stop as inconclusive after this long, such as 30s")
	set.StringVar(&f.trace, "trace", "", "the `FILE` to save a counterexample in (default: a new one in the current folder)")
}

// minMemory is the least memory in which the program can work.
const minMemory = 16_000_000

// prepare checks the flags, and starts the clock and the progress line.
func (f *flags) prepare(ctx context.Context, a *app) (_ context.Context, cancel func(), err error) {
	switch f.links = strings.ToLower(f.links); {
	case f.links != "" && f.links != "fifo" && f.links != "unordered":
		return nil, nil, fmt.Errorf("--links is fifo or unordered, not %q", f.links)
	case f.timeout < 0:
		return nil, nil, errors.New("--timeout cannot be negative")
	case f.memory != "":
		if f.options.Memory, err = humanize.ParseBytes(f.memory); err != nil || f.options.Memory < minMemory {
			return nil, nil, fmt.Errorf("--memory is a size of at least 16MB, such as 2GB, not %q", f.memory)
		}
	}
	if terminal, ok := a.stderr.(*os.File); ok && term.IsTerminal(int(terminal.Fd())) {
		start := time.Now()
		f.options.Progress = func(p checker.Progress) {
			_, _ = fmt.Fprintf(terminal, "\r\x1b[K%s: %s instances done, %s steps, %v", p.Stage, humanize.Comma(int64(p.Instances)),
				strings.TrimSpace(humanize.SIWithDigits(float64(p.Work), 1, "")), time.Since(start).Round(time.Second))
		}
	}
	if f.timeout == 0 {
		return ctx, func() {}, nil
	}
	ctx, cancel = context.WithTimeout(ctx, f.timeout)
	return ctx, cancel, nil
}

// clearProgress wipes the progress line, before results are printed.
func (f *flags) clearProgress(a *app) {
	if f.options.Progress != nil {
		_, _ = fmt.Fprint(a.stderr, "\r\x1b[K")
	}
}

// checker compiles the claim with the parameters and bounds of the flags.
func (f *flags) checker(claim properties.Claim) (*checker.Checker, error) {
	claim.Params, claim.Bounds = maps.Clone(claim.Params), slices.Clone(claim.Bounds)
	for _, setting := range f.settings {
		name, text, _ := strings.Cut(setting, "=")
		name = strings.TrimSpace(name)
		param, declared := claim.Params[name]
		if !declared {
			return nil, fmt.Errorf("%s has no parameter %q: it has %s", claim.Name, name, orNone(slices.Sorted(maps.Keys(claim.Params))))
		}
		value, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("--set %s needs a whole number, as in %[1]s=%d", name, param.Value)
		}
		param.Value = value
		claim.Params[name] = param
	}
	for _, bound := range f.bounds {
		claim.Bounds = append(claim.Bounds, properties.Bound{Of: properties.Messages, Is: bound})
	}
	return checker.New(claim, f.options)
}

// checkers compiles all the named claims, so that a wrong name is refused at once.
func (f *flags) checkers(a *app, names []string) (checkers []*checker.Checker, err error) {
	f.several = len(names) > 1
	for _, name := range names {
		claim, err := a.find(name)
		if err != nil {
			return nil, err
		}
		c, err := f.checker(claim)
		if err != nil {
			return nil, err
		}
		checkers = append(checkers, c)
	}
	return checkers, nil
}

func (f *flags) adjust(in *model.Instance) {
	if in.Simultaneous = in.Simultaneous || f.simultaneous; f.links != "" {
		in.FIFO = f.links == "fifo"
	}
}

// instance builds the instance that the flags name. Each number draws another.
func (f *flags) instance(claim properties.Claim, number uint64) (*model.Instance, error) {
	in, err := generators.Named(generators.Seeded(f.options.Seed, number), claim, f.Example)
	if err == nil {
		f.adjust(in)
	}
	return in, err
}

// weakened lists the restrictions that the flags drop.
func (f *flags) weakened(claim properties.Claim) []string {
	if claim.FIFO && f.links == "unordered" {
		return []string{"FIFO links"}
	}
	return nil
}

// traceFile gives each of several protocols a file of its own.
func (f *flags) traceFile(claim properties.Claim) string {
	if !f.several || f.trace == "" {
		return f.trace
	}
	folder, name := filepath.Split(f.trace)
	return folder + strings.ReplaceAll(claim.Name, "/", "-") + "." + name
}
