// Package traversal has the traversals of a network by one token (Santoro §2.3),
// and the two protocols of §2.5 that build on them.
//
// The book's token is empty. Here it counts the visits, so that each entity can
// output its place in the order. No rule branches on the count.
package traversal

import (
	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/model/task"
)

const (
	available model.Status = "available"
	reached   model.Status = "visited"
	done      model.Status = "done"
)

// The book's T and Return, each with the number of visits so far.
type (
	token     struct{ count task.Visit }
	returning struct{ count task.Visit }
)
