package rings

import (
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/properties"
)

// controlTime is the time from the winner's start: out and back in each stage
// but the last, then its tour and the notification.
const controlTime = "2*(c^ceil(log(n, c)) - 1)/(c - 1) + 2*n - 1"

// controlMessages is (3.12) for dis(i) = c^(i-1).
var controlMessages = properties.Bound{Of: properties.Messages, Is: "<= (3*c + 1)*n*ceil(log(n, c)) + 5*n"}

// controlSpec adds to s what both forms of Control claim.
func controlSpec(s properties.Spec) properties.Spec {
	s.Restrictions = properties.Restrictions{Topology: properties.Ring, IDs: true}
	s.Params = map[string]properties.Param{"c": {Value: 2, Least: 2}}
	s.Bounds = slices.Insert(s.Bounds, 0, controlMessages, properties.Bound{Of: properties.Value("stages"), Is: "= ceil(log(n, c)) + 1"})
	s.Variables = append(s.Variables, properties.Highest("stages", "the last stage that an entity starts"))
	return limitStarters(s, 2, 4)
}

// limitStarters adds (3.11) for the stages from first to last.
func limitStarters(s properties.Spec, first, last int) properties.Spec {
	s.Variables, s.Bounds = slices.Clip(s.Variables), slices.Clip(s.Bounds)
	for i := first; i <= last; i++ {
		s.Variables = append(s.Variables, properties.Sum(starters(i), fmt.Sprint("the number of entities that start stage ", i)))
		s.Bounds = append(s.Bounds, properties.Bound{Of: properties.Value(starters(i)), Is: fmt.Sprintf("<= floor(n/(c^%d + 1))", i-2)})
	}
	return s
}

// starters names the variable that counts the entities that start a stage.
func starters(stage int) string { return fmt.Sprint("n", stage) }

func minimumInitiated(r properties.Run) int {
	if r.Entities[slices.Index(r.IDs, slices.Min(r.IDs))].Initiated {
		return 1
	}
	return 0
}

func controlMinitCost(r properties.Run) int {
	n, k := r.Nodes(), len(r.Initiated())
	c := min(r.Params["c"], n) // a larger factor gives the same executions
	cost := 4 * k
	for dis := 1; dis < n && c > 1; dis *= c {
		cost += min(4*k*dis*c, n*(3*c+1))
	}
	return cost
}
