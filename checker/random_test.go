package checker

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/intern"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// A genome fixes a random protocol. Its rules are hashes of the genome and of
// what they see, so they are pure.
type genome struct {
	seed, ttl, racy, kinds, rare                        int
	closes, holds, loops, coins, alarms, faults, floods bool
}

type hasher uint64

func hashOf(values ...int) (h hasher) {
	for _, v := range values {
		h = hasher(intern.Mix(uint64(h) + uint64(v) + 1))
	}
	return h
}

func (h *hasher) draw(n int) int {
	*h = hasher(intern.Mix(uint64(*h) + 1))
	return int(*h>>32) % n
}

func oneIn(n int, values ...int) bool {
	h := hashOf(values...)
	return h.draw(n) == 0
}

type (
	ping struct{ ttl int }
	pong struct{ ttl int }
)

const (
	busy  model.Status = "busy"
	proud model.Status = "proud"
	over  model.Status = "over"
)

func code(s model.Status) int { return map[model.Status]int{busy: 1, proud: 2, over: 3}[s] }

type organism struct {
	model.Fixed[genome]
	a, b int
}

func (o *organism) Output(status model.Status) (int, bool) {
	return o.a + 4*o.b, status != model.Asleep
}
func (o *organism) Spontaneously(x *model.Node) { o.react(x, model.NoPort, 2, o.Get().ttl) }
func (o *organism) When(x *model.Node)          { o.react(x, model.NoPort, 3, 0) }

func (o *organism) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if p, ok := m.(ping); ok {
		o.react(x, sender, 0, p.ttl)
	} else {
		o.react(x, sender, 1, m.(pong).ttl)
	}
}

func (o *organism) react(x *model.Node, port model.Port, kind, ttl int) {
	g := o.Get()
	if g.floods {
		o.flood(x, g, port, kind, ttl)
		return
	}
	if x.Finished() && !oneIn(8, g.seed, x.ID(), kind, ttl) { // nearly inert, to trap a belief
		return
	}
	h := hashOf(g.seed, x.ID(), int(port), kind, ttl)
	if race := hashOf(g.seed, x.ID(), code(x.Status()), o.a, kind); race.draw(8) < g.racy {
		h = hashOf(int(h), o.a, o.b, code(x.Status()))
	}
	if g.coins && h.draw(4) == 0 {
		h = hashOf(int(h), x.Draw(2))
	}
	if g.holds && kind < 2 && oneIn(5, g.seed, x.ID(), kind, ttl, o.b) {
		x.Hold()
		return
	}
	if x.Status() == model.Asleep && h.draw(8) != 0 {
		x.Become(busy)
	}
	o.mutate(x, g, &h, kind)
	count := h.draw(3)
	if kind == 2 {
		count++
	}
	if ttl == 0 {
		count, ttl = int(bit(g.loops && h.draw(3) != 0 || kind == 3 && h.draw(2) == 0 && !g.loops)), 1
	}
	for range count {
		var m model.Message = ping{ttl - 1}
		if h.draw(g.kinds) == 1 {
			m = pong{ttl - 1}
		}
		if p := model.Port(h.draw(x.Degree())); x.Ports().Has(p) {
			x.Send(p, m)
		}
	}
}

func (o *organism) mutate(x *model.Node, g genome, h *hasher, kind int) {
	switch op := h.draw(20); {
	case op < 4:
		o.a = (o.a + 1) % 3
	case op < 7:
		o.b |= 1 << h.draw(2)
	case op == 7 && g.racy > 1:
		o.a = h.draw(3)
	case op == 8 && g.racy > 0 && !x.Finished():
		o.a = 0
		[]func(model.Status){x.Finish, x.Halt}[h.draw(2)](over)
	case op == 9 && !x.Finished():
		x.Become(proud)
	case op == 10 && !x.Finished() && g.racy%2 == 1:
		x.Become(busy)
	case op < 13 && g.closes:
		x.Close(model.Port(h.draw(x.Degree())))
	case op < 15 && g.closes:
		x.Open(model.Port(h.draw(x.Degree())))
	case op < 17 && g.alarms && (kind != 3 || g.loops):
		x.SetAlarm()
	case op == 17 && g.alarms:
		x.CancelAlarm()
	case op == 18 && !g.loops && !g.alarms:
		x.Count("marks")
	case op == 19:
		x.Record("peak", h.draw(3))
	}
	if g.faults && oneIn(30, g.seed, x.ID(), o.a, o.b, kind) {
		panic("a random fault")
	}
}

// flood is flooding with a few rules changed, which is where the one-shot rule
// could go wrong.
func (o *organism) flood(x *model.Node, g genome, port model.Port, kind, ttl int) {
	if kind == 2 {
		ttl = 0
	}
	h, change := hashOf(g.seed, x.ID(), code(x.Status()), int(port), kind, ttl), -1
	if h.draw(g.rare) == 0 {
		change = h.draw(7)
	}
	switch asleep := x.Status() == model.Asleep; {
	case x.Status() == proud:
		o.b = int(port) % 3
	case asleep && change == 0:
		x.SendExcept(port, ping{1})
	case asleep && change == 1:
		x.SendTo(x.Ports().Without(port).Without(model.Port(h.draw(x.Degree()))), ping{ttl})
	case asleep && change == 2:
		x.SendExcept(model.Port(h.draw(x.Degree())), ping{ttl})
	case asleep:
		x.SendExcept(port, ping{ttl})
	}
	if p := model.Port(h.draw(x.Degree())); change == 3 && ttl == 0 && x.Ports().Has(p) {
		x.Send(p, pong{1})
	}
	if change == 4 {
		o.a ^= 1
	}
	if x.Status() == model.Asleep && (change == 5 || oneIn(g.rare, g.seed, x.ID())) {
		x.Become(proud)
	} else if x.Status() == model.Asleep {
		x.Finish(over)
	}
}

// A run is what the bounds of a specimen can speak of.
type run struct{ messages, pings, k, marks, peak, first, time, last int }

// A specimen is a random claim on a random instance, with each bound also as
// plain Go, for the naive search.
type specimen struct {
	claim  properties.Claim
	in     *model.Instance
	bounds []func(run) bool
}

func randomSpecimen(seed int) specimen {
	r := rand.New(rand.NewPCG(uint64(seed), 7))
	sometimes := func(n int) bool { return r.IntN(n) == 0 }
	g := genome{seed: seed, ttl: 1 + r.IntN(3), racy: r.IntN(5), kinds: 1 + r.IntN(2), rare: 3 + r.IntN(25), floods: sometimes(3),
		closes: sometimes(3), holds: sometimes(6), loops: sometimes(3), coins: sometimes(4), alarms: sometimes(5), faults: sometimes(12)}
	s := specimen{in: randomInstance(r, g.floods)}
	problem := properties.Problem[task.None, int]{PlugIn: !sometimes(6), NeedsInitiators: sometimes(8)}
	if sometimes(3) {
		problem.Final = func(_ *model.Instance, entities []properties.Seen[int]) error {
			h := hashOf(seed)
			for _, e := range entities {
				h = hashOf(int(h), e.Output, code(e.Status), int(bit(e.Initiated)))
			}
			return objection(h.draw(6) == 0)
		}
	}
	problem.Invariants = randomInvariants(r, seed)
	spec := properties.Spec{Name: "random", Restrictions: properties.Restrictions{IDs: true}, Variables: []properties.Variable{
		properties.Sum("marks", ""), properties.Highest("peak", ""),
		properties.OfRun("first", "", func(r properties.Run) int { return -r.Initiated()[0] }),
	}}
	if !g.floods && sometimes(8) {
		spec.Impulses = 1 + r.IntN(2)
	}
	bound := func(odds int, of properties.Measure, is string, c int, holds func(run) bool) {
		if sometimes(odds) {
			spec.Bounds, s.bounds = append(spec.Bounds, properties.Bound{Of: of, Is: fmt.Sprintf(is, c)}), append(s.bounds, holds)
		}
	}
	c := r.IntN(10)
	bound(3, properties.Messages, "<= %d + 3*k", c, func(r run) bool { return r.messages <= c+3*r.k })
	bound(4, properties.Messages, ">= %d - marks - 2*peak", c, func(r run) bool { return r.messages >= c-r.marks-2*r.peak })
	bound(4, properties.MessagesOf("ping"), "< %d + 4", c, func(r run) bool { return r.pings < c+4 })
	bound(10, properties.Messages, "> %d + 3*first", c, func(r run) bool { return r.messages > c-3*r.first })
	bound(1, properties.Time, "<= %d/2 + k/2", c, func(r run) bool { return 2*r.time <= c+r.k })
	bound(2, properties.LastDelivery, ">= %d/3", c, func(r run) bool { return 3*r.last >= c })
	fixed := model.Fix(g)
	s.claim = problem.SolvedBy(model.Define(func(task.None) *organism { return &organism{Fixed: fixed} }), spec)
	return s
}

func objection(objects bool) error {
	if objects {
		return errors.New("a random objection")
	}
	return nil
}

func randomInvariants(r *rand.Rand, seed int) (invariants []properties.Invariant[int]) {
	if r.IntN(2) == 0 {
		invariants = append(invariants, properties.Local("local", func(_ *model.Instance, x int, before, after properties.Seen[int]) error {
			return objection(before != after && oneIn(16, seed, x, before.Output, after.Output, code(after.Status)))
		}))
	}
	if r.IntN(3) == 0 {
		invariants = append(invariants, properties.AtMost("count", r.IntN(3), func(e properties.Seen[int]) bool { return e.Status == proud }))
	}
	if r.IntN(20) == 0 {
		invariants = append(invariants, properties.Global("global", func(_ *model.Instance, entities []properties.Seen[int]) error {
			return objection(entities[0].Output == entities[1].Output+2)
		}))
	}
	return invariants
}

// randomInstance may have parallel links, one-way links and links to oneself.
func randomInstance(r *rand.Rand, floods bool) *model.Instance {
	n := 2 + r.IntN(3) + int(bit(floods))
	var links []model.Link
	join := func(x, y int) {
		links = append(links, model.Link{From: model.End{Node: x}, To: model.End{Node: y}, OneWay: r.IntN(12) == 0})
	}
	in := &model.Instance{FIFO: r.IntN(2) == 0, Optional: r.IntN(3) == 0, Simultaneous: r.IntN(8) == 0}
	for x := range n {
		parent := r.IntN(max(x, 1))
		for y := range x {
			if y == parent || r.IntN(2) == 0 {
				join(y, x)
			}
			if r.IntN(20) == 0 {
				join(x, y)
			}
		}
		if r.IntN(20) == 0 {
			join(x, x)
		}
		if in.IDs = append(in.IDs, 1+x%(2+n%3)); x == 0 || r.IntN(3+3*int(bit(floods))) == 0 {
			in.Initiators = append(in.Initiators, x)
		}
	}
	var err error
	if in.Network, err = generators.Build(n, links, model.Family{}); err != nil {
		panic(err)
	}
	return in
}
