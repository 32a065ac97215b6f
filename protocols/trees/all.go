package trees

import "github.com/everyway-go/everyway/properties"

// All lists the family's claims in the order of their sources.
func All() []properties.Claim {
	return []properties.Claim{
		FullSaturation, MinFTree, FunctionTree, AverageTree, Eccentricities,
		CenterSimple, CenterTree, CenterFinding, MedianTree, MedianFinding, DiametralTree, DiametralFinding,
		Convergecast, PreorderNaming, RandomSelection,
		ElectMin, ElectMinInitiator, ElectRoot,
	}
}
