package basic_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/internal/depth"
	"github.com/everyway-go/everyway/protocols/basic"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func TestMultiShoutCostsWhenAllInitiate(t *testing.T) {
	for on, messages := range map[measure.On]checker.Range{
		{Graph: "path:2"}:             measure.Exactly(5),
		{Graph: "complete:3"}:         measure.Span(14, 16),
		{Graph: "path:3"}:             measure.Span(11, 13),
		{Graph: "path:3", FIFO: true}: measure.Exactly(13),
	} {
		on.Initiators, on.Simultaneous = "all", true
		assert.Equal(t, messages, measure.Prove(t, basic.MultiShout, on).Messages, "%+v", on)
	}
}

func TestMultiShoutWithOneInitiator(t *testing.T) {
	report := measure.Prove(t, basic.MultiShout, measure.On{Graph: "ring:5", Initiators: "3"})
	assert.Equal(t, measure.Exactly(2*5+2*5-2), report.Messages)
	assert.Equal(t, measure.Exactly(3*2+1), report.Time)
}

// What is left of an abandoned tree can do harm only from 4 nodes on.
func TestMultiShoutIsProvedOnFourNodes(t *testing.T) {
	for _, g := range generators.Connected(4) {
		for _, ids := range []string{"1,2,3,4", "4,1,3,2", "3,4,2,1"} {
			on := measure.On{Graph: generators.Format(g), IDs: ids, Initiators: "0,3"}
			if len(g.Links()) <= depth.Pick(3, 4) {
				on.Initiators = "any"
			}
			measure.Prove(t, basic.MultiShout, on)
		}
	}
}

// Each of the two initiators gets any of the ring's four trees, whatever the other gets.
func TestMultipleSPTBuildsItsTreesIndependently(t *testing.T) {
	report := measure.Prove(t, basic.MultipleSPT, measure.On{Graph: "ring:4", Initiators: "0,1", Simultaneous: true})
	assert.Equal(t, 4*4, report.Outcomes)
	assert.Equal(t, measure.Exactly(2*4*2), report.Messages)
	assert.Equal(t, measure.Exactly(2+1), report.Time)
}
