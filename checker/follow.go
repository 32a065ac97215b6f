package checker

import (
	"context"
	"slices"

	"github.com/everyway-go/everyway/model"
)

// Follow takes as many of the hinted steps as can happen, in order, and then
// lets the execution run on fairly, tick by tick, until it ends, loops or runs
// away. A hint whose message is not in transit takes the one at its Position.
func (c *Checker) Follow(ctx context.Context, in *model.Instance, hints []Step) (*Execution, error) {
	return c.worker(ctx, nil).guarded(c.judge(ctx, in), func(p *player) error {
		p.follow(hints)
		return nil
	})
}

// follow is Follow for an engine, which is being watched already.
func (w *worker) follow(j *judge, hints []Step) *Execution {
	p := w.player(j)
	if w.playing = p; p.start() {
		p.follow(hints)
	}
	w.playing = nil
	return p.execution()
}

func hints(events []model.Event) []Step {
	steps := make([]Step, len(events))
	for i, e := range events {
		steps[i].Event = e
	}
	return steps
}

func (p *player) follow(hints []Step) {
	in := p.Instance
	for _, h := range hints {
		if p.step(h.Event) != nil && h.Kind == model.Delivery && uint(h.Node) < uint(in.Nodes()) && uint(h.Port) < uint(in.Degree(h.Node)) {
			if waiting := p.walk.InTransit(h.Node, h.Port); len(waiting) > 0 {
				h.Message = waiting[min(h.Position, len(waiting)-1)*int(bit(!in.FIFO))]
				_ = p.step(h.Event) // a hint that cannot happen is skipped
			}
		}
		if p.fault != nil {
			return
		}
	}
	// The fair part alone must be long, or an unfair start could pass for a runaway.
	patience := p.referee.activity + p.referee.cap/2
	if in.Optional && !slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Kind == model.Impulse }) {
		p.take(model.Event{Kind: model.Impulse, Node: in.Initiators[0]}, nil)
	}
	for _, x := range in.Initiators {
		for more := !in.Optional; more; {
			more = p.take(model.Event{Kind: model.Impulse, Node: x}, nil)
		}
	}
	// The lap restarts at doubling ticks, so that it finds a loop of any length.
	var loop *lap
	for tick, first := p.now, p.now; p.fault == nil && !p.walk.Final(); tick++ {
		if loop.closes(p) {
			return
		}
		if r := p.referee; r.activity > max(r.cap, patience) || r.messages() > r.cut && r.cut < r.cap {
			break
		}
		if age := tick - first; age&(age-1) == 0 {
			loop = p.beginLap()
		}
		for x := range in.Nodes() {
			p.serve(x, tick, loop)
		}
	}
	if p.fault == nil {
		p.conclude()
	}
}

// take reports whether an event happened.
func (p *player) take(e model.Event, loop *lap) bool {
	if p.fault != nil || p.step(e) != nil {
		return false
	}
	loop.after(p)
	return true
}

// serve gives a node all that is due by a tick.
func (p *player) serve(x, tick int, loop *lap) {
	in := p.Instance
	if p.walk.State(x).Alarm() && p.alarms[x] <= tick {
		p.take(model.Event{Kind: model.Alarm, Node: x}, loop)
	}
	for port := model.Port(0); int(port) < in.Degree(x); port++ {
		if due := p.due[in.Arc(x, port)]; len(due) > 0 && due[0] <= tick && p.walk.State(x).Accepts(in, port) &&
			p.take(model.Event{Kind: model.Delivery, Node: x, Port: port}, loop) {
			port = -1 // the action may have opened an earlier port
		}
	}
}
