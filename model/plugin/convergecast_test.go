package plugin_test

import (
	"fmt"
	"testing"

	"github.com/everyway-go/everyway"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/plugin"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

// heights gives the root its eccentricity.
type heights struct {
	plugin.Convergecast[int]
	height int
}

func (h *heights) Spontaneously(x *model.Node) { h.Ask(x, h) }

func (h *heights) Receiving(x *model.Node, sender model.Port, m model.Message) {
	h.Handle(x, sender, m, h)
}

func (h *heights) Prepare(*model.Node) int { return h.height + 1 }

func (h *heights) Process(_ *model.Node, _ model.Port, height int) { h.height = max(h.height, height) }

func (*heights) Resolve(x *model.Node) { x.Finish(plugin.Saturated) }

func (h *heights) Output(status model.Status) (int, bool) {
	return h.height, status == plugin.Saturated
}

func TestAConvergecastThatTheRootAsksForCrossesTheTreeTwice(t *testing.T) {
	problem := properties.Problem[task.Tree, int]{
		Input: properties.PreorderNaming.Input, PlugIn: true,
		Final: func(in *model.Instance, entities []properties.Seen[int]) error {
			if root := in.Initiators[0]; entities[root].Output != in.Eccentricity(root) {
				return fmt.Errorf("the root outputs %d, which is not its eccentricity", entities[root].Output)
			}
			return nil
		},
	}
	protocol := model.Define(func(tree task.Tree) *heights { return &heights{Convergecast: plugin.Convergecast[int]{Tree: tree}} })
	everyway.Check(t, problem.SolvedBy(protocol, properties.Spec{
		Restrictions: properties.Restrictions{Topology: properties.Tree, Start: properties.UniqueInitiator},
		Bounds:       []properties.Bound{{Of: properties.Messages, Is: "= 2*(n - 1)"}, {Of: properties.Time, Is: "= 2*r"}},
	}))
}
