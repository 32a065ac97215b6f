package grids

import "github.com/everyway-go/everyway/properties"

var unorientedVariants = []properties.Variant{{
	Name:  "side-four",
	Flaw:  "in the 4×4 torus any two ports share a node at distance 2, so none is found to be opposite",
	Fails: properties.Actions,
	Erratum: &properties.Erratum{
		In:     "Santoro §3.4.2, Fig. 3.38",
		Repair: "Exclude the torus of side 4.",
	},
	Edit: func(s *properties.Spec) {
		s.Also, s.Witness = squares, &properties.Example{Graph: "torus:4x4", Initiators: "0"}
	},
}}
