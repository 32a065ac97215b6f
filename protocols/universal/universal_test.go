package universal

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

func TestCostsOverAllExecutions(t *testing.T) {
	for _, c := range []struct {
		claim           properties.Claim
		graph, ids      string
		least, greatest int
	}{
		{MegaMerger, "edges:0-1", "", 8, 8},
		{MegaMerger, "edges:0-1:1,1-2:2", "", 16, 16},
		{MegaMerger, "edges:0-1:1,1-2:2,0-2:3", "", 18, 18},
		{MegaMerger, "edges:0-1:1,1-2:3,2-3:2", "", 29, 29},
		{MegaMerger, "edges:1-2:1,2-3:2,0-2:3,0-1:4", "", 24, 26},
		{YoYo, "path:3", "1,3,2", 14, 14},
		{YoYo, "complete:4", "", 27, 27},
		{YoYo, "ring:6", "1,4,2,5,3,6", 41, 41},
		{YoYo, fibonacciTree, "", 178, 178},
		{ElectThenShout, "complete:4", "", 27 + 2*6, 27 + 2*6},
		{ElectThenShout, "ring:6", "1,4,2,5,3,6", 41 + 2*6, 41 + 2*6},
	} {
		report := measure.Prove(t, c.claim, measure.On{Graph: c.graph, IDs: c.ids, Initiators: "all"})
		assert.Equal(t, measure.Span(c.least, c.greatest), report.Messages, "%s on %s", c.claim.Name, c.graph)
	}
}

// With one initiator MultiShout costs 2m + 2(n-1), and the election 2n-2 more.
func TestElectionAddsTwoMessagesPerTreeLink(t *testing.T) {
	report := measure.Prove(t, SptThenElect, measure.On{Graph: "complete:4", IDs: "3,1,4,2", Initiators: "2"})
	assert.Equal(t, measure.Exactly(2*6+2*3+2*3), report.Messages)
	measure.Prove(t, SptThenElect, measure.On{Graph: "ring:4", IDs: "3,1,4,2"})
}

type initiator[O any] interface {
	model.Decider[O]
	model.Initiator
}

// A listener counts the ports on which its entity gets a message.
type listener[O any] struct {
	initiator[O]
	heard model.Ports
}

func (l *listener[O]) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if !l.heard.Has(sender) {
		l.heard = l.heard.With(sender)
		x.Count("heard")
	}
	l.initiator.Receiving(x, sender, m)
}

// listening claims that each link carries a message each way.
func listening[O any](claim properties.Claim, start func() initiator[O]) properties.Claim {
	claim.Rules = model.Define(func(task.None) *listener[O] { return &listener[O]{initiator: start()} }).Rules()
	claim.Bounds = []properties.Bound{{Of: properties.Value("heard"), Is: "= 2*m"}}
	claim.Variables = append(slices.Clip(claim.Variables), properties.Sum("heard", "the ports that got a message"))
	return claim
}

// §3.8.4: a universal election cannot leave a link silent.
func TestEveryLinkCarriesAMessage(t *testing.T) {
	for _, claim := range []properties.Claim{
		listening(MegaMerger, func() initiator[task.Tree] { return newDistrict(task.None{}) }),
		listening(YoYo, func() initiator[task.Role] { return newYoYo(task.None{}) }),
	} {
		report, err := measure.Checker(t, claim).Sweep(t.Context(), nil)
		require.NoError(t, err)
		assert.Equal(t, checker.Passed, report.Verdict, "%s: %s", claim.Name, report.Violated)
		assert.Equal(t, 4, report.ProvedUpTo, claim.Name)
	}
}
