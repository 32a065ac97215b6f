package basic

import (
	"github.com/everyway-go/everyway/properties"
)

var kBcastVariants = []properties.Variant{{
	Name:  "any-graph",
	Flaw:  "outside a complete graph, a node behind a link that carries nothing never wakes (Theorem 2.1.1)",
	Fails: properties.Termination,
	Edit:  func(s *properties.Spec) { s.Topology, s.Bounds = properties.AnyGraph, nil },
}}
