package checker_test

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// flood makes every entity call deed once, when it first hears.
func flood[S any](deed func(s *S, x *model.Node)) properties.Claim {
	return rules[S]{
		start: func(_ *S, x *model.Node) {
			x.SendAll("hello")
			x.Finish("done")
		},
		receive: func(s *S, x *model.Node, from model.Port, m model.Message) {
			if !x.Finished() {
				x.SendExcept(from, m)
				x.Finish("done")
				deed(s, x)
			}
		},
	}.claim()
}

func TestImpureHandlersAreNamed(t *testing.T) {
	var global atomic.Int64
	for name, read := range map[string]func() int{
		"global": func() int { return int(global.Add(1)) },
		"clock":  func() int { return int(time.Now().UnixNano()) },
		"rand":   func() int { return rand.IntN(1000) },
		"map order": func() (first int) {
			for first = range map[int]bool{1: true, 2: true, 3: true, 4: true, 5: true, 6: true, 7: true, 8: true} {
				break
			}
			return first
		},
	} {
		claim := flood(func(s *int, _ *model.Node) { *s = read() })
		for _, options := range []checker.Options{{}, {Engine: checker.Sample}, exhaustive["plain"], exhaustive["symbolic"]} {
			found := violation(t, claim, "ring:4", options, properties.Purity)
			assert.Contains(t, found.Violation.Text, "machine.Receiving is impure", name)
			assert.Contains(t, found.Story(), `gets "hello"`, name)
		}
	}
}

// Running a handler twice in a row would give the same answer both times.
func TestAGlobalThatAnotherEntityWritesIsFound(t *testing.T) {
	var highest int
	claim := flood(func(s *int, x *model.Node) {
		highest = max(highest, x.Degree())
		*s = highest
	})
	for _, graph := range []string{"", "edges:0-1,1-2,2-3,2-4"} {
		highest = 0
		violation(t, claim, graph, checker.Options{Workers: 1}, properties.Purity)
	}
}

func TestMisbehavingHandlersGiveAShrunkTrace(t *testing.T) {
	for text, deed := range map[string]func(x *model.Node){
		"panics: runtime error: index out of range": func(x *model.Node) { _ = []int{}[x.Degree()] },
		"sends on port 7, which does not exist":     func(x *model.Node) { x.Send(7, "hello") },
		"needs the restriction IDs":                 func(x *model.Node) { x.ID() },
		"needs the restriction Knows: model.Size":   func(x *model.Node) { x.N() },
		"leaves the terminal status done":           func(x *model.Node) { x.Become("busy") },
		"func() is a func":                          func(x *model.Node) { x.Send(0, func() {}) },
		"messages in one action": func(x *model.Node) {
			for {
				x.Send(0, "more")
			}
		},
		"sends on port -1": func(x *model.Node) {
			defer func() { _ = recover() }()
			x.Send(model.NoPort, "hello")
		},
	} {
		claim := flood(func(_ *int, x *model.Node) {
			if x.Degree() >= 3 {
				deed(x)
			}
		})
		found := violation(t, claim, "random:30,60", checker.Options{}, properties.Actions)
		assert.Contains(t, found.Violation.Text, text)
		assert.Contains(t, found.Story(), "fails  [actions_test.go:")
		assert.Equal(t, []int{4, 3, 2}, []int{found.Instance.Nodes(), len(found.Instance.Links()), len(found.Steps)}, text)
	}
}

func TestAHandlerThatNeverReturnsIsAViolationWithATrace(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	always := flood(func(*int, *model.Node) { <-release })
	// No sample meets this order, so an exhaustive engine has to.
	rarely := rules[int]{
		start: func(_ *int, x *model.Node) {
			for i := range 6 {
				x.Send(0, i)
			}
		},
		receive: func(next *int, _ *model.Node, _ model.Port, m model.Message) {
			if m == []int{3, 1, 4, 0, 5, 2}[*next] {
				if *next++; *next == 6 {
					<-release
				}
			}
		},
	}.claim()
	eachEngine(t, func(t *testing.T, options checker.Options) {
		options.HandlerTimeout = 300 * time.Millisecond
		for steps, claim := range map[int]properties.Claim{2: always, 7: rarely} {
			found := violation(t, claim, "path:2", options, properties.Actions)
			assert.Contains(t, found.Violation.Text, "machine.Receiving does not return")
			assert.Len(t, found.Steps, steps)
		}
	})
}

// toldApart checks that two orders of arrival, remembered in some way, stay two outcomes.
func toldApart[S any](t *testing.T, remember func(s *S, value int), recall func(s *S) int) {
	t.Helper()
	type state struct {
		hidden S
		seen   int
	}
	claim := rules[state]{
		start: func(_ *state, x *model.Node) {
			x.Send(0, 1)
			x.Send(0, 2)
		},
		receive: func(s *state, x *model.Node, from model.Port, m model.Message) {
			switch s.seen++; {
			case m == "echo":
				x.Send(from, "reveal")
			case s.seen == 1:
				remember(&s.hidden, m.(int))
			case s.seen == 2:
				x.Send(from, "echo")
			}
		},
		output: func(s *state) int {
			if s.seen < 3 {
				return 0
			}
			return recall(&s.hidden)
		},
	}.claim()
	for name, options := range exhaustive {
		report, _ := verify(t, claim, "path:2", options)
		assert.Equal(t, 2, report.Outcomes, "%T under %s", new(S), name)
	}
}

func TestStatesThatDifferOnlyDeepInsideAreToldApart(t *testing.T) {
	toldApart(t, func(s *struct{ hidden int }, v int) { s.hidden = v }, func(s *struct{ hidden int }) int { return s.hidden })
	toldApart(t, func(s *map[string]int, v int) { *s = map[string]int{"a": 0, "b": v} }, func(s *map[string]int) int { return (*s)["b"] })
	toldApart(t, func(s *[]int, v int) { *s = []int{0, v} }, func(s *[]int) int { return (*s)[1] })
	toldApart(t, func(s **int, v int) { *s = &v }, func(s **int) int { return **s })
	toldApart(t, func(s *model.Message, v int) { *s = []model.Message{int8(0), uint8(0)}[v-1] }, func(s *model.Message) int { return len(model.KindOf(*s)) })
}
