package checker

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/everyway-go/everyway/properties"
)

// An Engine is a way to search.
type Engine string

// The engines.
const (
	// Auto samples first, and then lets the exhaustive engines take turns.
	Auto Engine = "auto"
	// Sample runs single executions under several schedulers. It never proves.
	Sample Engine = "sample"
	// Explicit visits configurations one by one, skipping interleavings that
	// cannot matter unless Options.NoReduce is set.
	Explicit Engine = "explicit"
	// Symbolic holds all reachable configurations in a decision diagram. It hands
	// over to Explicit what it cannot decide: cycles and global invariants.
	Symbolic Engine = "symbolic"
)

// Options tune a check. The zero value is the default.
type Options struct {
	Engine   Engine
	NoReduce bool
	// Workers is how many instances a sweep checks at once. Zero is one per core.
	// It never changes the report.
	Workers int
	Seed    uint64
	// MaxN, unless zero, makes a sweep prove every instance of up to MaxN nodes
	// and go no further. With the Sample engine it is the largest size sampled.
	MaxN int
	// Memory is the size in bytes that the process may grow to before a search
	// ends as inconclusive. Zero is half of what the machine or container has.
	Memory uint64
	// HandlerTimeout is how long one action may run. Zero is 3 seconds.
	HandlerTimeout time.Duration
	// Witnesses makes Verify give a cheapest and a dearest execution.
	Witnesses bool
	// Progress, if not nil, is called a few times a second during a long check,
	// from another goroutine.
	Progress func(Progress)
}

// Progress says how far a check has come.
type Progress struct {
	Stage     string
	Instances int
	Work      int64 // roughly, the number of table look-ups
}

// A Checker checks one claim. Several goroutines may use it at once.
type Checker struct {
	claim   properties.Claim
	options Options
	plan
}

// New compiles a claim. The error says what is wrong with it or the options.
func New(claim properties.Claim, options Options) (*Checker, error) {
	options.Engine = cmp.Or(options.Engine, Auto)
	options.Workers = min(cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), 1024)
	options.HandlerTimeout = cmp.Or(options.HandlerTimeout, 3*time.Second)
	switch {
	case !slices.Contains([]Engine{Auto, Sample, Explicit, Symbolic}, options.Engine):
		return nil, fmt.Errorf("there is no engine %q: choose auto, sample, explicit or symbolic", options.Engine)
	case options.Workers < 0:
		return nil, fmt.Errorf("the number of workers cannot be %d", options.Workers)
	case options.MaxN < 0 || options.MaxN == 1:
		return nil, fmt.Errorf("the largest size cannot be %d: a network has at least 2 nodes", options.MaxN)
	}
	claim.Name = cmp.Or(claim.Name, "protocol")
	c := &Checker{claim: claim, options: options}
	err := claim.Validate()
	if err == nil {
		c.plan, err = compile(claim)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", claim.Name, err)
	}
	return c, nil
}

// Claim is the claim that c checks.
func (c *Checker) Claim() properties.Claim { return c.claim }

// Variables lists those that the claim's bounds name, in order of name.
func (c *Checker) Variables() []properties.Variable {
	return slices.SortedFunc(maps.Values(c.variables), func(a, b properties.Variable) int { return cmp.Compare(a.Name, b.Name) })
}
