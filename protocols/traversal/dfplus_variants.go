package traversal

import "github.com/everyway-go/everyway/properties"

var dfPlusVariants = []properties.Variant{{
	Name:  "printed-time",
	Flaw:  "(2.7) gives the time as exactly 4n-2, but an entity with nobody to tell waits for no Ack",
	Fails: string(properties.Time),
	Erratum: &properties.Erratum{
		In:     "Santoro §2.3.2, (2.7)",
		Repair: "Subtract 2 from 4n-2 for each node of degree 1 other than the initiator.",
	},
	Edit: func(s *properties.Spec) { s.Bounds = []properties.Bound{{Of: properties.Time, Is: "= 4*n - 2"}} },
}}
