package traversal

import "github.com/everyway-go/everyway/properties"

var dfSPTVariants = []properties.Variant{{
	Name:  "printed-leaves",
	Flaw:  "Exercise 2.9.26 says that f is the number of leaves, but a late Visited makes a leaf try a back edge",
	Fails: string(properties.Value("f")),
	Erratum: &properties.Erratum{
		In:     "Santoro §2.9.1, Exercise 2.9.26",
		Repair: "The number f of entities that know no unvisited neighbour at their first visit is at most the number of leaves.",
	},
	Edit: func(s *properties.Spec) { s.Bounds = []properties.Bound{{Of: properties.Value("f"), Is: "= L"}} },
}, {
	Name:  "many-initiators",
	Flaw:  "two initiators build a forest (§2.5.5, Fig. 2.14)",
	Fails: properties.Correctness,
	Edit:  func(s *properties.Spec) { s.Start, s.Bounds = properties.AnyInitiators, nil },
}}
