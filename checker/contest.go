package checker

import (
	"iter"
	"maps"
	"slices"
)

// afterViolation is how much more work a search gets, once a property has
// failed, to settle the others.
const afterViolation = 1 << 20

// The names of the searches, as reports give them.
const (
	plainName    = "explicit"
	reducedName  = "explicit, reduced"
	symbolicName = "symbolic"
)

// A runner is an engine as a coroutine, so that it can take turns with others
// and lose no work in between.
type runner struct {
	*search
	share   int64
	spent   int64
	resume  func() (struct{}, bool)
	stop    func()
	stopped *halt
}

// A contest lets engines take turns on a site until one has covered it.
type contest struct {
	*site
	runners []*runner
	found   map[int]finding
	limit   string
	narrow  bool
	last    *search // the last one that ran
}

func (c *contest) enter(name string, share int64, run func(*search)) {
	r := &runner{search: c.search(name), share: share}
	r.resume, r.stop = iter.Pull(func(yield func(struct{}) bool) {
		var pause func()
		pause = func() {
			if !yield(struct{}{}) {
				panic(halt{})
			}
			c.pause = pause
		}
		c.pause = pause
		r.stopped = attempt(func() { run(r.search) })
	})
	c.runners = append(c.runners, r)
}

// lineUp enters the engines that the options allow. Symbolic search does best
// where few links cross any cut, and reduced search elsewhere.
func (c *contest) lineUp() {
	if c.options.Engine != Explicit {
		order, width := narrowOrder(c.in)
		c.narrow = width <= 5
		c.enter(symbolicName, 1+63*int64(bit(c.narrow)), func(s *search) { runSymbolic(s, order) })
	}
	switch {
	case c.options.Engine == Symbolic:
	case !c.options.NoReduce && c.hung == nil: // the walk could meet further hangs on inputs that cannot occur
		c.enter(reducedName, 16, runReduced)
	default:
		c.enter(plainName, 16, runExplicit)
	}
	slices.Reverse(c.runners)
}

// run returns the search that covered the site, or nil. It spends at most about
// budget, unless that is 0.
func (c *contest) run(budget int64) (winner *search) {
	defer func() {
		for _, r := range c.runners {
			r.stop()
		}
		c.pause = nil
	}()
	ends, plainEntered := c.work+budget, slices.ContainsFunc(c.runners, func(r *runner) bool { return r.name == plainName })
	for len(c.runners) > 0 {
		r := slices.MinFunc(c.runners, func(a, b *runner) int { return int(c.priority(a) - c.priority(b)) })
		before := c.work
		c.turnEnds, c.last = before+4*checkpointEvery+r.spent/32, r.search
		_, paused := r.resume()
		r.spent += c.work - before
		if len(r.found) > 0 && len(c.found) == 0 && (budget == 0 || ends > c.work+afterViolation) {
			budget, ends = afterViolation, c.work+afterViolation
		}
		maps.Copy(c.found, r.found)
		switch {
		case paused && budget > 0 && c.work > ends:
			c.limit = budgetLimit
			return nil
		case paused:
		case r.stopped == nil:
			c.champion, c.championWork, c.limit = r.name, r.spent, ""
			return r.search
		case r.stopped.fatal:
			c.limit = r.stopped.limit
			return nil
		default:
			c.runners = slices.DeleteFunc(c.runners, func(other *runner) bool {
				out := other == r || r.cyclic && other.name == symbolicName
				if out {
					other.stop()
				}
				return out
			})
			if r.stopped.limit != "" {
				c.limit = r.stopped.limit
			} else if !plainEntered && !slices.ContainsFunc(c.runners, func(r *runner) bool { return r.name == reducedName }) && c.timed == 0 {
				c.enter(plainName, 16, runExplicit)
				plainEntered = true
			}
		}
	}
	return nil
}

const budgetLimit = "the work budget was used up"

// priority is lowest for the runner whose turn it is. The engine that won the
// last instance of a sweep gets a head start.
func (c *contest) priority(r *runner) int64 {
	if r.settled {
		return -1 << 60
	}
	spent := r.spent
	if r.name == c.champion {
		spent -= 4*c.championWork + 1
	}
	if (r.name == reducedName) == c.narrow { // where the outsider wins, it mostly wins early
		spent += 2 * max(spent-50_000, 0)
	}
	return spent * 64 / r.share
}
