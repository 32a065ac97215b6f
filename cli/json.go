package cli

import (
	"strconv"
	"strings"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/counterexamples"
	"github.com/everyway-go/everyway/internal/shell"
)

type reportJSON struct {
	Protocol       string              `json:"protocol"`
	Verdict        checker.Verdict     `json:"verdict"`
	Instances      int                 `json:"instances"`
	Searched       int                 `json:"searched"`
	Sampled        int                 `json:"sampled"`
	ProvedUpTo     int                 `json:"proved_up_to,omitempty"`
	Networks       int                 `json:"networks,omitempty"`
	SampledUpTo    int                 `json:"sampled_up_to,omitempty"`
	Engines        []string            `json:"engines,omitempty"`
	Configurations string              `json:"configurations"`
	Outcomes       string              `json:"outcomes"`
	Messages       *rangeJSON          `json:"messages,omitempty"`
	Time           *rangeJSON          `json:"time,omitempty"`
	Properties     []propertyJSON      `json:"properties"`
	Unreached      []string            `json:"unreached,omitempty"`
	Weakened       []string            `json:"weakened,omitempty"`
	Limit          string              `json:"limit,omitempty"`
	Cheapest       []string            `json:"cheapest,omitempty"`
	Dearest        []string            `json:"dearest,omitempty"`
	Counterexample *counterexampleJSON `json:"counterexample,omitempty"`
}

type rangeJSON struct {
	Min int  `json:"min"`
	Max *int `json:"max"` // null if there is no limit
}

type propertyJSON struct {
	Property string          `json:"property"`
	Verdict  checker.Verdict `json:"verdict"`
}

type counterexampleJSON struct {
	Property string   `json:"property"`
	Text     string   `json:"text"`
	Nodes    int      `json:"nodes"`
	Links    int      `json:"links"`
	Steps    int      `json:"steps"`
	Loop     int      `json:"loop,omitempty"`
	Smallest bool     `json:"smallest"`
	Story    []string `json:"story"`
	Trace    string   `json:"trace,omitempty"`
	Replay   string   `json:"replay,omitempty"`
}

func describeReport(name string, r *checker.Report) reportJSON {
	result := reportJSON{Protocol: name, Verdict: r.Verdict, Instances: r.Searched + r.Sampled, Searched: r.Searched, Sampled: r.Sampled,
		ProvedUpTo: r.ProvedUpTo, Networks: r.Networks, SampledUpTo: r.SampledUpTo, Engines: r.Engines, Configurations: r.Configurations.String(),
		Outcomes: strconv.Itoa(r.Outcomes), Messages: describeRange(r.Messages), Time: describeRange(r.Time), Limit: r.Limit,
		Unreached: r.Unreached}
	for _, p := range r.Properties {
		result.Properties = append(result.Properties, propertyJSON(p))
	}
	return result
}

func describeRange(r checker.Range) *rangeJSON {
	switch {
	case !r.Known:
		return nil
	case r.Max == checker.Unbounded:
		return &rangeJSON{Min: r.Min}
	}
	return &rangeJSON{r.Min, &r.Max}
}

func describeCounterexample(c *counterexamples.Counterexample, path string) *counterexampleJSON {
	described := &counterexampleJSON{Property: c.Violation.Property, Text: c.Violation.Text, Nodes: c.Instance.Nodes(), Links: len(c.Instance.Links()),
		Steps: len(c.Steps), Loop: c.Loop, Smallest: c.Smallest, Story: lines(counterexamples.Steps(c.Execution, 40)), Trace: path}
	if path != "" {
		described.Replay = "everyway replay " + shell.Path(path)
	}
	return described
}

func lines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}
