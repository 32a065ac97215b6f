package traversal

import "github.com/everyway-go/everyway/properties"

var dfPlusVariants = []properties.Variant{{
	Name:  "printed-time",
	Flaw:  "(2.7) gives the time as exactly 4n-2, but an entity with nobody to tell waits for no Ack",
	Fails: string(properties.Time),
	Edit:  func(s *properties.Spec) { s.Bounds = []properties.Bound{{Of: properties.Time, Is: "= 4*n - 2"}} },
}}
