package impossibility_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/everyway-go/everyway/checker"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols"
)

// symmetric has n nodes that cannot be told apart. All have the id 1, and in a
// ring port 0 leads clockwise and port 1 back. Two nodes are joined by one link
// unless ring is set.
func symmetric(n int, ring bool) *model.Instance {
	in := &model.Instance{FIFO: true, IDs: slices.Repeat([]int{1}, n), Inputs: slices.Repeat([][]int{{1}}, n)}
	var links []model.Link
	for x := range n {
		links = append(links, model.Link{From: model.End{Node: x, Label: model.Right}, To: model.End{Node: (x + 1) % n, Port: 1, Label: model.Left}})
		in.Initiators = append(in.Initiators, x)
	}
	if !ring {
		links = []model.Link{{To: model.End{Node: 1}}}
	}
	var err error
	if in.Network, err = model.NewNetwork(n, links, model.Family{}); err != nil {
		log.Fatal(err)
	}
	return in
}

// lockstep plays the adversary: all start, and each tick delivers what the last
// one sent, in port order.
func lockstep(name string, in *model.Instance) {
	claim, _ := properties.Find(protocols.All(), name)
	c, err := checker.New(claim, checker.Options{})
	if err != nil {
		log.Fatal(err)
	}
	run, err := c.Follow(context.Background(), in, nil)
	if err != nil {
		log.Fatal(err)
	}
	histories := make([]string, in.Nodes())
	var last model.Observation
	for _, step := range run.Steps {
		last = step.After.Observe()
		histories[step.Node] += fmt.Sprint(step.Time, step.Port, last.Status, step.After.Fields())
	}
	fmt.Printf("distinct histories: %d\n", len(slices.Compact(histories)))
	fmt.Printf("all %d end as: %s, %s\n", in.Nodes(), last.Status, model.Describe(last.Output))
	for _, v := range run.Violations[:min(len(run.Violations), 1)] {
		fmt.Println("violated:", v.Property)
	}
}

// Theorem 3.1.1: without distinct ids there are no leaders or several.
func Example_noElection() {
	lockstep("as-far", symmetric(2, true))
	lockstep("alternate", symmetric(5, true))
	// Output:
	// distinct histories: 1
	// all 2 end as: leader, Role{Leader: true}
	// violated: at most one leader
	// distinct histories: 1
	// all 5 end as: leader, Role{Leader: true}
	// violated: at most one leader
}

// Theorem 2.5.6: without ids or a unique initiator, a triangle's entities pick
// no link or all three, or disagree.
func Example_noSpanningTree() {
	lockstep("shout", symmetric(3, true))
	// Output:
	// distinct histories: 1
	// all 3 end as: done, Tree{Neighbours: {}, Parent: -1}
	// violated: correctness
}

// Theorem 2.6.1: a tree cannot be given a root. The two ends of a link stay
// alike, which is why saturation elects a link, and why both hold the minimum.
func Example_noRoot() {
	lockstep("shout", symmetric(2, false))
	lockstep("minf-tree", symmetric(2, false))
	// Output:
	// distinct histories: 1
	// all 2 end as: done, Tree{Neighbours: {}, Parent: -1}
	// violated: correctness
	// distinct histories: 1
	// all 2 end as: minimum, Minimum{Value: 1, Mine: true}
}
