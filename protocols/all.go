// Package protocols is the catalogue. Each family has a package, and each
// protocol a file with its rules and then its claim.
package protocols

import (
	"github.com/everyway-go/everyway/properties"
	"github.com/everyway-go/everyway/protocols/basic"
	"github.com/everyway-go/everyway/protocols/rings"
	"github.com/everyway-go/everyway/protocols/trees"
)

// All lists the claims in the order of the book. Each carries its variants.
func All() []properties.Claim {
	return []properties.Claim{
		basic.Flooding, basic.WFlood, basic.Shout,
		trees.MinFTree,
		rings.AsFar, rings.Alternate, rings.ChangRoberts, rings.Franklin,
	}
}
