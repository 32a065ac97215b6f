package rings

import (
	"github.com/everyway-go/everyway/properties"
)

var probAsFarVariants = []properties.Variant{{
	Name:  "linear-time",
	Flaw:  "the time bound 3n-2 of AsFar in oriented rings does not survive the coins",
	Fails: string(properties.Time),
	Edit: func(s *properties.Spec) {
		s.Oriented, s.Bounds = true, []properties.Bound{{Of: properties.Time, Is: "<= 3*n - 2"}}
	},
}}
