package properties_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

func TestCornerOraclesAcceptOnlyTheirCorner(t *testing.T) {
	in := &model.Instance{Network: generators.Mesh(2, 3), IDs: []int{6, 1, 5, 3, 2, 4}}
	for corner, problem := range map[int]properties.Problem[task.None, task.Role]{3: properties.ElectMinCorner, 2: properties.ElectNorthEast} {
		for leaders := range 1 << in.Nodes() {
			entities := make([]properties.Seen[task.Role], in.Nodes())
			for x := range entities {
				entities[x].Output.Leader = leaders>>x&1 == 1
			}
			assert.Equal(t, leaders == 1<<corner, problem.Final(in, entities) == nil, "%s with the leaders %06b", problem.Name, leaders)
		}
	}
}
