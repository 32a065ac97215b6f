package grids

import "github.com/everyway-go/everyway/model"

// comb is an entity's part of a spanning tree of an oriented mesh: the northmost
// row and all the columns.
func comb(x *model.Node) model.Ports {
	if north := x.Toward(model.North); north != model.NoPort {
		return model.PortsOf(north, x.Toward(model.South))
	}
	return x.Ports()
}
