// Package traversal has the traversals of a network by one token (Santoro §2.3).
package traversal

import "github.com/everyway-go/everyway/properties"

// All lists the family's claims in the order of their sources.
func All() []properties.Claim {
	return []properties.Claim{}
}
