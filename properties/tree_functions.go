package properties

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

// maxOperand keeps the sum of all inputs from overflowing.
const maxOperand = 1 << 30

func checkOperand(node, value int) error {
	if value < -maxOperand || value > maxOperand {
		return fmt.Errorf("the input %d of node %d is beyond ±%d", value, node, maxOperand)
	}
	return nil
}

// operands gives each node one number, or none for nil, which an [Example]
// writes as a lone colon.
var operands = &Inputs{
	Draw: func(src Source, in *model.Instance) [][]int {
		inputs := make([][]int, in.Nodes())
		for x := range inputs {
			if src.Choose(2) == 0 {
				inputs[x] = []int{drawOperand(src)}
			}
		}
		return inputs
	},
	Check: func(in *model.Instance) error {
		for x, input := range in.Inputs {
			if len(input) > 1 {
				return fmt.Errorf("node %d has %d inputs: it takes one or none", x, len(input))
			}
			if err := checkOperand(x, operand(in, x).Value); err != nil {
				return err
			}
		}
		return nil
	},
	Enumerated: "every assignment of two values and nil",
}

// drawOperand enumerates 3 and -4, and draws from -100 to 99.
func drawOperand(src Source) int { return (103+193*src.Vary(2, 200))%200 - 100 }

func operand(in *model.Instance, node int) task.Operand {
	if len(in.Inputs[node]) == 0 {
		return task.Operand{}
	}
	return task.Operand{Held: true, Value: in.Inputs[node][0]}
}

// evaluation is a problem in which all output one function of the values that
// are not nil. With no values they output the zero O.
func evaluation[O comparable](name, summary string, of func(values []int) O) Problem[task.Operand, O] {
	return Problem[task.Operand, O]{
		Name: name, Summary: summary, Inputs: operands, Input: operand,
		Final: func(in *model.Instance, entities []Seen[O]) error {
			var want O
			if values := slices.Concat(in.Inputs...); len(values) > 0 {
				want = of(values)
			}
			return each(entities, func(int) O { return want })
		},
		Invariants: []Invariant[O]{WriteOnce[O]()},
	}
}

// FunctionEvaluation is the problem of §2.6.3, for an associative and
// commutative f. A node has one input, or none.
func FunctionEvaluation(f func(a, b int) int) Problem[task.Operand, task.Operand] {
	return evaluation("function-evaluation", "every entity outputs the function of the inputs that are not nil", func(values []int) task.Operand {
		result := values[0]
		for _, value := range values[1:] {
			result = f(result, value)
		}
		return task.Operand{Held: true, Value: result}
	})
}

// Averaging is FunctionEvaluation for the average, which is exact.
var Averaging = evaluation("averaging", "every entity outputs the average of the inputs that are not nil", func(values []int) task.Mean {
	mean := new(big.Rat)
	for _, value := range values {
		mean.Add(mean, big.NewRat(int64(value), int64(len(values))))
	}
	return task.Mean{Numerator: int(mean.Num().Int64()), Denominator: int(mean.Denom().Int64())}
})
