package checker

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/everyway-go/everyway/model"
)

// A referee judges one execution as it unfolds, at constant cost a step.
type referee struct {
	*judge
	seen     []model.Observation
	counts   [maxInvariants]int
	tally    []int // in the full layout
	steps    int
	choices  int
	activity int  // messages and alarms, for the cap
	cap, cut int  // the activity at which the execution is stopped
	loops    bool // some link leads back to its own node
	// Global invariants cost n at each step, so a large sample spaces them out.
	globalEvery, nextGlobal int
	ended                   bool
	breaches                []breach
	at                      []int // the number of steps up to each breach
}

// cutAfter is the least activity at which an execution is stopped only because
// it has broken a bound. Shorter ones go on, since they may also be endless.
const cutAfter = 1 << 20

// referee starts on an execution. state gives each node's initial state.
func (j *judge) referee(state func(node int) *model.State) *referee {
	r := &referee{judge: j, seen: make([]model.Observation, j.in.Nodes()), tally: make([]int, len(j.full.slots)), cap: j.sendCap()}
	_, allows := j.tightest()
	r.cut = min(r.cap, max(cutAfter, allows))
	r.loops = slices.ContainsFunc(j.in.Links(), func(l model.Link) bool { return l.From.Node == l.To.Node })
	for x := range r.seen {
		r.seen[x] = state(x).Observe()
		r.note(j.local(x, r.seen[x], r.seen[x])...)
		r.count(j.counted(r.seen[x]), 1)
	}
	r.note(j.together(r.seen)...)
	return r
}

// note keeps the first breach of each property.
func (r *referee) note(breaches ...breach) {
	for _, b := range breaches {
		if !slices.ContainsFunc(r.breaches, func(old breach) bool { return old.property == b.property }) {
			r.breaches, r.at = append(r.breaches, b), append(r.at, r.steps)
		}
	}
}

func (r *referee) count(mask uint32, change int) (exceeded bool) {
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros32(mask)
		r.counts[i] += change
		exceeded = exceeded || r.counts[i] == r.invariants[i].Limit+1
	}
	return exceeded
}

// step judges an action that left a node in state s, at a logical time.
func (r *referee) step(e *model.Event, initiates bool, effect *model.Effect, s *model.State, time int) {
	sends := effect.Sends
	if r.steps, r.activity = r.steps+1, r.activity+len(sends); r.loops {
		sends = outward(r.in.Network, e.Node, sends)
	}
	r.full.add(r.tally, initiates, sends, effect.Records)
	r.choices += len(effect.Choices)
	switch e.Kind {
	case model.Alarm:
		r.activity++
	case model.Delivery:
		r.tally[r.full.keys+2] = max(r.tally[r.full.keys+2], time)
	case model.Impulse:
	}
	if !effect.Observed {
		return
	}
	before, after := r.seen[e.Node], s.Observe()
	if r.seen[e.Node] = after; statusChanged(before, after) {
		r.tally[r.full.keys+1] = max(r.tally[r.full.keys+1], time)
	}
	if r.changed(before, after) {
		r.note(r.local(e.Node, before, after)...)
		r.count(r.counted(before), -1)
		if r.count(r.counted(after), 1) || r.hasGlobal && r.steps >= r.nextGlobal {
			r.note(r.together(r.seen)...)
			r.nextGlobal = r.steps + r.globalEvery
		}
	}
}

func statusChanged(before, after model.Observation) bool {
	return before.Status != after.Status || before.Terminal != after.Terminal
}

// changed reports whether the problem can see a step that changed an observation.
func (j *judge) changed(before, after model.Observation) bool {
	return statusChanged(before, after) || before.Decided != after.Decided ||
		j.shown(before).Initiated != j.shown(after).Initiated || !model.Equal(before.Output, after.Output)
}

// fail ends the execution on an action that broke the rules.
func (r *referee) fail(fault *model.Fault) { r.note(faultBreach(fault)) }

func faultBreach(fault *model.Fault) breach {
	if fault.Impure {
		return breach{purity, fault.Error()}
	}
	return breach{actions, fault.Error()}
}

func (r *referee) messages() int { return r.tally[r.full.keys] }
func (r *referee) time() int     { return r.tally[r.full.keys+1] }

// overrun reports whether the execution has gone on for too long.
func (r *referee) overrun() bool { return r.activity > r.cap || r.messages() > r.cut }

// abandon judges an execution that has not ended.
func (r *referee) abandon() {
	if r.activity > r.cap {
		r.note(breach{termination, fmt.Sprintf("runaway: after more than %d messages and alarms there is no end in sight "+
			"(if that many are intended, state a bound or raise the claim's MaxSends)", r.cap)})
	}
	if b, allows := r.tightest(); r.messages() > allows {
		r.note(breach{b.property, r.explain(b, r.full, nil, r.messages(), r.allowed(b, r.full, nil))})
	}
}

// end judges an execution that has ended.
func (r *referee) end(stranded string, unitDelays bool) {
	if r.ended = true; r.hasGlobal {
		r.note(r.together(r.seen)...)
	}
	r.note(r.final(r.seen, stranded, r.full, r.tally)...)
	for _, e := range r.costs(r.full, extent{r.tally, r.tally}, unitDelays) {
		r.note(e.breach)
	}
}
