package model_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/seeded"
	"github.com/everyway-go/everyway/model"
)

func TestMain(m *testing.M) { seeded.Main(m) }

// scripted logs what it takes, and leaves the rest to its rule. The impulse
// comes to the rule as a nil message.
type scripted struct {
	model.Fixed[rule]
	log []model.Message
}

type rule func(s *scripted, x *model.Node, from model.Port, m model.Message)

func (s *scripted) Spontaneously(x *model.Node)                               { s.Get()(s, x, model.NoPort, nil) }
func (s *scripted) When(x *model.Node)                                        { s.Get()(s, x, model.NoPort, "ring") }
func (s *scripted) Receiving(x *model.Node, from model.Port, m model.Message) { s.Get()(s, x, from, m) }
func (s *scripted) Output(model.Status) ([]model.Message, bool)               { return s.log, true }

func protocol(r rule) model.Protocol[int, []model.Message] {
	fixed := model.Fix(r)
	return model.Define(func(int) *scripted { return &scripted{Fixed: fixed} })
}

// pair is two nodes, of which node 0 initiates.
func pair(r rule) *model.System {
	return &model.System{Instance: &model.Instance{Network: generators.Path(2), Initiators: []int{0}}, Rules: protocol(r).Rules()}
}

var start = model.Event{Kind: model.Impulse}

func deliver(m model.Message) model.Event {
	return model.Event{Kind: model.Delivery, Node: 1, Message: m}
}

func after(t *testing.T, sys *model.System, events ...model.Event) model.Configuration {
	t.Helper()
	c, err := sys.Initial()
	require.NoError(t, err)
	for _, e := range events {
		c, _, err = model.Step(c, e)
		require.NoError(t, err)
	}
	return c
}

func logOf(c model.Configuration, node int) []model.Message {
	return c.State(node).Observe().Output.([]model.Message)
}

// sends makes the initiator send the messages, and leaves the rest to r.
func sends(r rule, messages ...model.Message) rule {
	return func(s *scripted, x *model.Node, from model.Port, m model.Message) {
		if m != nil {
			r(s, x, from, m)
			return
		}
		for _, m := range messages {
			x.SendAll(m)
		}
	}
}

func logs(s *scripted, _ *model.Node, _ model.Port, m model.Message) { s.log = append(s.log, m) }

// The rules change in place all that they can reach: state, messages taken and
// messages sent.
func TestStepChangesNoConfiguration(t *testing.T) {
	sys := pair(func(s *scripted, x *model.Node, _ model.Port, m model.Message) {
		numbers, _ := m.([]int)
		if len(numbers) == 2 && len(s.log) == 0 {
			numbers[0]++
			x.Hold()
			return
		}
		for _, old := range s.log {
			old.([]int)[0]++
		}
		if numbers = append(numbers, 0); len(numbers) < 4 {
			x.SendAll(numbers)
			x.SendAll(append(numbers, 7))
		}
		numbers[0]--
		s.log = append(s.log, numbers)
	})
	rapid.Check(t, func(t *rapid.T) {
		initial, err := sys.Initial()
		require.NoError(t, err)
		configurations, pictures := []model.Configuration{initial}, []string{picture(initial)}
		for range 20 {
			c := rapid.SampledFrom(configurations).Draw(t, "from")
			if events := c.Enabled(); events != nil {
				e := rapid.SampledFrom(events).Draw(t, "event")
				next, _, err := model.Step(c, e)
				require.NoError(t, err)
				again, _, _ := model.Step(c, e)
				require.Empty(t, cmp.Diff(next, again))
				configurations, pictures = append(configurations, next), append(pictures, picture(next))
			}
		}
		for i, c := range configurations {
			require.Equal(t, pictures[i], picture(c))
		}
	})
}

func picture(c model.Configuration) string {
	return fmt.Sprint(c.State(0).Fields(), c.State(1).Fields(), c.InTransit(0, 0), c.InTransit(1, 0), logOf(c, 0), logOf(c, 1))
}

func TestLinksKeepOrderOnlyIfFIFO(t *testing.T) {
	sys := pair(sends(logs, "a", "b", "a"))
	assert.Equal(t, []model.Event{deliver("a"), deliver("b")}, after(t, sys, start).Enabled())
	sys.FIFO = true
	assert.Equal(t, []model.Event{deliver("a")}, after(t, sys, start).Enabled())
	_, _, err := model.Step(after(t, sys, start), deliver("b"))
	assert.ErrorIs(t, err, model.ErrNotEnabled)
}

func TestOneWayParallelAndSelfLinks(t *testing.T) {
	end := func(node int, port model.Port) model.End { return model.End{Node: node, Port: port} }
	g, err := model.NewNetwork(2, []model.Link{
		{From: end(0, 0), To: end(1, 1)}, {From: end(1, 0), To: end(0, 1), OneWay: true}, {From: end(0, 2), To: end(0, 2)},
	}, model.Family{})
	require.NoError(t, err)
	sys := pair(sends(logs, "a"))
	sys.Network = g
	assert.Equal(t, []model.Event{{Kind: model.Delivery, Node: 0, Port: 2, Message: "a"}, {Kind: model.Delivery, Node: 1, Port: 1, Message: "a"}},
		after(t, sys, start).Enabled())

	sys.Rules = protocol(func(_ *scripted, x *model.Node, _ model.Port, _ model.Message) { x.Send(1, "a") }).Rules()
	_, _, err = model.Step(after(t, sys), start)
	assert.ErrorContains(t, err, "against the direction")
}

func TestAClosedPortMakesAConfigurationFinal(t *testing.T) {
	c := after(t, pair(sends(func(_ *scripted, x *model.Node, from model.Port, _ model.Message) { x.Close(from) }, "a", "b")), start, deliver("a"))
	assert.True(t, c.Final())
	assert.Empty(t, c.Enabled())
	assert.Equal(t, []model.Message{"b"}, c.InTransit(1, 0))
}

func inOrder(s *scripted, x *model.Node, _ model.Port, m model.Message) {
	if m != len(s.log) {
		x.Hold()
		return
	}
	s.log = append(s.log, m)
}

func TestHeldMessagesComeBackUntilNoneIsTaken(t *testing.T) {
	sys := pair(sends(inOrder, 0, 1, 2))
	assert.Equal(t, 2, after(t, sys, start, deliver(2), deliver(1)).State(1).Held())
	c := after(t, sys, start, deliver(2), deliver(1), deliver(0))
	assert.Equal(t, []model.Message{0, 1, 2}, logOf(c, 1))
	assert.True(t, c.Equal(after(t, sys, start, deliver(0), deliver(1), deliver(2))))
}

func TestImpulsesLapseUnlessCounted(t *testing.T) {
	sys := pair(sends(func(_ *scripted, x *model.Node, _ model.Port, _ model.Message) { x.Become("awake") }, "a"))
	sys.Initiators = []int{0, 1}
	assert.False(t, after(t, sys, start, deliver("a")).State(1).Impulse())
	assert.False(t, after(t, sys, start).State(0).Impulse())
	sys.Impulses = 2
	assert.True(t, after(t, sys, start, deliver("a")).State(1).Impulse())
	assert.True(t, after(t, sys, start).State(0).Impulse())
	assert.False(t, after(t, sys, start, start).State(0).Impulse())
}

func TestOptionalAndSimultaneousImpulses(t *testing.T) {
	sys := pair(sends(logs, "a"))
	sys.Initiators = []int{0, 1}
	assert.False(t, after(t, sys, start, deliver("a")).Final())
	sys.Optional = true
	assert.False(t, after(t, sys).Final(), "nobody has initiated")
	assert.True(t, after(t, sys, start, deliver("a")).Final())
	sys.Optional, sys.Simultaneous = false, true
	assert.Equal(t, []model.Event{{Kind: model.Impulse, Node: 1}}, after(t, sys, start).Enabled())
}

func TestFinishStillReactsButHaltDoesNot(t *testing.T) {
	for want, end := range []func(*model.Node, model.Status){(*model.Node).Halt, (*model.Node).Finish} {
		c := after(t, pair(sends(func(s *scripted, x *model.Node, _ model.Port, m model.Message) {
			s.log = append(s.log, m)
			x.SetAlarm()
			end(x, "done")
		}, "a", "b")), start, deliver("a"), deliver("b"))
		assert.Len(t, logOf(c, 1), 1+want)
		assert.True(t, c.Final(), "the alarm is cancelled")
	}
}

func TestAnAlarmRingsOnce(t *testing.T) {
	sys := pair(func(s *scripted, x *model.Node, _ model.Port, m model.Message) {
		if s.log = append(s.log, m); m == nil {
			x.SetAlarm()
		}
	})
	assert.False(t, after(t, sys, start).Final())
	c := after(t, sys, start, model.Event{Kind: model.Alarm})
	assert.Equal(t, []model.Message{nil, "ring"}, logOf(c, 0))
	assert.True(t, c.Final())
}

func TestEveryOutcomeComesOnceWithItsWeight(t *testing.T) {
	c := after(t, pair(func(_ *scripted, x *model.Node, _ model.Port, _ model.Message) {
		if x.Choose(2) == 1 && x.Flip() {
			x.Weighted(1, 4)
		}
	}))
	var outcomes []string
	for e, more := start, true; more; more = e.Choices != nil {
		_, effect, err := model.Step(c, e)
		require.NoError(t, err)
		outcomes, e.Choices = append(outcomes, fmt.Sprint(effect.Choices)), effect.NextAnswers()
	}
	assert.Equal(t, []string{"[{0 2 0 0}]", "[{1 2 0 0} {0 2 1 2}]", "[{1 2 0 0} {1 2 1 2} {0 2 1 5}]", "[{1 2 0 0} {1 2 1 2} {1 2 4 5}]"}, outcomes)
}

// Engines share an action between nodes with equal views, so whatever a rule
// can learn must show in the view.
func TestNodesWithEqualViewsLearnTheSame(t *testing.T) {
	questions := map[model.Knowledge]func(x *model.Node) model.Message{
		0:                  func(x *model.Node) model.Message { return fmt.Sprint(x.Degree(), x.Ports(), x.Param("c")) },
		model.OwnID:        func(x *model.Node) model.Message { return x.ID() },
		model.Size:         func(x *model.Node) model.Message { return x.N() },
		model.Labels:       func(x *model.Node) model.Message { return fmt.Sprint(x.Label(0), x.Left(), x.Toward(model.East)) },
		model.Weights:      func(x *model.Node) model.Message { return x.Weight(0) },
		model.NeighbourIDs: func(x *model.Node) model.Message { return x.NeighbourID(0) },
		model.Map:          func(x *model.Node) model.Message { return x.Map() },
		model.Dimensions:   func(x *model.Node) model.Message { return fmt.Sprint(x.Dimensions()) },
	}
	for knows, ask := range questions {
		answers := map[string]string{}
		for i, graph := range []string{"ring:3", "ring:4", "mesh:2x2", "mesh:2x3", "mesh:3x2", "edges:0-1:4,1-2:5,0-2:6", "path:3"} {
			sys := pair(func(s *scripted, x *model.Node, _ model.Port, _ model.Message) { s.log = []model.Message{ask(x)} })
			sys.Network, _ = generators.Parse(nil, graph)
			sys.IDs, sys.Initiators, sys.Params = []int{5, 2, 7, 1, 9, 3}[:sys.Nodes()], []int{0, 1, 2}, map[string]int{"c": i / 6}
			if _, _, err := model.Step(after(t, sys), start); knows != 0 {
				require.ErrorContains(t, err, "needs the restriction")
			}
			sys.Knows = knows
			for x := range 3 {
				view, answer := string(sys.AppendView(nil, x)), fmt.Sprint(logOf(after(t, sys, model.Event{Node: x}), x))
				if earlier, ok := answers[view]; ok {
					assert.Equal(t, earlier, answer, knows)
				}
				answers[view] = answer
			}
		}
	}
}

type (
	quiet     struct{}
	misspelt  struct{ quiet }
	misshapen struct{ quiet }
	byValue   struct{ quiet }
)

func (quiet) Receiving(*model.Node, model.Port, model.Message) {}
func (quiet) Output(model.Status) (int, bool)                  { return 0, false }
func (*misspelt) Spontaneous(*model.Node)                      {}
func (*misshapen) When(*model.Node, int)                       {}
func (*byValue) Spontaneously(*model.Node)                     {}

func TestANearMissIsRejected(t *testing.T) {
	require.NoError(t, model.Define(func(int) quiet { return quiet{} }).Rules().Validate())
	require.ErrorContains(t, model.Define(func(int) *misspelt { return nil }).Rules().Validate(), "misspelt.Spontaneous would never be called")
	require.ErrorContains(t, model.Define(func(int) *misshapen { return nil }).Rules().Validate(), "the rule is When(x *model.Node)")
	require.ErrorContains(t, model.Define(func(int) byValue { return byValue{} }).Rules().Validate(), "must return *byValue")
}

func TestPortsAgreeWithASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var set model.Ports
		var list []model.Port
		for _, p := range rapid.SliceOf(rapid.Map(rapid.IntRange(0, 200), func(p int) model.Port { return model.Port(p) })).Draw(t, "toggled") {
			if i, has := slices.BinarySearch(list, p); has {
				set, list = set.Without(p), slices.Delete(list, i, i+1)
			} else {
				set, list = set.With(p), slices.Insert(list, i, p)
			}
			require.Equal(t, slices.Contains(list, p), set.Has(p))
		}
		require.True(t, slices.Equal(list, slices.Collect(set.All())))
		require.Equal(t, model.PortsOf(list...), set)
		require.Equal(t, []any{len(list), len(list) == 0, append(list, model.NoPort)[0]}, []any{set.Len(), set.Empty(), set.First()})
		half := len(list) / 2
		require.Equal(t, model.PortsOf(list[:half]...), set.Minus(model.PortsOf(list[half:]...)))
	})
}

func TestAStageCanStartAfresh(t *testing.T) {
	once := protocol(func(_ *scripted, x *model.Node, _ model.Port, _ model.Message) {
		x.SendAll("round")
		x.Halt("done")
	})
	c := after(t, pair(func(_ *scripted, x *model.Node, _ model.Port, _ model.Message) {
		var stage model.Stage[[]model.Message]
		for range 2 {
			model.StartStage(x, &stage, func(m model.Message) model.Message { return m }, once, 0, true)
		}
	}), start)
	assert.Len(t, c.InTransit(1, 0), 2)
}

func TestAnInitialStateMayNotShareMemory(t *testing.T) {
	sys := pair(logs)
	sys.Rules = model.Define(func(int) *scripted {
		shared := []int{1}
		return &scripted{log: []model.Message{shared, shared}}
	}).Rules()
	_, err := sys.Initial()
	assert.ErrorContains(t, err, "scripted.log[1] shares memory with scripted.log[0]")
}
