// Package universal has the elections in any connected network (Santoro §3.8).
package universal

import "github.com/everyway-go/everyway/properties"

// All lists the family's claims in the order of their sources.
func All() []properties.Claim {
	return []properties.Claim{MegaMerger, YoYo, ElectThenShout, SptThenElect}
}
