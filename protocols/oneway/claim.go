package oneway

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

var fifoRing = properties.Restrictions{Topology: properties.Ring, Direction: properties.OneWay, IDs: true, FIFO: true}

// recordable is the limit of [model.Node.Record], which an id may exceed.
const recordable = 1 << 30

var (
	lastValue = properties.Highest("last", "the value that the leader holds, modulo 2^30")
	lastStage = properties.Highest("stages", "the stage of the envelope that makes the leader")
	sFk       = properties.OfRun("sFk", "the largest s with Fib(s+1) <= k", func(r properties.Run) int {
		return cyclic.FibonacciSteps(len(r.Initiated()))
	})
)

// rightValue says that the values migrate as the oracle has them do.
var rightValue = properties.Bound{Of: properties.Value(lastValue.Name), Is: "= v"}

// fibonacciBounds are (3.24) and (3.26): every stage costs n, and so does Notify.
var fibonacciBounds = []properties.Bound{
	{Of: properties.Messages, Is: "= n*s + n"},
	{Of: properties.Messages, Is: "<= n*sFk + n"},
	{Of: properties.Messages, Is: "<= 1.4405*n*log2(k) + 2*n"},
	rightValue,
}

// playedBy claims that a protocol elects the leader that the oracle predicts.
// Its bounds can name the oracle's s and v.
func (o oracle) playedBy(protocol model.Protocol[task.None, task.Role], spec properties.Spec) properties.Claim {
	spec.Variables = append(spec.Variables, lastValue,
		o.variable("s", "the number of stages, played sequentially", func(g game) int { return len(g.stages) }),
		o.variable("v", "the last value, played sequentially, modulo 2^30", func(g game) int { return g.lastValue() % recordable }))
	return properties.ElectAs(func(in *model.Instance, initiated []int) int {
		return cyclic.Around(in)[o.play(in, initiated).leader]
	}).SolvedBy(protocol, spec)
}

func (o oracle) variable(name, means string, of func(game) int) properties.Variable {
	return properties.OfRun(name, means, func(r properties.Run) int { return of(o.play(r.Instance, r.Initiated())) })
}

// ordered claims all that c does for a protocol that needs no FIFO links.
func ordered(c properties.Claim, protocol model.Protocol[task.None, task.Role], source string) properties.Claim {
	c.Name, c.Source, c.Rules = c.Name+"-ordered", source, protocol.Rules()
	c.FIFO, c.Repairs, c.Variants = false, nil, nil
	return c
}

// withAnyWinner adds variants that may elect another leader than the oracle's,
// so that they fail only by what they cost.
func withAnyWinner(c properties.Claim, variants ...properties.Variant) properties.Claim {
	predicted := c.Problem
	c.Problem = properties.Elect.SolvedBy(model.Protocol[task.None, task.Role]{}, c.Spec).Problem
	c = c.With(variants...)
	c.Problem = predicted
	return c
}

// protocol is that of the entities E, which start from their zero value.
func protocol[E any, P interface {
	*E
	model.Decider[task.Role]
}]() model.Protocol[task.None, task.Role] {
	return model.Define(func(task.None) P { return new(E) })
}
