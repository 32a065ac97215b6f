package grids

import "github.com/everyway-go/everyway/model"

// A compass lets messages go straight and turn consistently in a torus.
type compass interface {
	// axes gives two perpendicular ports, to serve as north and east.
	axes(x *model.Node) (north, east model.Port)
	// handrail names a side to a neighbour that is perpendicular to it.
	handrail(x *model.Node, side model.Port) int
	// arrive gives the heading of a message that has come with a handrail.
	arrive(x *model.Node, sender model.Port, handrail int) heading
}

// A heading is the port by which a message goes straight on, and the one by
// which it would turn.
type heading struct{ ahead, side model.Port }

// labels is the compass of an oriented torus. Its handrails are labels.
type labels struct{}

var opposite = map[model.Label]model.Label{
	model.North: model.South, model.East: model.West, model.South: model.North, model.West: model.East,
}

func (labels) axes(x *model.Node) (north, east model.Port) {
	return x.Toward(model.North), x.Toward(model.East)
}

func (labels) handrail(x *model.Node, side model.Port) int { return int(x.Label(side)) }

func (labels) arrive(x *model.Node, sender model.Port, handrail int) heading {
	return heading{x.Toward(opposite[x.Label(sender)]), x.Toward(model.Label(handrail))}
}
