package checker

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// A breach is a property that does not hold, and why.
type breach struct {
	property int
	text     string
}

// A judge applies a claim to one instance. Every engine, and replay, asks it.
type judge struct {
	*Checker
	ctx    context.Context
	in     *model.Instance
	values map[string]int // of instance variables
	limits map[limitsKey]limits
	err    error // a bound or a variable that could not be evaluated
}

type limitsKey struct {
	bound   *bound
	varying string
}

// limits are the values that a bound allows.
type limits struct{ least, greatest int }

func (c *Checker) judge(ctx context.Context, in *model.Instance) *judge {
	return &judge{Checker: c, ctx: ctx, in: in, values: map[string]int{}, limits: map[limitsKey]limits{}}
}

// system is the protocol on the instance, with the marks that the layout needs.
func (j *judge) system(l *layout) *model.System {
	sys := j.claim.System(j.in)
	sys.MarkInitiators = sys.MarkInitiators || l.marks
	return sys
}

// ask runs code of the problem's. Outputs that make it panic are wrong.
func ask(check func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
		}
	}()
	return check()
}

// shown hides a mark that only a variable has asked for, so that the problem
// sees the same in every search.
func (j *judge) shown(o model.Observation) model.Observation {
	o.Initiated = o.Initiated && j.claim.Problem.NeedsInitiators
	return o
}

func (j *judge) allShown(seen []model.Observation) []model.Observation {
	if !j.full.marks || j.claim.Problem.NeedsInitiators {
		return seen
	}
	shown := make([]model.Observation, len(seen))
	for x, o := range seen {
		shown[x] = j.shown(o)
	}
	return shown
}

// local judges one entity's step.
func (j *judge) local(node int, before, after model.Observation) (breaches []breach) {
	for i := range j.invariants {
		if check := j.invariants[i].Local; check != nil {
			if err := ask(func() error { return check(j.in, node, j.shown(before), j.shown(after)) }); err != nil {
				breaches = append(breaches, breach{firstInvariant + i, err.Error()})
			}
		}
	}
	return breaches
}

// counted has a bit for each counting invariant that accepts the entity.
func (j *judge) counted(o model.Observation) (mask uint32) {
	for i := range j.invariants {
		if counts := j.invariants[i].Counts; counts != nil {
			if err := ask(func() error {
				if counts(j.shown(o)) {
					mask |= 1 << i
				}
				return nil
			}); err != nil {
				j.err = fmt.Errorf("the invariant %q: %w", j.invariants[i].Name, err)
			}
		}
	}
	return mask
}

// together judges all entities at once, by the counting and global invariants.
func (j *judge) together(seen []model.Observation) (breaches []breach) {
	for i, invariant := range j.invariants {
		var nodes []string
		if invariant.Counts != nil {
			for x, o := range seen {
				if j.counted(o)>>i&1 != 0 {
					nodes = append(nodes, strconv.Itoa(x))
				}
			}
		}
		if count := len(nodes); invariant.Counts != nil && count > invariant.Limit {
			text := fmt.Sprintf("it counts %d entities, and allows %d: nodes %s", count, invariant.Limit, strings.Join(nodes[:min(count, 10)], ", "))
			breaches = append(breaches, breach{firstInvariant + i, text})
		}
		if invariant.Global != nil {
			if err := ask(func() error { return invariant.Global(j.in, j.allShown(seen)) }); err != nil {
				breaches = append(breaches, breach{firstInvariant + i, err.Error()})
			}
		}
	}
	return breaches
}

// final judges the end of an execution, and fills in the slots that depend on
// it. stranded, unless empty, says what message is left over.
func (j *judge) final(seen []model.Observation, stranded string, l *layout, tally []int) (breaches []breach) {
	switch {
	case !j.claim.Problem.PlugIn && slices.ContainsFunc(seen, func(o model.Observation) bool { return !o.Terminal }):
		text := "deadlock: nothing more can happen, but " + waiting(seen)
		if stranded != "" {
			text += ", and " + stranded
		}
		breaches = append(breaches, breach{termination, text})
	case stranded != "":
		breaches = append(breaches, breach{termination, "a message is stranded: " + stranded})
	}
	if err := ask(func() error { return j.claim.Problem.Final(j.in, j.allShown(seen)) }); err != nil {
		breaches = append(breaches, breach{correctness, err.Error()})
	}
	if breaches != nil {
		tally[0] = 1
		return breaches
	}
	for i, s := range l.slots {
		if s.kind == runSlot {
			tally[i] = j.compute(s.names[0], seen)
			if tally[i] >= unbounded || tally[i] <= -unbounded {
				j.err = fmt.Errorf("the variable %s is %d, which does not fit in 32 bits", s.names[0], tally[i])
			}
		}
	}
	return nil
}

// waiting names the first few entities that are not terminal.
func waiting(seen []model.Observation) string {
	var names []string
	count := 0
	for x, o := range seen {
		if count += int(bit(!o.Terminal)); !o.Terminal && count <= 6 {
			names = append(names, fmt.Sprintf("node %d is still %s", x, o.Status))
		}
	}
	if count > len(names) {
		names = append(names, fmt.Sprintf("%d more wait", count-len(names)))
	}
	return strings.Join(names, ", ")
}

// compute evaluates a variable. On a large network that can take long, as the
// diameter does, so there an interrupt does not wait for it.
func (j *judge) compute(name string, seen []model.Observation) int {
	var value int
	done := make(chan error, 1)
	evaluate := func() {
		done <- ask(func() error {
			value = j.variables[name].Of(properties.Run{Instance: j.in, Entities: seen})
			return nil
		})
	}
	var interrupted <-chan struct{}
	if j.in.Nodes() < 1000 {
		evaluate()
	} else {
		seen, interrupted = slices.Clone(seen), j.ctx.Done()
		go evaluate()
	}
	select {
	case <-interrupted:
		panic(halt{interruption(j.ctx), true})
	case err := <-done:
		if err != nil {
			j.err = fmt.Errorf("the variable %s: %w", name, err)
		}
		return value
	}
}

// value is a parameter or a variable, in an execution with these keys.
func (j *judge) value(name string, l *layout, keys []int) int {
	if v, ok := j.in.Params[name]; ok {
		return v
	}
	if j.variables[name].Kind != properties.InstanceVariable {
		return keys[l.index(properties.Value(name))]
	}
	v, ok := j.values[name]
	if !ok {
		v = j.compute(name, nil)
		j.values[name] = v
	}
	return v
}

// allowed evaluates a bound for the executions with these keys.
func (j *judge) allowed(b *bound, l *layout, keys []int) limits {
	key := limitsKey{bound: b}
	for _, name := range b.varying {
		key.varying += strconv.Itoa(j.value(name, l, keys)) + " "
	}
	allowed, ok := j.limits[key]
	if !ok {
		var err error
		if allowed, err = b.evaluate(func(name string) int { return j.value(name, l, keys) }); err != nil {
			j.err = fmt.Errorf("the bound %q on %d nodes: %w", b.String(), j.in.Nodes(), err)
		}
		j.limits[key] = allowed
	}
	return allowed
}

func (b *bound) evaluate(env func(string) int) (limits, error) {
	all := limits{math.MinInt, math.MaxInt}
	if b.when != nil {
		if applies, err := b.when.Holds(env); err != nil || !applies {
			return all, err
		}
	}
	below, above, err := b.limit.Round(env)
	switch {
	case err != nil:
	case b.relation == "=":
		all = limits{above, below}
	case b.relation == "<=":
		all.greatest = below
	case b.relation == "<":
		all.greatest = above - 1
	case b.relation == ">=":
		all.least = above
	default:
		all.least = below + 1
	}
	return all, err
}

// An excess is a broken bound, with the executions that break it.
type excess struct {
	breach
	goal goal
}

// costs judges executions that have the same keys by the bounds. Timed bounds
// are judged only if timed is set.
func (j *judge) costs(l *layout, e extent, timed bool) (excesses []excess) {
	for _, b := range l.bounds {
		if e.least[0] != 0 || b.Timed() && !timed {
			continue
		}
		allowed, want := j.allowed(b, l, e.least), goal{keys: e.least[:l.keys], slot: l.keys, atLeast: true}
		var least, greatest int
		name, ofVariable := b.Of.Variable()
		if ofVariable {
			least = j.value(name, l, e.least)
			greatest = least
		} else {
			want.slot = l.index(b.Of)
			least, greatest = e.least[want.slot], e.greatest[want.slot]
		}
		measured := greatest
		switch {
		case greatest == unbounded && allowed.greatest < math.MaxInt:
			measured = max(allowed.greatest+1, least)
			if measured > 1<<24 {
				j.err = fmt.Errorf("%s has no limit, but an execution that exceeds %d is too long to show", b.Of, allowed.greatest)
				continue
			}
		case greatest > allowed.greatest:
		case least < allowed.least:
			measured, want.atLeast = least, ofVariable
		default:
			continue
		}
		if !ofVariable {
			want.value = measured
		}
		excesses = append(excesses, excess{breach{b.property, j.explain(b, l, e.least, measured, allowed)}, want})
	}
	return excesses
}

func (j *judge) explain(b *bound, l *layout, keys []int, measured int, allowed limits) string {
	var text string
	switch {
	case allowed.least > allowed.greatest:
		text = fmt.Sprintf("asks for a value between %d and %d", allowed.greatest, allowed.least)
	case allowed.least == allowed.greatest:
		text = fmt.Sprintf("asks for exactly %d", allowed.least)
	case measured > allowed.greatest:
		text = fmt.Sprintf("allows at most %d", allowed.greatest)
	default:
		text = fmt.Sprintf("asks for at least %d", allowed.least)
	}
	var values []string
	for _, name := range b.limit.Names {
		values = append(values, fmt.Sprintf("%s = %d", name, j.value(name, l, keys)))
	}
	if values != nil {
		text += " (" + strings.Join(values, ", ") + ")"
	}
	return fmt.Sprintf("%s: %d, but the bound %s", b.Of, measured, text)
}

// tightest is the bound that allows the fewest messages, among those that can
// be judged before an execution ends. It is nil if there is none.
func (j *judge) tightest() (tightest *bound, allows int) {
	allows = math.MaxInt
	for _, b := range j.untimed.bounds {
		if b.Of == properties.Messages && b.varying == nil {
			if greatest := j.allowed(b, j.untimed, nil).greatest; greatest < allows {
				tightest, allows = b, greatest
			}
		}
	}
	return tightest, allows
}

// sendCap is the number of messages and alarms after which a fair execution
// counts as one that never ends.
func (j *judge) sendCap() int {
	if j.claim.MaxSends > 0 {
		return j.claim.MaxSends
	}
	n := j.in.Nodes()
	limit := 10_000 + 16*n*(n+len(j.in.Links()))
	if b, allows := j.tightest(); b != nil {
		limit = max(limit, 4*min(allows, 1<<40))
	}
	return limit
}
