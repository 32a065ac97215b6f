package complete

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type elect struct {
	task.Elector
	stage  int         // of a candidate or a passive entity
	others model.Ports // those that a candidate has not attacked

	// Of a captured entity. Attack is NoPort unless the owner's answer is awaited.
	owner, attack model.Port
	ownerStage    int
}

type (
	capture struct{ stage, id int }
	warning capture
	accept  struct{}
	reject  struct{}
	yes     struct{ stage int }
	no      struct{}
)

func newElect(task.None) *elect { return &elect{attack: model.NoPort} }

func (e *elect) Spontaneously(x *model.Node) {
	e.stage, e.others = 1, x.Ports()
	e.attackNext(x)
	x.Become(candidate)
}

func (e *elect) Receiving(x *model.Node, sender model.Port, m model.Message) {
	switch {
	case x.Finished():
	case m == terminate{}:
		e.finish(x, task.Follower)
	case x.Status() == captured:
		e.serve(x, sender, m)
	default:
		e.fight(x, sender, m)
	}
}

// fight has the rules of an entity that is asleep, a candidate or passive.
func (e *elect) fight(x *model.Node, sender model.Port, m model.Message) {
	switch m := m.(type) {
	case capture:
		if e.resists(x, m) {
			x.Send(sender, reject{})
		} else {
			e.surrender(x, sender, m.stage)
		}
	case warning:
		if e.resists(x, capture(m)) {
			x.Send(sender, no{})
		} else {
			x.Send(sender, yes{m.stage})
			e.retire(x)
		}
	case reject:
		e.retire(x)
	case accept:
		if x.Status() == candidate {
			e.advance(x)
		}
	}
}

// serve has the rules of a captured entity.
func (e *elect) serve(x *model.Node, sender model.Port, m model.Message) {
	if e.attack != model.NoPort && sender != e.owner {
		x.Hold()
		return
	}
	switch m := m.(type) {
	case capture:
		if m.stage < e.ownerStage {
			x.Send(sender, reject{})
		} else {
			e.attack = sender
			x.Send(e.owner, warning(m))
		}
	case no:
		x.Send(e.attack, reject{})
		e.attack = model.NoPort
	case yes:
		e.surrender(x, e.attack, m.stage)
	case warning:
		if m.stage < e.ownerStage {
			x.Send(sender, no{})
		} else {
			x.Send(sender, yes{m.stage})
		}
	}
}

// resists is false of a sleeper, whose stage is 0.
func (e *elect) resists(x *model.Node, c capture) bool {
	return c.stage < e.stage || c.stage == e.stage && c.id > x.ID()
}

func (e *elect) advance(x *model.Node) {
	e.stage++
	x.Count(reached(e.stage))
	if n := x.Degree() + 1; e.stage > n/2 {
		e.win(x)
	} else {
		e.attackNext(x)
	}
}

func (e *elect) attackNext(x *model.Node) {
	next := slices.Collect(e.others.All())[x.Choose(e.others.Len())]
	e.others = e.others.Without(next)
	x.Send(next, capture{e.stage, x.ID()})
}

func (e *elect) retire(x *model.Node) {
	e.others = model.Ports{}
	x.Become(passive)
}

func (e *elect) surrender(x *model.Node, attacker model.Port, stage int) {
	x.Send(attacker, accept{})
	*e = elect{owner: attacker, ownerStage: stage + 1, attack: model.NoPort}
	x.Become(captured)
}

func (e *elect) win(x *model.Node) {
	x.SendAll(terminate{})
	e.finish(x, task.Leader)
}

func (e *elect) finish(x *model.Node, status model.Status) {
	*e = elect{attack: model.NoPort}
	x.Finish(status)
}

// Elect is CompleteElect: a candidate captures the others one at a time, in any
// order, and wins once it has a majority.
var Elect = properties.Elect.SolvedBy(model.Define(newElect), withTerritories(4, properties.Spec{
	Name:         "complete-elect",
	Source:       "Santoro §3.6.1, Figures 3.43 to 3.45",
	Restrictions: properties.Restrictions{Topology: properties.Complete, IDs: true},
	Bounds: []properties.Bound{
		{Of: properties.Messages, Is: "<= 3*n - 1 + 4*attacks"},
		{Of: properties.Messages, Is: "<= 4*n*harmonic(floor(n/2)) + n + 1"},
		{Of: properties.Messages, Is: "= 2*floor(n/2) + n - 1", When: "k == 1"},
		{Of: properties.Time, Is: "= 2*floor(n/2) + 1", When: "k == 1"},
	},
	Variables: []properties.Variable{properties.OfInstance("attacks", "the sum of floor(n/i) for i from 2 to n/2", laterAttacks)},
	ProveUpTo: 3,
	// Attacks go to any port, so this instance has the executions of all of its size.
	Witness: &properties.Example{Graph: "complete:4"},
	Repairs: []string{
		"A sleeping entity becomes a follower on Terminate. Figure 3.43 has no such rule, so one that nobody attacked sleeps for ever.",
		"A captured entity that awaits its owner's answer holds other messages back, but reads Terminate. Figure 3.45 closes its ports, and an owner that has become a follower never answers.",
		"Warning carries the stage and then the id. Figure 3.45 sends them in the opposite order to that in which every rule reads them.",
		"Accept carries nothing. In Figure 3.45 the rule for Yes puts an id in it that the entity does not have.",
		"A passive or captured entity compares stages before it yields, as in the figures. In the prose of §3.6.1 it always yields, and more than n/i entities can reach stage i.",
		"A candidate is leader at stage floor(n/2) + 1. Figure 3.43 does not say how to round.",
		"The bound (3.37), 2.76 n log n - 1.76n + 1, drops Euler's constant from the harmonic number and fails for n = 2 and n = 4. The sum that it comes from holds.",
	},
})).With(electVariants...)

// laterAttacks is the most attacks that can be made after stage 1.
func laterAttacks(in *model.Instance) (sum int) {
	for n, i := in.Nodes(), 2; i <= n/2; i++ {
		sum += n / i
	}
	return sum
}

// reached names the variable that counts the entities that reach a stage.
func reached(stage int) string { return "stage" + strconv.Itoa(stage) }

// withTerritories adds, for each stage i from 2 to last, that at most n/i
// entities ever reach it, since their territories are disjoint.
func withTerritories(last int, s properties.Spec) properties.Spec {
	for i := 2; i <= last; i++ {
		s.Variables = append(s.Variables, properties.Sum(reached(i), fmt.Sprint("the number of entities that reach stage ", i)))
		s.Bounds = append(s.Bounds, properties.Bound{Of: properties.Value(reached(i)), Is: fmt.Sprintf("<= floor(n/%d)", i)})
	}
	return s
}
