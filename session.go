package everyway

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/generators/rapidgen"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/properties"
)

// A session is one call of Check.
type session struct {
	Options
	t      testing.TB
	claim  properties.Claim
	report *checker.Report
}

// largestDrawn is the size up to which rapid draws instances.
const largestDrawn = 24

func (s *session) run() error {
	s.t.Helper()
	c, err := s.compile()
	if err != nil {
		return err
	}
	ctx, cancel := s.context()
	defer cancel()
	if path := os.Getenv("EVERYWAY_REPLAY"); path != "" {
		saved, err := counterexamples.Load(path)
		if err != nil {
			return err
		}
		if saved.Protocol == s.claim.Name {
			return s.replay(ctx, saved)
		}
	}
	if err := s.replaySaved(ctx); err != nil {
		return err
	}
	if s.report, err = s.search(ctx, c); err != nil {
		return err
	}
	if s.tell(ctx, c, s.report); s.report.Verdict == checker.Passed && s.Instance.Graph == "" {
		s.draw(ctx, c)
	}
	return nil
}

func (s *session) compile() (_ *checker.Checker, err error) {
	if seed := os.Getenv("EVERYWAY_SEED"); seed != "" {
		if s.Search.Seed, err = strconv.ParseUint(strings.TrimSpace(seed), 10, 64); err != nil {
			return nil, fmt.Errorf("EVERYWAY_SEED is %q, not a number", seed)
		}
	}
	if s.Instance.Graph == "" && s.Instance != (properties.Example{}) {
		return nil, fmt.Errorf("the instance %+v needs a Graph", s.Instance)
	}
	if s.Proof {
		s.Search.MaxN = cmp.Or(s.Search.MaxN, checker.ProveUpTo(s.claim))
	} else if depth.Deep() {
		s.claim.ProveUpTo = checker.ProveUpTo(s.claim) + 1
	}
	c, err := checker.New(s.claim, s.Search)
	if err == nil {
		s.claim = c.Claim()
	}
	return c, err
}

// context ends a little before go test would, so that there is a report.
func (s *session) context() (context.Context, context.CancelFunc) {
	if t, ok := s.t.(*testing.T); ok {
		if deadline, ok := t.Deadline(); ok {
			return context.WithTimeout(t.Context(), time.Until(deadline)*9/10)
		}
	}
	return context.WithCancel(s.t.Context())
}

func (s *session) search(ctx context.Context, c *checker.Checker) (*checker.Report, error) {
	if s.Instance.Graph == "" {
		return c.Sweep(ctx, nil)
	}
	in, err := generators.Named(generators.Seeded(s.Search.Seed, 0), s.claim, s.Instance)
	if err != nil {
		return nil, err
	}
	return c.Verify(ctx, in)
}

// draw runs executions that rapid chooses. Rapid's last run is its shrunk case,
// which the shrinker then takes further.
func (s *session) draw(ctx context.Context, c *checker.Checker) {
	s.t.Helper()
	var failed *checker.Report
	defer func() {
		if s.t.Helper(); failed != nil {
			s.tell(ctx, c, failed)
		}
	}()
	instances := rapidgen.Instance(s.claim, cmp.Or(s.Search.MaxN, largestDrawn))
	rapid.Check(s.t, func(t *rapid.T) {
		in, schedule := instances.Draw(t, "instance"), rapid.SampledFrom(checker.Schedules()).Draw(t, "schedule")
		_, report, err := c.Run(ctx, in, schedule, rapid.Uint64().Draw(t, "run"))
		if err != nil {
			t.Fatal(err)
		}
		if report.Verdict != checker.Passed {
			failed = report
			t.Fatal(report.Verdict, report.Violated, report.Limit)
		}
	})
}

// tell logs a report, or fails the test with it.
func (s *session) tell(ctx context.Context, c *checker.Checker, report *checker.Report) {
	s.t.Helper()
	text := fmt.Sprintf("%s: %s\n%s", s.claim.Name, report.Verdict, counterexamples.Summary(s.claim, report))
	switch found := counterexamples.Shrink(ctx, c, report); {
	case found != nil:
		s.t.Fatalf("%s\nCounterexample:\n%s\n%s", text, found.Story(), s.save(found))
	case report.Verdict == checker.Inconclusive:
		s.t.Fatal(text)
	case report.Verdict == checker.Passed && s.Proof:
		s.t.Fatalf("%s\nA proof was asked for, but some of this was only sampled.", text)
	default:
		s.t.Log(text)
	}
}
