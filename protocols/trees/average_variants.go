package trees

import (
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var averageVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "an entity without a value counts toward the size",
	Fails: properties.Correctness,
	Erratum: &properties.Erratum{
		In:     "Santoro §2.6.3, Fig. 2.23",
		Repair: "Let an entity without a value start with sum 0 and size 0.",
		Doubt:  "The figure may assume that every entity has a value, although the prose speaks of the relevant ones.",
	},
	Rules: saturate(func(own task.Operand) *average { return newAverage(task.Operand{Held: true, Value: own.Value}) }).Rules(),
}}
