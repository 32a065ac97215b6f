package checker

import (
	"math"
	"slices"

	"github.com/everyway-go/everyway/internal/intern"
	"github.com/everyway-go/everyway/model"
)

// A trial says which execution to sample.
type trial struct {
	schedule Schedule
	seed     uint64
	audit    bool // run some actions twice, ever more rarely
	survey   bool // note the landmarks reached
	everyone bool // every optional impulse comes
}

// A sampler runs one execution in place, at constant cost for each event.
type sampler struct {
	*worker
	trial
	referee    *referee
	system     *model.System
	dice       dice
	bag        bag
	ahead      []ticket // taken from the bag, in reverse order
	warmed     int32
	entities   []entity
	queues     []queue // by arc, on FIFO links
	pool       []parcel
	free       int32
	inFlight   int
	event      model.Event
	started    bool
	fair       bool // the schedule has given way to a fair one
	fault      *model.Fault
	rehearsals []rehearsal
	// events records the execution while it has fewer than keep steps.
	events []model.Event
	keep   int
}

type entity struct {
	state  model.State
	parked []ticket // for messages at closed ports
	clock  int32    // the length of the longest chain of messages that ends here
	alarm  int32    // when its alarm is due, while it has a ticket
}

type queue struct{ head, tail int32 }

// A parcel is a message in transit. Parcel 0 is not used.
type parcel struct {
	message   model.Message
	due, next int32
}

// A sampled is the result of a trial.
type sampled struct {
	*referee // nil if no entity could start
	findings []finding
	stopped  *halt
}

// sample runs a trial. Only the start of an execution is recorded, so a long
// one that fails is run again.
func (w *worker) sample(j *judge, t trial) sampled {
	result, whole := w.sampleKeeping(j, t, 1<<10)
	if result.findings == nil || whole {
		return result
	}
	if again, _ := w.sampleKeeping(j, t, math.MaxInt); again.findings != nil || again.stopped != nil {
		return again
	}
	fault := result.findings[0].fault
	if fault == nil || !fault.Impure {
		fault = &model.Fault{Handler: j.claim.Rules.Handler(model.Delivery), Impure: true,
			Text: "or another rule is impure: one schedule gave two different executions"}
	}
	result.findings = []finding{{property: purity, fault: fault}}
	return result
}

func (w *worker) sampleKeeping(j *judge, t trial, keep int) (result sampled, whole bool) {
	s := &sampler{worker: w, trial: t, system: j.system(j.full), keep: keep}
	switch hung := w.guard(j, func() { result.stopped = attempt(func() { s.run(j) }) }); {
	case hung:
		if s.fault = w.hang(startHandler); s.started {
			s.fault = w.hang(j.claim.Rules.Handler(s.event.Kind))
		}
		result.findings = []finding{{property: actions, trace: model.Trace{Events: s.events}, fault: s.fault}}
	case s.fault != nil && (s.fault.Impure || !s.started):
		result.findings = []finding{{property: faultBreach(s.fault).property, trace: model.Trace{Events: s.events}, fault: s.fault}}
	case s.started:
		for _, b := range s.referee.breaches {
			result.findings = append(result.findings, finding{property: b.property, trace: model.Trace{Events: s.events},
				runaway: b.property == termination && !s.referee.ended})
		}
	}
	result.referee = s.referee
	return result, len(s.events) < keep
}

func (s *sampler) run(j *judge) {
	in, actor, pulse := j.in, s.actor, s.pulse
	s.dice.Seed(s.options.Seed, s.seed)
	s.entities, s.pool = intern.Make[entity](s.reserve, in.Nodes()), make([]parcel, 1, in.Arcs()+1)
	for x := range s.entities {
		s.spend(4)
		pulse.enter()
		state, fault := actor.Start(s.system, x)
		if pulse.leave(); fault != nil {
			s.fault = fault
			return
		}
		s.entities[x].state = state
	}
	if in.FIFO {
		s.queues = intern.Make[queue](s.reserve, in.Arcs())
	}
	s.referee, s.started = j.referee(func(x int) *model.State { return &s.entities[x].state }), true
	s.referee.globalEvery = in.Nodes() / 256
	s.bag = newBag(s.schedule, &s.dice, in.Arcs())
	s.inviteInitiators(in)
	r, timed := s.referee, s.schedule.timed()
	// An unfair schedule could keep a correct protocol going, so it gives way in time.
	patience, nextAudit := min(r.cap/2, 5000+64*(in.Nodes()+in.Arcs())), 0
	for r.breaches == nil {
		t, ok := s.next()
		switch {
		case !ok:
			r.end(s.stranded(), timed)
			s.confirm()
			return
		case !s.redeem(t):
			continue
		case s.audit && r.steps >= nextAudit:
			nextAudit += 1 + r.steps/8
			s.rehearse()
		}
		if s.act(); r.overrun() {
			r.abandon()
		}
		if !timed && !s.fair && r.activity > patience {
			s.becomeFair()
		}
	}
	s.confirm()
}

// A network of so many nodes does not fit in the cache.
const uncached = 1 << 15

// next gives the next ticket. On a large network it takes several at a time and
// reads what they will need, so that the cache misses overlap.
func (s *sampler) next() (t ticket, ok bool) {
	if len(s.ahead) == 0 {
		if len(s.entities) < uncached || s.bag.spare() < 2 {
			return s.bag.take()
		}
		var nodes [32]int
		s.ahead = slices.Grow(s.ahead, len(nodes))[:min(s.bag.spare(), len(nodes))]
		for i := range slices.Backward(s.ahead) {
			s.ahead[i], _ = s.bag.take()
		}
		for i, t := range s.ahead {
			if nodes[i] = int(t.at); t.item >= 0 {
				nodes[i], _ = s.system.At(int(t.at))
				s.warmed += s.pool[t.item].due
			}
		}
		for _, x := range nodes[:len(s.ahead)] {
			e := &s.entities[x]
			s.warmed += e.clock + bit(e.state.Alarm())
		}
	}
	t, s.ahead = s.ahead[len(s.ahead)-1], s.ahead[:len(s.ahead)-1]
	return t, true
}

// inviteInitiators picks the impulses that come, where they are optional: all,
// one, or a random share.
func (s *sampler) inviteInitiators(in *model.Instance) {
	odds, sure := 1, 0
	if in.Optional && !s.everyone {
		odds, sure = []int{1, 2, 4, 1 << 30}[s.dice.roll(4)], s.dice.roll(len(in.Initiators))
	}
	for i, x := range in.Initiators {
		if odds == 1 || i == sure || s.dice.roll(odds) == 0 {
			for range max(s.system.Impulses, 1) {
				s.bag.add(ticket{int32(x), impulseItem}, true)
			}
		}
	}
}

func (s *sampler) becomeFair() {
	fair := new(ticks)
	for t, ok := s.bag.take(); ok; t, ok = s.bag.take() {
		fair.add(t, true)
	}
	s.bag, s.fair = fair, true
}

// redeem turns a ticket into s.event, unless its event cannot happen now.
func (s *sampler) redeem(t ticket) bool {
	if t.item < 0 {
		e := &s.entities[t.at]
		s.event = model.Event{Kind: model.Impulse, Node: int(t.at)}
		if t.item == impulseItem {
			return e.state.Impulse()
		}
		if e.state.Alarm() {
			e.clock = max(e.clock, e.alarm)
		}
		s.event.Kind, e.alarm = model.Alarm, 0
		return e.state.Alarm()
	}
	x, port := s.system.At(int(t.at))
	e := &s.entities[x]
	if !e.state.Accepts(s.system.Instance, port) {
		e.parked = append(e.parked, t)
		return false
	}
	if s.queues != nil {
		t.item = s.queues[t.at].head
		s.queues[t.at].head = s.pool[t.item].next
	}
	p := &s.pool[t.item]
	s.event.Kind, s.event.Node, s.event.Port, s.event.Message = model.Delivery, x, port, p.message
	e.clock, p.next, s.free = max(e.clock, p.due), s.free, t.item
	s.inFlight--
	return true
}

func (s *sampler) record() {
	if len(s.events) < s.keep {
		e := s.event
		e.Message = s.actor.Copy(e.Message)
		s.events = append(intern.Grow(s.reserve, s.events, 1), e)
	}
}

// act runs s.event, and hands out tickets for what it causes.
func (s *sampler) act() {
	if s.fault != nil {
		return
	}
	x, actor, pulse := s.event.Node, s.actor, s.pulse
	e := &s.entities[x]
	initiates := s.event.Kind == model.Impulse && e.state.Fresh()
	s.record()
	pulse.enter()
	effect, fault := actor.Act(s.system, &e.state, &s.event, &s.dice)
	pulse.leave()
	if len(effect.Choices) > 0 && len(s.events) < s.keep {
		s.events[len(s.events)-1].Choices = effect.Answers()
	}
	if s.fault = fault; fault != nil {
		s.referee.fail(fault)
		return
	}
	s.referee.step(&s.event, initiates, effect, &e.state, int(e.clock))
	if s.survey && len(s.unreached) > 0 {
		if s.unreached.reachEffect(effect); effect.Observed {
			seen := e.state.Observe()
			s.unreached.reachState(&s.plan, seen.Status, s.referee.counted(seen))
		}
	}
	if len(e.parked) > 0 {
		e.parked = slices.DeleteFunc(e.parked, func(t ticket) bool {
			_, port := s.system.At(int(t.at))
			opened := e.state.Accepts(s.system.Instance, port)
			if opened {
				s.bag.add(t, true)
			}
			return opened
		})
	}
	for i := range effect.Sends {
		s.post(int32(s.system.Opposite(s.system.Arc(x, effect.Sends[i].Port))), parcel{message: effect.Sends[i].Message, due: e.clock + 1})
	}
	if e.state.Alarm() && e.alarm == 0 {
		e.alarm = e.clock + 1
		s.bag.add(ticket{int32(x), alarmItem}, false)
	}
	s.spend(3)
}

func (s *sampler) post(arc int32, p parcel) {
	item := s.free
	if item != 0 {
		s.free, s.pool[item] = s.pool[item].next, p
	} else {
		item, s.pool = int32(len(s.pool)), append(intern.Grow(s.reserve, s.pool, 1), p)
	}
	if s.inFlight++; s.queues != nil {
		q := &s.queues[arc]
		if q.head == 0 {
			q.head = item
		} else {
			s.pool[q.tail].next = item
		}
		q.tail = item
	}
	s.bag.add(ticket{arc, item}, false)
}

// stranded is not empty if a message is left over. A replay says which.
func (s *sampler) stranded() string {
	for x := range s.entities {
		if s.inFlight > 0 || s.entities[x].state.Held() > 0 {
			return "somewhere"
		}
	}
	return ""
}
