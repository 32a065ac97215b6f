package checker

import (
	"fmt"
	"slices"
	"strings"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// naive is the twin that the engines are compared with: a plain search over
// model.Step that shares no code with them.
type naive struct {
	specimen
	vertices []*vertex
	index    map[string]int
	faulty   bool
	cyclic   bool
	violated map[string]bool
	outcomes map[string]bool
	messages Range
	time     Range
}

type vertex struct {
	model.Configuration
	seen          []model.Observation
	edges         []naiveEdge
	duties        []string
	final, broken bool
}

type naiveEdge struct {
	to    int
	duty  string
	event model.Event
	adds  run
}

// Costs saturate here, so that cycles end.
const costCeiling = 45

// searchNaively returns nil if there are more than limit configurations.
func searchNaively(s specimen, marks bool, limit int) *naive {
	n := &naive{specimen: s, index: map[string]int{}, violated: map[string]bool{}, outcomes: map[string]bool{}}
	sys := s.claim.System(s.in)
	sys.MarkInitiators = sys.MarkInitiators || marks
	initial, err := sys.Initial()
	if err != nil {
		panic(err)
	}
	n.vertex(initial)
	for i := 0; i < len(n.vertices); i++ {
		if n.expand(n.vertices[i]); len(n.vertices) > limit {
			return nil
		}
	}
	n.findLivelocks()
	n.foldCosts()
	return n
}

func (n *naive) vertex(c model.Configuration) int {
	key := c.Key()
	if _, ok := n.index[key]; !ok {
		v := &vertex{Configuration: c, final: c.Final()}
		for x := range n.in.Nodes() {
			o := c.State(x).Observe()
			o.Initiated = o.Initiated && n.claim.Problem.NeedsInitiators
			v.seen = append(v.seen, o)
		}
		n.index[key], n.vertices = len(n.vertices), append(n.vertices, v)
		n.judge(v)
	}
	return n.index[key]
}

func (n *naive) flag(property string, violated bool) bool {
	if violated {
		n.violated[property] = true
	}
	return violated
}

func (n *naive) judge(v *vertex) {
	for _, invariant := range n.claim.Problem.Invariants {
		if invariant.Counts != nil {
			n.flag(invariant.Name, len(slices.DeleteFunc(slices.Clone(v.seen), func(o model.Observation) bool { return !invariant.Counts(o) })) > invariant.Limit)
		}
		n.flag(invariant.Name, invariant.Global != nil && invariant.Global(n.in, v.seen) != nil)
	}
	if !v.final {
		return
	}
	stuck, outputs := false, ""
	for x, o := range v.seen {
		outputs += fmt.Sprint(o.Output, " ")
		stuck = stuck || v.State(x).Held() > 0 || !o.Terminal && !n.claim.Problem.PlugIn
		for p := range model.Port(n.in.Degree(x)) {
			stuck = stuck || len(v.InTransit(x, p)) > 0
		}
	}
	wrong := n.flag(properties.Correctness, n.claim.Problem.Final(n.in, v.seen) != nil)
	n.outcomes[outputs], v.broken = true, n.flag(properties.Termination, stuck) || wrong
}

func (n *naive) expand(v *vertex) {
	for _, e := range v.Enabled() {
		duty := fmt.Sprint(e.Node, e.Kind, e.Port)
		if !n.in.FIFO {
			duty += model.Describe(e.Message)
		}
		if e.Kind != model.Impulse || !n.in.Optional {
			v.duties = append(v.duties, duty)
		}
		for more := true; more; more = e.Choices != nil {
			next, effect, err := model.Step(v.Configuration, e)
			if n.faulty = n.faulty || err != nil; err == nil {
				to := n.vertex(next)
				v.edges = append(v.edges, naiveEdge{to, duty, e, n.costOf(v, e, effect)})
				for _, invariant := range n.claim.Problem.Invariants {
					n.flag(invariant.Name, invariant.Local != nil && invariant.Local(n.in, e.Node, v.seen[e.Node], n.vertices[to].seen[e.Node]) != nil)
				}
			}
			e.Choices = effect.NextAnswers()
		}
	}
}

func (n *naive) costOf(v *vertex, e model.Event, effect model.Effect) (adds run) {
	adds.k = int(bit(e.Kind == model.Impulse && v.State(e.Node).Fresh()))
	for _, send := range effect.Sends {
		if _, isPing := send.Message.(ping); n.in.Neighbour(e.Node, send.Port) != e.Node {
			adds.messages, adds.pings = adds.messages+1, adds.pings+int(bit(isPing))
		}
	}
	for _, r := range effect.Records {
		if r.Name == "marks" {
			adds.marks += r.Value
		} else {
			adds.peak = max(adds.peak, r.Value)
		}
	}
	return adds
}

func (r run) plus(adds run) run {
	r.messages, r.pings = min(r.messages+adds.messages, costCeiling), min(r.pings+adds.pings, costCeiling)
	r.k, r.marks, r.peak = r.k+adds.k, r.marks+adds.marks, max(r.peak, adds.peak)
	return r
}

// components labels the strongly connected components, by Kosaraju's method.
func (n *naive) components() (label []int, before [][]int) {
	label, before = make([]int, len(n.vertices)), make([][]int, len(n.vertices))
	var order []int
	var forward func(int)
	forward = func(i int) {
		label[i] = -1
		for _, e := range n.vertices[i].edges {
			if before[e.to] = append(before[e.to], i); label[e.to] == 0 {
				forward(e.to)
			}
		}
		order = append(order, i)
	}
	forward(0)
	for _, root := range slices.Backward(order) {
		for stack := []int{root}; len(stack) > 0; {
			i := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; label[i] < 0 {
				label[i], stack = root, append(stack, before[i]...)
			}
		}
	}
	return label, before
}

func (n *naive) findLivelocks() {
	label, before := n.components()
	ends := make([]bool, len(label)) // a final configuration can be reached
	var mark func(int)
	mark = func(i int) {
		if !ends[i] {
			ends[i] = true
			for _, j := range before[i] {
				mark(j)
			}
		}
	}
	members := map[int][]*vertex{}
	for i, v := range n.vertices {
		if members[label[i]] = append(members[label[i]], v); v.final {
			mark(i)
		}
	}
	for root, vertices := range members {
		taken := map[string]bool{}
		for _, v := range vertices {
			for _, e := range v.edges {
				if label[e.to] == root {
					if taken[e.duty], n.cyclic = true, true; e.adds.messages > 0 && ends[root] {
						n.messages = Range{true, Unbounded, Unbounded}
					}
				}
			}
		}
		n.flag(properties.Termination, len(taken) > 0 && !slices.ContainsFunc(vertices[0].duties, func(duty string) bool {
			return !taken[duty] && !slices.ContainsFunc(vertices, func(v *vertex) bool { return !slices.Contains(v.duties, duty) })
		}))
	}
}

// foldCosts carries every distinct cost to every configuration.
func (n *naive) foldCosts() {
	type spent struct {
		at int
		run
	}
	seen := map[spent]bool{{}: true}
	for queue := []spent{{}}; len(queue) > 0; queue = queue[1:] {
		s, v := queue[0], n.vertices[queue[0].at]
		if v.final {
			n.messages.include(s.messages, s.messages)
			n.judgeBounds(v, s.run, false)
		}
		for _, e := range v.edges {
			if next := (spent{e.to, s.plus(e.adds)}); !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
}

func (n *naive) judgeBounds(v *vertex, r run, timed bool) {
	for r.first < n.in.Nodes() && !v.State(r.first).Observe().Initiated {
		r.first++
	}
	for i, b := range n.claim.Bounds {
		n.flag(b.String(), b.Timed() == timed && !v.broken && !n.bounds[i](r))
	}
}

// A naiveMoment is a point of an execution under unit delays.
type naiveMoment struct {
	at, tick int
	due      string // the messages and alarms that were pending when the tick began
	run
}

func pending(node int, port model.Port, m model.Message) string {
	return fmt.Sprintf("<%d %d %s>", node, port, model.Describe(m))
}

// foldTimes walks the graph, which must have no cycle, under unit delays.
func (n *naive) foldTimes() {
	seen := map[naiveMoment]bool{}
	var visit func(m naiveMoment)
	visit = func(m naiveMoment) {
		if m.messages, m.pings = 0, 0; seen[m] {
			return
		}
		seen[m] = true
		v, idle := n.vertices[m.at], true
		for _, e := range v.edges {
			if next, ok := n.timely(v, m, e); ok {
				idle = idle && e.event.Kind == model.Impulse && n.in.Optional
				visit(next)
			}
		}
		if idle && v.final {
			n.time.include(m.time, m.time)
			n.judgeBounds(v, m.run, true)
		} else if idle && len(v.duties) > 0 {
			m.tick, m.due = m.tick+1, n.everythingPending(v)
			visit(m)
		}
	}
	visit(naiveMoment{})
}

func (n *naive) everythingPending(v *vertex) (due string) {
	for x := range n.in.Nodes() {
		if v.State(x).Alarm() {
			due += pending(x, 0, nil)
		}
		for p := range model.Port(n.in.Degree(x)) {
			for _, m := range v.InTransit(x, p) {
				due += pending(x, p, m)
			}
		}
	}
	return due
}

// timely takes an edge if its event belongs to the current tick.
func (n *naive) timely(v *vertex, m naiveMoment, e naiveEdge) (naiveMoment, bool) {
	x, item := e.event.Node, pending(e.event.Node, e.event.Port, e.event.Message)
	switch {
	case e.event.Kind == model.Impulse:
		if m.tick > 0 {
			return m, false
		}
	case !strings.Contains(m.due, item), e.event.Kind == model.Delivery && strings.Contains(m.due, pending(x, 0, nil)):
		return m, false
	default:
		m.due = strings.Replace(m.due, item, "", 1)
	}
	if e.event.Kind == model.Delivery {
		m.last = m.tick
	}
	if before, after := v.seen[x], n.vertices[e.to].seen[x]; before.Status != after.Status || before.Terminal != after.Terminal {
		m.time = m.tick
	}
	m.at, m.run = e.to, m.plus(e.adds)
	return m, true
}
