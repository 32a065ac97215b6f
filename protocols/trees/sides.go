package trees

import "github.com/everyway-go/everyway/model"

// sides holds the weight of each neighbour's side of the tree, by port, and
// the entity's own. A side that has not been heard weighs nothing.
type sides struct {
	own     int
	weights []int
}

func (s *sides) Prepare(*model.Node) int { return s.total() }

func (s *sides) Process(x *model.Node, sender model.Port, weight int) {
	if s.weights == nil {
		s.weights = make([]int, x.Degree())
	}
	s.weights[sender] = weight
}

func (s *sides) total() int {
	total := s.own
	for _, weight := range s.weights {
		total += weight
	}
	return total
}
