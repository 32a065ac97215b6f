package trees

import (
	"github.com/everyway-go/everyway/model/task"
	"github.com/everyway-go/everyway/properties"
)

var averageVariants = []properties.Variant{{
	Name:  "as-printed",
	Flaw:  "an entity without a value counts toward the size",
	Fails: properties.Correctness,
	Rules: saturate(func(own task.Operand) *average { return newAverage(task.Operand{Held: true, Value: own.Value}) }).Rules(),
}}
