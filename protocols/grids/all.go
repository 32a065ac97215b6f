// Package grids has the elections in meshes, tori and hypercubes (Santoro §3.4 and §3.5).
package grids

import "github.com/everyway-go/everyway/properties"

// All lists the family's claims in the order of their sources.
func All() []properties.Claim {
	return []properties.Claim{}
}
