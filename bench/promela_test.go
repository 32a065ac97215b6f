//go:build linux

package bench

import (
	"fmt"
	"strings"

	"github.com/everyway-go/everyway/model"
)

// promela writes a protocol on a network as a model that is as kind to SPIN as
// it can be: one d_step for each action, the smallest channels, scratch
// variables cleared, and no counter or monitor. Without reduction SPIN then
// stores exactly the configurations of our model under FIFO links.
func promela(protocol string, in *model.Instance) string {
	var b strings.Builder
	capacity := map[string]int{"flooding": 1, "shout": 2, "franklin": 3, "chang-roberts": in.Nodes() + 1}[protocol]
	for arc := range in.Arcs() {
		if in.Receives(in.At(arc)) {
			fmt.Fprintf(&b, "chan link%d = [%d] of { byte };\n", arc, capacity)
		}
	}
	for x := range in.Nodes() {
		p := process{Instance: in, node: x}
		map[string]func(){"flooding": p.flooding, "shout": p.shout, "franklin": p.franklin, "chang-roberts": p.changRoberts}[protocol]()
		fmt.Fprintf(&b, "active proctype node%d() {\n  %s;\nend:\n  do\n%s  od\n}\n", x, p.variables, p.rules)
	}
	return b.String()
}

// A process is one entity. Its status is 0 while it is asleep.
type process struct {
	*model.Instance
	node             int
	variables, rules string
}

func (p *process) rule(guard string, body ...string) {
	p.rules += fmt.Sprintf("  :: d_step { %s -> %s }\n", guard, then(body...))
}

func (p *process) in(port model.Port) string { return fmt.Sprint("link", p.Arc(p.node, port)) }
func (p *process) out(port model.Port) string {
	return fmt.Sprint("link", p.Opposite(p.Arc(p.node, port)))
}

func (p *process) send(port model.Port, value string) string { return p.out(port) + "!" + value }

func (p *process) sendExcept(except model.Port, value string) string {
	sends := []string{"skip"}
	for port := range model.Port(p.Degree(p.node)) {
		if port != except {
			sends = append(sends, p.send(port, value))
		}
	}
	return then(sends...)
}

func then(statements ...string) string { return strings.Join(statements, "; ") }

// cases is if, else if and so on, from conditions and statements in turn. A
// last statement without a condition is the else.
func cases(parts ...string) string {
	if len(parts) < 2 {
		return append(parts, "skip")[0]
	}
	return fmt.Sprintf("if :: %s -> %s :: else -> %s fi", parts[0], parts[1], cases(parts[2:]...))
}

func (p *process) flooding() {
	p.variables = "bit status"
	if p.Initiates(p.node) {
		p.rule("status == 0", p.sendExcept(model.NoPort, "0"), "status = 1")
	}
	for port := range model.Port(p.Degree(p.node)) {
		p.rule(p.in(port)+"?0", cases("status == 0", then(p.sendExcept(port, "0"), "status = 1")))
	}
}

func (p *process) shout() {
	const question, yes, no = "0", "1", "2"
	p.variables = "byte status, parent, tree, replies, got"
	if p.Initiates(p.node) {
		p.rule("status == 0", p.sendExcept(model.NoPort, question), "status = 1")
	}
	count := then("replies++", cases(fmt.Sprint("replies == ", p.Degree(p.node)), "status = 2"))
	for port := range model.Port(p.Degree(p.node)) {
		join := fmt.Sprint("tree = tree | ", 1<<port)
		p.rule(p.in(port)+"?got", cases(
			"status == 0", then(fmt.Sprint("parent = ", port), join, p.send(port, yes), p.sendExcept(port, question), "status = 1", count),
			"got == "+question, p.send(port, no),
			"got == "+yes, then(join, count),
			count), "got = 0")
	}
}

// In the elections, 0 is the announcement, and the statuses are 1 active,
// 2 passive, 3 follower and 4 leader.
func (p *process) franklin() {
	p.variables = "byte status, first, side, early, got"
	id, right := fmt.Sprint(p.IDs[p.node]), p.Labelled(p.node, model.Right)
	tokens := p.sendExcept(model.NoPort, id)
	p.rule("status == 0", "status = 1", tokens)
	for port := range model.Port(2) {
		p.rule(p.in(port)+"?got", cases("status == 0", then("status = 1", tokens)), cases(
			"status == 4", "skip",
			"got == 0", then("status = 3", p.send(1-port, "0")),
			"status != 1", p.send(1-port, "got"),
			"first == 0", then("first = got", fmt.Sprint("side = ", port)),
			fmt.Sprint("side == ", port), "early = got",
			"got == "+id, then("status = 4; first = 0; side = 0", p.send(right, "0")),
			"first > "+id+" || got > "+id, then(cases("early != 0", p.send(port, "early")), "status = 2; first = 0; side = 0; early = 0"),
			then(tokens, "first = early; early = 0", cases("first == 0", "side = 0"))), "got = 0")
	}
}

// changRoberts has every entity send its own id first, which spares SPIN the
// sets of initiators, and declares the channels exclusive, which lets its
// partial-order reduction work.
func (p *process) changRoberts() {
	id, right := fmt.Sprint(p.IDs[p.node]), p.Labelled(p.node, model.Right)
	p.variables = fmt.Sprintf("byte status, best, got; xr %s; xs %s", p.in(1-right), p.out(right))
	wake := then("status = 1", "best = "+id, p.send(right, id))
	p.rule("status == 0", wake)
	p.rule(p.in(1-right)+"?got", cases("status == 0", wake), cases(
		"status != 1", "skip",
		"got == 0", then("status = 3", p.send(right, "0")),
		"got == "+id, then("status = 4", p.send(right, "0")),
		"got > best", then("best = got", p.send(right, "got"))), "got = 0")
}
