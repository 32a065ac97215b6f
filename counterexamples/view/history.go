package view

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/model"
)

// A history is a counterexample as text and numbers, with each delivery matched
// to its sending. Steps count from 1. The page's script reads it as JSON.
type history struct {
	Initial  []state   `json:"initial"` // by node
	Steps    []step    `json:"steps"`
	Messages []message `json:"messages"` // in the order of sending
	Statuses []status  `json:"statuses"`
	Fields   []field   `json:"fields"`
	Loop     int       `json:"loop"` // the first step of a livelock's loop, or 0

	Protocol string   `json:"-"`
	Setting  []string `json:"-"`
	Violated bool     `json:"-"`
	Verdict  string   `json:"-"`
	Reason   string   `json:"-"`

	instance *model.Instance
	final    []state      // by node
	blamed   map[int]bool // the nodes that the violation names, or whose action failed
	statuses map[model.Status]int
	fields   map[model.Field]int
}

// A state has indices into a history's statuses and fields.
type state struct {
	Status int   `json:"status"`
	Fields []int `json:"fields,omitempty"`
}

type status struct {
	Name   string `json:"name"`
	Colour string `json:"colour"` // a class in drawing.css
}

type field struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type step struct {
	Node     int    `json:"node"`
	Sentence string `json:"sentence"`
	Failed   bool   `json:"failed,omitempty"`
	After    state  `json:"after"` // as before, if the action failed

	kind  model.EventKind
	cause int // the step that sent the message that this one delivers, or 0
}

type message struct {
	From      int    `json:"from"`
	To        int    `json:"to"`
	Arc       int    `json:"arc"` // of the receiver
	Text      string `json:"text"`
	Sent      int    `json:"sent"`
	Delivered int    `json:"delivered,omitempty"` // 0 if it stays in transit
	Overtakes bool   `json:"-"`                   // it is delivered before an older one on its link
}

// colours is how many classes drawing.css has for statuses other than asleep.
const colours = 8

var namedNode = regexp.MustCompile(`\bnodes? \d+(?:(?:, | and )\d+)*`)

func newHistory(c *counterexamples.Counterexample) (*history, error) {
	if err := admit(c.Execution); err != nil {
		return nil, err
	}
	h := &history{
		Steps: []step{}, Messages: []message{}, Fields: []field{},
		Protocol: clip(c.Claim.Name, 80), Verdict: "Passed", Reason: "these steps violate nothing",
		instance: c.Instance, blamed: map[int]bool{}, statuses: map[model.Status]int{}, fields: map[model.Field]int{},
	}
	if len(c.Instance.Links()) > 0 {
		for line := range strings.Lines(counterexamples.Setting(c.Instance)) {
			h.Setting = append(h.Setting, strings.Replace(strings.Join(strings.Fields(line), " "), " ", ": ", 1))
		}
	}
	if v := c.Violation; v.Property != "" {
		h.Violated, h.Verdict, h.Reason = true, "Violated: "+clip(v.Property, 200), clip(v.Text, maxText)
		for word := range strings.FieldsSeq(strings.Join(namedNode.FindAllString(h.Reason, -1), " ")) {
			if x, err := strconv.Atoi(strings.TrimSuffix(word, ",")); err == nil {
				h.blamed[x] = true
			}
		}
	}
	if c.Loop > 0 {
		h.Loop = len(c.Steps) - c.Loop + 1
	}
	for _, s := range initialStates(c) {
		h.Initial = append(h.Initial, h.describe(s))
	}
	h.play(c.Steps, sentences(c))
	return h, nil
}

// initialStates has nil for a state that is unknown. It runs no start function
// that may have caused the violation, since that may hang.
func initialStates(c *counterexamples.Counterexample) []*model.State {
	states := make([]*model.State, c.Instance.Nodes())
	for _, s := range c.Steps {
		states[s.Node] = cmp.Or(states[s.Node], s.Before)
	}
	if !slices.Contains(states, nil) || len(c.Steps) == 0 && c.Violation.Property != "" {
		return states
	}
	if initial, err := c.Claim.System(c.Instance).Initial(); err == nil {
		for x := range states {
			states[x] = cmp.Or(states[x], initial.State(x))
		}
	}
	return states
}

func (h *history) play(steps []checker.Step, told []string) {
	in := h.instance
	h.final = slices.Clone(h.Initial)
	transit := make([][]int, in.Arcs()) // indices of messages, oldest first
	for i, s := range steps {
		next := step{Node: s.Node, Sentence: told[i], Failed: s.After == nil, kind: s.Kind}
		if s.Kind == model.Delivery {
			arc := in.Arc(s.Node, s.Port)
			if at := h.locate(transit[arc], s); at >= 0 {
				m := &h.Messages[transit[arc][at]]
				m.Delivered, m.Overtakes, next.cause = i+1, at > 0, m.Sent
				transit[arc] = slices.Delete(transit[arc], at, at+1)
			}
		}
		if next.Failed {
			h.blamed[s.Node] = true
		} else {
			h.final[s.Node] = h.describe(s.After)
			for _, letter := range s.Effect.Sends {
				to, port := in.Peer(s.Node, letter.Port)
				arc := in.Arc(to, port)
				transit[arc] = append(transit[arc], len(h.Messages))
				h.Messages = append(h.Messages, message{From: s.Node, To: to, Arc: arc, Text: messageText(letter.Message), Sent: i + 1})
			}
		}
		next.After = h.final[s.Node]
		h.Steps = append(h.Steps, next)
	}
}

// locate finds a delivery's message among those on its link, or gives -1. A
// step that was never run has no Before, and no Position either.
func (h *history) locate(transit []int, s checker.Step) int {
	if s.Before == nil && s.Message != nil {
		text := messageText(s.Message)
		return slices.IndexFunc(transit, func(m int) bool { return h.Messages[m].Text == text })
	}
	if s.Position >= len(transit) {
		return -1
	}
	return s.Position
}

func messageText(m model.Message) string { return clip(model.Describe(m), 300) }

// describe adds a state's status and fields to the tables. Texts that differ
// only beyond maxText get different indices, so that they show as changes.
func (h *history) describe(s *model.State) (described state) {
	if s == nil {
		return state{Status: h.status("unknown", true)}
	}
	name := s.Observe().Status
	described.Status = h.status(name, name == model.Asleep)
	for _, f := range s.Fields() {
		if _, known := h.fields[f]; !known {
			h.fields[f] = len(h.Fields)
			h.Fields = append(h.Fields, field{clip(f.Name, maxText), clip(f.Text, maxText)})
		}
		described.Fields = append(described.Fields, h.fields[f])
	}
	return described
}

func (h *history) status(name model.Status, grey bool) int {
	if _, known := h.statuses[name]; !known {
		colour := "grey"
		if !grey {
			coloured := 0
			for _, s := range h.Statuses {
				if s.Colour != "grey" {
					coloured++
				}
			}
			colour = "colour" + strconv.Itoa(coloured%colours)
		}
		h.statuses[name] = len(h.Statuses)
		h.Statuses = append(h.Statuses, status{clip(string(name), maxText), colour})
	}
	return h.statuses[name]
}
