package basic

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/internal/measure"
)

// rounds is the inputs that give each of n nodes the same number of rounds.
func rounds(n, count int) string {
	return strings.TrimSuffix(strings.Repeat(fmt.Sprint(count, ","), n), ",")
}

// An entity that knows only n runs n-1 rounds.
func TestHeartbeatWithMoreRoundsThanTheDiameter(t *testing.T) {
	for graph, links := range map[string]int{"ring:4": 4, "star:4": 3, "edges:0-1,0-2,1-2,2-3": 4, "complete:4": 6} {
		report := measure.Prove(t, HeartbeatElection, measure.On{Graph: graph, Inputs: rounds(4, 3)})
		assert.Equal(t, measure.Exactly(2*links*3), report.Messages, graph)
		assert.Equal(t, measure.Exactly(3), report.Time, graph)
	}
}

// The largest id is at the end of the path.
func TestTheLeastSafeRoundsOfThePrintedHeartbeat(t *testing.T) {
	printed, found := properties.Find(All(), "heartbeat-election/as-printed")
	require.True(t, found)
	for n, safe := range map[int]int{3: 3, 4: 6, 5: 10} {
		on := measure.On{Graph: fmt.Sprint("path:", n), Inputs: rounds(n, safe)}
		assert.Equal(t, measure.Exactly(2*(n-1)*safe), measure.Prove(t, printed, on).Messages)
		on.Inputs = rounds(n, safe-1)
		report, err := measure.Checker(t, printed).Verify(t.Context(), on.Instance(t, printed))
		require.NoError(t, err)
		assert.Equal(t, properties.Correctness, report.Violated, on.Graph)
	}
}

// An undistributed is wave-echo without its optional last stage.
type undistributed struct{ waveEcho }

func (w *undistributed) Receiving(x *model.Node, sender model.Port, m model.Message) {
	if _, last := m.(topology); !last {
		w.waveEcho.Receiving(x, sender, m)
	}
}

func TestWaveEchoDecidesAfterTwoCrossings(t *testing.T) {
	spec := WaveEcho.Spec
	spec.Bounds = []properties.Bound{
		{Of: properties.MessagesOf("probe", "echo"), Is: "= 2*m"},
		{Of: properties.Time, Is: "= 2*r + psi"},
	}
	problem := properties.Problem[task.None, task.SharedTree]{PlugIn: true, Final: func(in *model.Instance, entities []properties.Seen[task.SharedTree]) error {
		if known := len(entities[in.Initiators[0]].Output.Parents); known != in.Nodes()-1 {
			return fmt.Errorf("the initiator knows %d parents", known)
		}
		return nil
	}}
	claim := problem.SolvedBy(model.Define(func(in task.None) *undistributed { return &undistributed{*newWaveEcho(in)} }), spec)
	report, err := measure.Checker(t, claim).Sweep(t.Context(), nil)
	require.NoError(t, err)
	assert.Equal(t, checker.Passed, report.Verdict, report.Violated)
	assert.Equal(t, 4, report.ProvedUpTo)
}

// The whole lab. A probe can reach an entity that still waits for beats, so the
// stages need tags.
func TestTheHeartbeatsWinnerStartsTheWave(t *testing.T) {
	type role struct{ rounds, id int }
	elect := model.Define(func(r role) *heartbeat { return newHeartbeat(r.rounds) })
	lab := plugin.Then(elect, func(r role, leader int) (task.None, bool) { return task.None{}, leader == r.id }, model.Define(newWaveEcho))
	problem := properties.Problem[role, task.SharedTree]{
		Input: func(in *model.Instance, node int) role { return role{2, in.IDs[node]} },
		Final: func(in *model.Instance, entities []properties.Seen[task.SharedTree]) error {
			rooted := *in
			rooted.Initiators = []int{slices.Index(in.IDs, slices.Max(in.IDs))}
			return properties.SharedSpanningTree.Final(&rooted, entities)
		},
	}
	spec := properties.Spec{Name: "lab", Restrictions: WaveEcho.Restrictions}
	spec.Start = properties.AllInitiators
	report := measure.Prove(t, problem.SolvedBy(lab, spec), measure.On{Graph: "ring:4"})
	assert.Equal(t, measure.Exactly(2*4*2+2*4+3), report.Messages)
	assert.Equal(t, 4, report.Outcomes)
}
