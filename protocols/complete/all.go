package complete

import "github.com/everyway-go/everyway/properties"

// All lists the family's claims in the order of their sources.
func All() []properties.Claim {
	return []properties.Claim{Elect, AllToAll, KelectStages, ChordalStages}
}
