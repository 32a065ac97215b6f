// Package oneway has the staged elections in one-way rings (Santoro §3.3.7).
package oneway

import "github.com/everyway-go/everyway/properties"

// All lists the family's claims in the order of their sources.
func All() []properties.Claim {
	return []properties.Claim{UniStages, UniAlternate, UniAlternateOrdered, MinMax, MinMaxOrdered, MinMaxPlus}
}
