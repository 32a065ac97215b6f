package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// notifying is what Figs. 2.22 and 2.23 share: the saturated entities have the
// result, and notify all others of it.
type notifying[V any] struct{ result V }

func (s *notifying[V]) Prepare(*model.Node) V { return s.result }

func (s *notifying[V]) Adopt(result V) { s.result = result }

func (s *notifying[V]) Resolve(x *model.Node, parent model.Port) {
	x.SendExcept(parent, resolution[V]{s.result})
	x.Finish(done)
}

type function struct {
	notifying[task.Operand]
	f model.Fixed[func(a, b int) int]
}

func newFunction(f func(a, b int) int) func(task.Operand) *function {
	fixed := model.Fix(f)
	return func(own task.Operand) *function { return &function{notifying[task.Operand]{own}, fixed} }
}

func (s *function) Process(_ *model.Node, _ model.Port, received task.Operand) {
	if !s.result.Held {
		s.result = received
	} else if received.Held {
		s.result.Value = s.f.Get()(s.result.Value, received.Value)
	}
}

func (s *function) Output(status model.Status) (task.Operand, bool) { return s.result, status == done }

// FunctionTreeOf evaluates an associative and commutative f in a tree.
func FunctionTreeOf(f func(a, b int) int) properties.Claim {
	return properties.FunctionEvaluation(f).SolvedBy(saturate(newFunction(f)), resolved("function-tree", "Santoro §2.6.3, Figs. 2.19 and 2.22", 4))
}

// FunctionTree is FunctionTreeOf the sum, which shows a value that is counted
// twice where the minimum would hide it.
var FunctionTree = FunctionTreeOf(add).With(functionVariants...)

func add(a, b int) int { return a + b }
