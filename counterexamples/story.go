package counterexamples

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// Story tells the counterexample: the instance, the steps, and what is wrong.
// It leaves out the middle of a long execution.
func (c *Counterexample) Story() string { return c.story(40) }

// FullStory is Story with every step.
func (c *Counterexample) FullStory() string { return c.story(0) }

func (c *Counterexample) story(limit int) string {
	setting := Setting(c.Instance)
	if c.Smallest {
		setting += "  This network is the smallest possible: a sweep of all smaller ones has finished.\n"
	}
	text := plain(fmt.Sprintf("Violated: %s. %s.", c.Violation.Property, capitalized(c.Violation.Text)), 1000) + "\n"
	if len(c.Steps) > 20 && strings.HasPrefix(c.Violation.Property, string(properties.Messages)) {
		text += plain("Sent: "+byKind(c.Execution)+".", 1000) + "\n"
	}
	return fmt.Sprintf("%s\n%s\n%s", setting, Steps(c.Execution, limit), text)
}

// byKind counts the messages of each type, the most frequent first.
func byKind(x *checker.Execution) string {
	counts := map[string]int{}
	for _, s := range x.Steps {
		for _, letter := range s.Effect.Sends {
			counts[model.KindOf(letter.Message)]++
		}
	}
	kinds := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return list(kinds, ", ", func(kind string) string { return fmt.Sprint(counts[kind], " ", kind) })
}

// Sentence tells one step of an execution.
func Sentence(x *checker.Execution, step int) string {
	return plain(tell(x.Instance, x.Steps[step]), 300)
}

func capitalized(text string) string {
	if first, _, _ := strings.Cut(text, " "); strings.ContainsAny(first, ".(") || text == "" || text[0] > unicode.MaxASCII {
		return text // it starts with a name from the code
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// plain keeps text from a protocol on one line of limited length, without
// characters that a terminal would obey.
func plain(text string, limit int) string {
	runes := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text))
	if len(runes) > limit {
		return string(runes[:limit]) + " ..."
	}
	return string(runes)
}

func list[T any](items []T, separator string, text func(T) string) string {
	texts := make([]string, min(len(items), 200))
	for i := range texts {
		texts[i] = text(items[i])
	}
	return strings.Join(texts, separator)
}

func numbers(items []int) string { return list(items, ",", strconv.Itoa) }

// Setting describes an instance, a line for each part.
func Setting(in *model.Instance) string {
	var b strings.Builder
	line := func(applies bool, name, text string) {
		if applies {
			fmt.Fprintf(&b, "  %-11s %s\n", name, plain(text, 160))
		}
	}
	links := map[bool]string{true: "FIFO", false: "unordered"}[in.FIFO]
	if in.Links()[0].OneWay {
		links += ", one-way"
	}
	line(true, "network", plain(generators.Format(in.Network), 100)+fmt.Sprintf(" (n = %d, m = %d; %s)", in.Nodes(), len(in.Links()), links))
	nodes := make([]int, min(in.Nodes(), 200))
	for x := range nodes {
		nodes[x] = x
	}
	line(!portsAscend(in.Network), "ports", list(nodes, "; ", func(x int) string {
		var neighbours []int
		for p := range model.Port(in.Degree(x)) {
			neighbours = append(neighbours, in.Neighbour(x, p))
		}
		return fmt.Sprintf("%d to %s", x, numbers(neighbours))
	}))
	if slices.ContainsFunc(in.Links(), func(l model.Link) bool { return l.From.Label == model.Right && l.To.Label == model.Right }) {
		line(true, "right", "unoriented: "+list(nodes, ", ", func(x int) string {
			return fmt.Sprintf("%d to %d", x, in.Neighbour(x, max(in.Labelled(x, model.Right), 0)))
		}))
	}
	line(in.IDs != nil, "ids", numbers(in.IDs))
	line(in.Inputs != nil, "inputs", list(in.Inputs, ",", func(input []int) string { return list(input, ":", strconv.Itoa) }))
	line(true, "initiators", initiators(in))
	line(len(in.Params) > 0, "parameters", list(slices.Sorted(maps.Keys(in.Params)), ", ", func(name string) string {
		return fmt.Sprintf("%s=%d", name, in.Params[name])
	}))
	return b.String()
}

func initiators(in *model.Instance) string {
	text := numbers(in.Initiators)
	switch all := len(in.Initiators) == in.Nodes(); {
	case all && in.Optional:
		text = "any"
	case in.Optional:
		text = "any of " + text
	case all:
		text = "all"
	}
	if in.Simultaneous {
		text += ", simultaneously"
	}
	return text
}

// Steps tells the steps of an execution, a line each, with the line of the rule.
// If there are more than limit, it leaves out the middle; a limit of 0 tells them all.
func Steps(x *checker.Execution, limit int) string {
	var b strings.Builder
	width := len(strconv.Itoa(len(x.Steps)))
	for i := 0; i < len(x.Steps); i++ {
		if skipped := len(x.Steps) - limit; limit > 0 && skipped > 1 && i == limit/3 {
			fmt.Fprintf(&b, "  %*s  ... %d more steps ...\n", width, "", skipped)
			i += skipped
		}
		if x.Loop > 0 && i == len(x.Steps)-x.Loop {
			fmt.Fprintf(&b, "  %*s  and then for ever:\n", width, "")
		}
		fmt.Fprintf(&b, "  %*d. %s", width, i+1, Sentence(x, i))
		if source := x.Source(i); source != "" {
			fmt.Fprintf(&b, "  [%s]", plain(source, 100))
		}
		b.WriteString("\n")
	}
	return b.String()
}

func tell(in *model.Instance, s checker.Step) string {
	text := fmt.Sprintf("node %d ", s.Node)
	switch s.Kind {
	case model.Impulse:
		text += "starts"
	case model.Alarm:
		text += "hears its alarm"
	case model.Delivery:
		text += fmt.Sprintf("gets %s from %s", model.Describe(s.Message), neighbour(in, s.Node, s.Port))
		if s.Position > 0 {
			text += " (out of order)"
		}
	}
	var deeds []string
	if len(s.Choices) > 0 {
		deeds = append(deeds, "chooses "+numbers(s.Choices))
	}
	if s.After == nil {
		return text + ": " + strings.Join(append(deeds, "fails"), "; ")
	}
	if deeds = append(deeds, changes(in, s)...); len(deeds) == 0 {
		return text + map[bool]string{true: ": ignores it", false: ": does nothing"}[s.Kind == model.Delivery]
	}
	return text + ": " + strings.Join(deeds, "; ")
}

// neighbour names the node behind a port, and the port too if links are parallel.
func neighbour(in *model.Instance, node int, port model.Port) string {
	y := in.Neighbour(node, port)
	for p := range model.Port(min(in.Degree(node), 100)) {
		if p != port && in.Neighbour(node, p) == y {
			return fmt.Sprintf("%d (port %d)", y, port)
		}
	}
	return strconv.Itoa(y)
}

// changes lists what a step did.
func changes(in *model.Instance, s checker.Step) (deeds []string) {
	if s.Effect.Held {
		deeds = append(deeds, "holds it back")
	}
	for _, letter := range s.Effect.Released {
		deeds = append(deeds, fmt.Sprintf("takes the held %s from %s", model.Describe(letter.Message), neighbour(in, s.Node, letter.Port)))
	}
	var messages []string
	receivers := map[string][]string{}
	for _, letter := range s.Effect.Sends {
		m := model.Describe(letter.Message)
		if receivers[m] == nil {
			messages = append(messages, m)
		}
		receivers[m] = append(receivers[m], neighbour(in, s.Node, letter.Port))
	}
	if messages != nil {
		deeds = append(deeds, "sends "+list(messages, ", ", func(m string) string { return m + " to " + strings.Join(receivers[m], ",") }))
	}
	if before, after := s.Before.Observe(), s.After.Observe(); before.Status != after.Status {
		deeds = append(deeds, "becomes "+string(after.Status))
	}
	var fields []string
	before := s.Before.Fields()
	for _, field := range s.After.Fields() {
		if !slices.Contains(before, field) && field.Name != "held" {
			fields = append(fields, field.Name+" = "+field.Text)
		}
	}
	if fields != nil {
		deeds = append(deeds, strings.Join(fields, ", "))
	}
	return deeds
}
