package trees

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

const (
	minimum model.Status = "minimum"
	large   model.Status = "large"
)

type minF struct {
	plugin.Saturation[int]
	value, min int
}

func newMinF(value int) *minF { return &minF{value: value, min: value} }

func (s *minF) Spontaneously(x *model.Node) { s.Start(x, model.NoPort, s) }

func (s *minF) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if !s.Handle(x, sender, m, s) {
		s.min = m.(resolution[int]).value
		s.Resolve(x)
	}
}

func (s *minF) Prepare(*model.Node) int { return s.min }

func (s *minF) Process(_ *model.Node, _ model.Port, value int) { s.min = min(s.min, value) }

func (s *minF) Resolve(x *model.Node) {
	x.SendExcept(s.Parent, resolution[int]{s.min})
	if s.value == s.min {
		x.Finish(minimum)
	} else {
		x.Finish(large)
	}
}

func (s *minF) Output(status model.Status) (task.Minimum, bool) {
	return task.Minimum{Value: s.min, Mine: status == minimum}, status == minimum || status == large
}

// MinFTree finds the smallest value in a tree by saturation.
var MinFTree = properties.MinFinding.SolvedBy(model.Define(newMinF), resolved("minf-tree", "Santoro §2.6.2, Figs. 2.19 and 2.21", 5,
	"The time is less than (2.27) says: the notification of the far side starts before the second entity is saturated.",
)).With(minFVariants...)
