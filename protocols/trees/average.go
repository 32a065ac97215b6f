package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

type tally struct{ sum, size int }

type average struct{ notifying[tally] }

func newAverage(own task.Operand) *average {
	s := new(average)
	if own.Held {
		s.result = tally{own.Value, 1}
	}
	return s
}

func (s *average) Process(_ *model.Node, _ model.Port, received tally) {
	s.result = tally{s.result.sum + received.sum, s.result.size + received.size}
}

func (s *average) Output(status model.Status) (task.Mean, bool) {
	if status != done || s.result.size == 0 {
		return task.Mean{}, status == done
	}
	divisor := s.result.size
	for rest := max(s.result.sum, -s.result.sum); rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	return task.Mean{Numerator: s.result.sum / divisor, Denominator: s.result.size / divisor}, true
}

// AverageTree computes the average of the values in a tree.
var AverageTree = properties.Averaging.SolvedBy(saturate(newAverage), resolved("average-tree", "Santoro §2.6.3, Figs. 2.19 and 2.23", 4,
	"An entity without a value starts with size 0. Fig. 2.23 counts every entity, although the average is that of the relevant values.",
)).With(averageVariants...)
