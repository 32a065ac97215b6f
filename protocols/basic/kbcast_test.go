package basic

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

// §2.1.3: with a unique initiator, the same rules deliver its value.
func TestKBcastBroadcasts(t *testing.T) {
	spec := KBcast.Spec
	spec.Start = properties.UniqueInitiator
	claim := properties.Broadcast.SolvedBy(model.Define(func(in task.Information) *kBcast { return &kBcast{*newFlooding(in)} }), spec)
	for graph, n := range map[string]int{"complete:2": 2, "complete:5": 5, "complete:30": 30} {
		report := measure.Prove(t, claim, measure.On{Graph: graph, Initiators: "1"})
		assert.Equal(t, measure.Exactly(n-1), report.Messages, graph)
		assert.Equal(t, measure.Exactly(1), report.Time, graph)
	}
}

func TestKBcastCostsFromOneInitiatorToAll(t *testing.T) {
	report := measure.Prove(t, KBcast, measure.On{Graph: "complete:6"})
	assert.Equal(t, measure.Span(5, 6*5), report.Messages)
	assert.Equal(t, measure.Span(0, 1), report.Time)
}
