// Package complete has the elections in complete graphs and chordal rings (Santoro §3.6 and §3.7).
package complete

import "github.com/everyway-go/everyway/properties"

// All lists the family's claims in the order of their sources.
func All() []properties.Claim {
	return []properties.Claim{}
}
