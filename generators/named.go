package generators

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// Named builds the instance that d describes, and refuses it as [Admit] does.
// Links, start and parameters are the claim's.
func Named(src properties.Source, c properties.Claim, d properties.Example) (*model.Instance, error) {
	g, err := Parse(src, d.Graph)
	if err != nil {
		return nil, err
	}
	in := bare(c, adapt(src, c.Restrictions, g, strings.HasPrefix(strings.ToLower(d.Graph), "edges")))
	if in.IDs, err = parseIDs(src, c, d.IDs, g.Nodes()); err != nil {
		return nil, fmt.Errorf("ids: %w", err)
	}
	if err = parseInitiators(in, d.Initiators); err != nil {
		return nil, fmt.Errorf("initiators: %w", err)
	}
	for _, item := range items(d.Inputs) {
		input, err := numbers(strings.ReplaceAll(item, ":", ","))
		if err != nil {
			return nil, fmt.Errorf("inputs: %w", err)
		}
		in.Inputs = append(in.Inputs, input)
	}
	if d.Inputs == "" && c.Problem.Inputs != nil && in.Validate() == nil && fits(g, c.Topology) {
		in.Inputs = c.Problem.Inputs.Draw(src, in)
	}
	if err := Admit(c, in); err != nil {
		return nil, err
	}
	return in, nil
}

// adapt gives g the labels, directions and weights that the restrictions
// presume, where g is of the right topology.
func adapt(src properties.Source, r properties.Restrictions, g *model.Network, weighed bool) *model.Network {
	native := g.Family().Name == string(r.Topology)
	relabel := !native && (r.Topology == properties.Ring || r.Topology == properties.Chordal || r.Oriented) && fits(g, r.Topology)
	weigh := r.Weights != properties.NoWeights && !weighed
	if !relabel && !weigh && r.Direction != properties.OneWay {
		return g
	}
	links, family := slices.Clone(g.Links()), g.Family()
	if relabel && r.Topology == properties.Ring {
		links, family = links[:0], model.Family{}
		for x, p := 0, model.Port(0); len(links) < g.Nodes(); {
			y, back := g.Peer(x, p)
			links = append(links, model.Link{From: model.End{Node: x, Port: p, Label: model.Right},
				To: model.End{Node: y, Port: back, Label: model.Left}, Weight: g.Link(x, p).Weight})
			x, p = y, 1-back
		}
	} else if relabel {
		labels := standard(g, r.Topology)
		for i := range links {
			for _, end := range []*model.End{&links[i].From, &links[i].To} {
				end.Label = labels.Label(end.Node, end.Port)
			}
		}
	}
	var weights []int
	if weigh {
		weights = sequence(1, len(links))
		shuffle(src, weights, true)
	}
	for i := range links {
		if links[i].OneWay = r.Direction == properties.OneWay; weigh {
			links[i].Weight = weights[i]
		}
	}
	return must(model.NewNetwork(g.Nodes(), links, family))
}

func parseIDs(src properties.Source, c properties.Claim, text string, n int) ([]int, error) {
	if text == "" && !c.IDs {
		return nil, nil
	}
	ids := sequence(1, n)
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "", "ascending":
	case "descending":
		slices.Reverse(ids)
	case "random":
		shuffle(src, ids, true)
	case "worst":
		if c.Worst == nil {
			return nil, fmt.Errorf("%s has no known worst arrangement", c.Name)
		}
		ids = c.Worst(n)
	default:
		list, err := numbers(text)
		if err != nil {
			return nil, fmt.Errorf("%w: give a list, ascending, descending, random or worst", err)
		}
		ids = append(ids[:0], list...)
	}
	return ids, nil
}

func parseInitiators(in *model.Instance, text string) error {
	switch word := strings.ToLower(strings.TrimSpace(text)); word {
	case "":
	case "all", "any":
		in.Initiators, in.Optional = sequence(0, in.Nodes()), word == "any"
	default:
		list, err := numbers(text)
		if err != nil {
			return fmt.Errorf("%w: give a list of nodes, all or any", err)
		}
		if list == nil {
			return errors.New("the list is empty")
		}
		slices.Sort(list)
		in.Initiators, in.Optional = list, false
	}
	return nil
}
