package checker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/everyway-go/everyway/model"
)

// Live is a schedule only for [Checker.Run]. Each entity is a goroutine with a
// channel, and Go's scheduler decides the order, so no seed repeats a run. The
// recorded trace is then judged through the model.
const Live Schedule = "live"

// maxLive is the most entities in a live run.
const maxLive = 100_000

// A liveRun is one execution on goroutines.
type liveRun struct {
	system   *model.System
	channels []chan model.Letter
	// pending counts the entities that are not idle, and the messages that are not
	// at a closed port. The run is over when it reaches 0.
	pending atomic.Int64
	over    <-chan struct{}
	stop    func()
	cap     int

	mutex  sync.Mutex
	events []model.Event // each is recorded before its messages are sent
}

// live runs an execution, and adds what its replay shows to an examination.
func (w *worker) live(x *examination, number uint64, m *Measurement) *referee {
	j := x.judge
	if j.in.Nodes() > maxLive {
		j.err = fmt.Errorf("a live run has at most %d entities", maxLive)
		return nil
	}
	start, err := w.replay(j, model.Trace{}) // the start functions run under watch first
	if m.Execution = start; err == nil && len(start.Violations) == 0 {
		var trace model.Trace
		trace, m.Turnaround = w.goLive(j, number)
		m.Execution, err = w.replay(j, trace)
	}
	switch limit := new(limitError); {
	case w.ctx.Err() != nil:
		x.limit = interruption(w.ctx)
	case errors.As(err, limit):
		x.limit = limit.Error()
	case err != nil:
		j.err = fmt.Errorf("the live run does not replay, so a rule is impure: %w", err)
	case len(m.Execution.Violations) > 0:
		v := m.Execution.Violations[0]
		x.found[v.property] = m.Execution.finding(v)
	case !m.Execution.Final:
		x.limit = "the live run stopped before its end"
	default:
		x.runs++
		return m.Execution.referee
	}
	return nil
}

func (w *worker) goLive(j *judge, number uint64) (model.Trace, time.Duration) {
	ctx, stop := context.WithCancel(w.ctx)
	defer stop()
	n := j.in.Nodes()
	r := &liveRun{system: j.system(j.full), channels: make([]chan model.Letter, n), over: ctx.Done(), stop: stop, cap: j.sendCap() + n}
	r.pending.Store(int64(n))
	gun := make(chan struct{})
	for x := range n {
		r.channels[x] = make(chan model.Letter, 4*j.in.Degree(x))
		e := &liveEntity{liveRun: r, node: x}
		e.dice.Seed(w.options.Seed+uint64(x), number)
		e.state, _ = e.actor.Start(r.system, x) // the replay of the start has shown that it does not fail
		go e.run(gun)
	}
	ticker, began := time.NewTicker(w.options.HandlerTimeout), time.Now()
	defer ticker.Stop()
	close(gun)
	for steps := -1; ctx.Err() == nil; {
		select {
		case <-r.over:
		case <-ticker.C:
			before := steps
			if steps = len(r.trace().Events); steps == before {
				stop() // an action hangs, and the replay will name it
			}
		}
	}
	turnaround := time.Since(began)
	return r.trace(), turnaround
}

func (r *liveRun) trace() model.Trace {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return model.Trace{Events: slices.Clone(r.events)}
}

func (r *liveRun) settle(change int) {
	if r.pending.Add(int64(change)) == 0 {
		r.stop()
	}
}

type liveEntity struct {
	*liveRun
	node   int
	actor  model.Actor
	dice   dice
	state  model.State
	inbox  []model.Letter // taken from the channel, and counted as pending
	parked []model.Letter // at closed ports, and not counted
}

func (e *liveEntity) run(gun <-chan struct{}) {
	<-gun
	for e.state.Impulse() {
		if !e.act(model.Event{Kind: model.Impulse}) {
			return
		}
	}
	for e.wait() {
		if e.state.Alarm() && (len(e.inbox) == 0 || e.dice.roll(2) == 0) {
			if !e.act(model.Event{Kind: model.Alarm}) {
				return
			}
			continue
		}
		letter := e.inbox[0]
		if e.inbox = e.inbox[1:]; !e.state.Accepts(e.system.Instance, letter.Port) {
			e.parked = append(e.parked, letter)
		} else if !e.act(model.Event{Kind: model.Delivery, Port: letter.Port, Message: letter.Message}) {
			return
		}
		e.settle(-1)
	}
}

// wait returns when the entity has something to do, and reports whether the run
// goes on. The entity itself counts as pending except while it is idle here.
func (e *liveEntity) wait() bool {
	idle := len(e.inbox) == 0 && !e.state.Alarm()
	if idle {
		e.settle(-1)
	} else if len(e.channels[e.node]) == 0 {
		select {
		case <-e.over:
			return false
		default:
			return true
		}
	}
	select {
	case <-e.over:
		return false
	case letter := <-e.channels[e.node]:
		e.inbox = append(e.inbox, letter)
		e.settle(int(bit(idle)))
		return true
	}
}

// act runs an event and sends its messages. It reports whether the run goes on.
func (e *liveEntity) act(event model.Event) bool {
	event.Node = e.node
	recorded := event
	recorded.Message = e.actor.Copy(event.Message)
	e.mutex.Lock()
	index := len(e.events)
	e.events = append(e.events, recorded)
	e.mutex.Unlock()
	effect, fault := e.actor.Act(e.system, &e.state, &event, &e.dice)
	if len(effect.Choices) > 0 {
		e.mutex.Lock()
		e.events[index].Choices = effect.Answers()
		e.mutex.Unlock()
	}
	if fault != nil || index > e.cap {
		e.stop()
		return false
	}
	var opened []model.Letter
	e.parked = slices.DeleteFunc(e.parked, func(l model.Letter) bool {
		accepts := e.state.Accepts(e.system.Instance, l.Port)
		if accepts {
			opened = append(opened, l)
		}
		return accepts
	})
	if opened != nil {
		e.inbox = slices.Concat(opened, e.inbox)
	}
	e.settle(len(opened) + len(effect.Sends))
	return !slices.ContainsFunc(effect.Sends, func(l model.Letter) bool { return !e.send(l) })
}

// send keeps taking in messages while the receiver's channel is full, so that
// two entities never wait for each other.
func (e *liveEntity) send(letter model.Letter) bool {
	to, port := e.system.Peer(e.node, letter.Port)
	for {
		select {
		case e.channels[to] <- model.Letter{Port: port, Message: letter.Message}:
			return true
		case arrived := <-e.channels[e.node]:
			e.inbox = append(e.inbox, arrived)
		case <-e.over:
			return false
		}
	}
}
