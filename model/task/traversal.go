package task

import "github.com/everyway-go/everyway/model"

// Visit is an entity's place in a traversal. The initiator's is 1.
type Visit int

// Visitor gives an entity that embeds it the output of a traversal.
type Visitor struct {
	Visit Visit // 0 until the entity is visited
}

// Output is decided from the moment of the visit.
func (v Visitor) Output(model.Status) (Visit, bool) { return v.Visit, v.Visit != 0 }
