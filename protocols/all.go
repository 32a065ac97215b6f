// Package protocols is the catalogue. Each family has a package, and each
// protocol a file with its rules and then its claim.
package protocols

import (
	"slices"

	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/basic"
	"github.com/everyway-go/everyway/protocols/complete"
	"github.com/everyway-go/everyway/protocols/grids"
	"github.com/everyway-go/everyway/protocols/oneway"
	"github.com/everyway-go/everyway/protocols/rings"
	"github.com/everyway-go/everyway/protocols/traversal"
	"github.com/everyway-go/everyway/protocols/trees"
	"github.com/everyway-go/everyway/protocols/universal"
)

// All lists the claims, family by family. Each carries its variants.
func All() []properties.Claim {
	return slices.Concat(basic.All(), traversal.All(), trees.All(), rings.All(), oneway.All(), grids.All(), complete.All(), universal.All())
}
