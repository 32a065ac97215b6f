package complete_test

import (
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/generators"
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/protocols/complete"
)

// An election that works in every network must send a message on every link
// (§3.8.4). CompleteElect can leave a link silent. Cut that link in two copies of
// the network and join the loose ends: no entity can tell, and each copy elects a leader.
func Example_everyLinkMustCarryAMessage() {
	const n = 4
	one := &model.Instance{Network: generators.Complete(n), IDs: []int{1, 2, 3, 4}, Initiators: []int{0}}
	c := must(complete.Elect.System(one).Initial())
	var schedule []model.Event
	silent := slices.Clone(one.Links())
	for !c.Final() {
		e := c.Enabled()[0]
		if e.Kind == model.Delivery {
			silent = slices.DeleteFunc(silent, func(l model.Link) bool { return l == one.Link(e.Node, e.Port) })
		}
		c, schedule = step(c, e), append(schedule, e)
	}
	cut := silent[0]
	fmt.Printf("one copy: leaders %v, link %d-%d is silent\n", leaders(c, n), cut.From.Node, cut.To.Node)

	twin := func(end model.End) model.End { end.Node += n; return end }
	links := []model.Link{{From: cut.From, To: twin(cut.From)}, {From: cut.To, To: twin(cut.To)}}
	for _, l := range one.Links() {
		if l != cut {
			links = append(links, l, model.Link{From: twin(l.From), To: twin(l.To)})
		}
	}
	two := &model.Instance{Network: must(model.NewNetwork(2*n, links, model.Family{})), IDs: []int{1, 2, 3, 4, 5, 6, 7, 8}, Initiators: []int{0, n}}
	c = must(complete.Elect.System(two).Initial())
	for _, e := range schedule {
		c = step(step(c, e), model.Event{Kind: e.Kind, Node: e.Node + n, Port: e.Port})
	}
	fmt.Printf("spliced copies: leaders %v, finished: %t\n", leaders(c, 2*n), c.Final())
	// Output:
	// one copy: leaders [0], link 1-2 is silent
	// spliced copies: leaders [0 4], finished: true
}

func step(c model.Configuration, e model.Event) model.Configuration {
	next, _, err := model.Step(c, e)
	return must(next, err)
}

func leaders(c model.Configuration, n int) (nodes []int) {
	for x := range n {
		if c.State(x).Observe().Status == task.Leader {
			nodes = append(nodes, x)
		}
	}
	return nodes
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
