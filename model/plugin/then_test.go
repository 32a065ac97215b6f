package plugin_test

import (
	"fmt"
	"testing"

	"github.com/everyway-go/everyway"
	"github.com/everyway-go/everyway/internal/seeded"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

func TestMain(m *testing.M) { seeded.Main(m) }

// exchange waits for its alarm, tells its value to its neighbours, and adds up
// theirs, taking one from each port in turn.
type exchange struct{ own, sum, heard int }

type value struct{ of int }

func (e *exchange) Spontaneously(x *model.Node) {
	for p := range x.Ports().Without(0).All() {
		x.Close(p)
	}
	x.SetAlarm()
	x.Become("waiting")
}

func (e *exchange) When(x *model.Node) {
	x.SendAll(value{e.own})
	x.Become("listening")
}

func (e *exchange) Receiving(x *model.Node, _ model.Port, m model.Message) {
	if x.Status() == model.Asleep {
		e.Spontaneously(x)
	}
	if x.Status() == "waiting" {
		x.Hold()
	} else if e.sum, e.heard = e.sum+m.(value).of, e.heard+1; e.heard < x.Degree() {
		x.Open(model.Port(e.heard))
	} else {
		x.Finish("done")
	}
}

func (e *exchange) Output(status model.Status) (int, bool) { return e.sum, status == "done" }

// Both stages send the same type, close ports, hold messages and use the alarm,
// so any leak from one to the other shows in the result.
func TestThenKeepsItsStagesApart(t *testing.T) {
	degrees := model.Define(func(task.None) *exchange { return &exchange{own: 1} })
	sums := model.Define(func(own int) *exchange { return &exchange{own: own} })
	problem := properties.Problem[task.None, int]{Final: func(in *model.Instance, entities []properties.Seen[int]) error {
		for x, e := range entities {
			for p := range model.Port(in.Degree(x)) {
				e.Output -= in.Degree(in.Neighbour(x, p))
			}
			if e.Output != 0 {
				return fmt.Errorf("node %d does not have the sum of its neighbours' degrees", x)
			}
		}
		return nil
	}}
	everyway.Check(t, problem.SolvedBy(plugin.Then(degrees, func(_ task.None, degree int) (int, bool) { return degree, true }, sums), properties.Spec{
		Restrictions: properties.Restrictions{Start: properties.AllInitiators, Simultaneous: true},
		Bounds:       []properties.Bound{{Of: properties.MessagesOf("value"), Is: "= 4*m"}},
		ProveUpTo:    3,
	}))
}
