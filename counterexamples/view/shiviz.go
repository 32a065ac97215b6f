package view

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/everyway-go/everyway/counterexamples"
)

// The pattern of an entry, and a blank line for "there is one execution".
const shivizHeader = `(?<host>\S*) (?<clock>{.*})\n(?<event>.*)` + "\n\n"

// ShiViz writes a log that the ShiViz visualizer opens as a file. Each entity
// has an event for its initial status, and one for each of its steps. The last
// event also tells the violation.
//
// ShiViz infers arrows from clocks, so it draws none for a message that tells
// its receiver of no new event, such as one that was overtaken.
func ShiViz(w io.Writer, c *counterexamples.Counterexample) error {
	h, err := newHistory(c)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // keeps the first error for Flush
	_, _ = out.WriteString(shivizHeader)
	left := len(h.Initial) + len(h.Steps)
	log := func(node int, now clock, text string) {
		if left--; left == 0 && h.Violated {
			text += fmt.Sprintf(" [%s. %s]", h.Verdict, h.Reason)
		}
		_, _ = fmt.Fprintf(out, "node%d %s\n%s\n", node, now, text)
	}
	latest := make([]clock, len(h.Initial))
	for x, s := range h.Initial {
		latest[x] = make(clock, len(latest))
		latest[x][x] = 1
		log(x, latest[x], fmt.Sprintf("node %d is %s", x, h.Statuses[s.Status].Name))
	}
	stamps := make([]clock, len(h.Steps))
	for i, s := range h.Steps {
		now := slices.Clone(latest[s.Node])
		if s.cause > 0 {
			for x, count := range stamps[s.cause-1] {
				now[x] = max(now[x], count)
			}
		}
		now[s.Node]++
		stamps[i], latest[s.Node] = now, now
		text := fmt.Sprintf("%d. %s", i+1, s.Sentence)
		if h.Loop > 0 && i+1 >= h.Loop {
			text += " [repeats for ever]"
		}
		log(s.Node, now, text)
	}
	return out.Flush()
}

// A clock counts, for each node, its events that are known.
type clock []int32

// String is a JSON object without the zeros.
func (c clock) String() string {
	var entries []string
	for x, count := range c {
		if count > 0 {
			entries = append(entries, fmt.Sprintf(`"node%d":%d`, x, count))
		}
	}
	return "{" + strings.Join(entries, ",") + "}"
}
