// Package task has the input and output types of the problems, which is all
// that a solution needs to know about them.
package task

import "github.com/everyway-go/everyway/model"

// None is the input or output of a problem that has none.
type None struct{}

// Information is the input of a broadcast.
type Information struct {
	Held  bool // only at the initiator
	Value int
}

// Tree is an entity's part of a spanning tree.
type Tree struct {
	Neighbours model.Ports // the parent and the children
	Parent     model.Port  // model.NoPort at the root
}

// Minimum is the output of minimum finding.
type Minimum struct {
	Value int  // the smallest input
	Mine  bool // the entity's own input is that small
}

// The terminal statuses of an election.
const (
	Leader   model.Status = "leader"
	Follower model.Status = "follower"
)

// Role is the output of an election.
type Role struct{ Leader bool }

// Elector gives an entity that embeds it the output of an election, read from
// its status.
type Elector struct{}

// Output is decided once the status is Leader or Follower.
func (Elector) Output(status model.Status) (Role, bool) {
	return Role{status == Leader}, status == Leader || status == Follower
}

// Coordinator is the output of an election in which all learn who won.
type Coordinator struct {
	Leader bool // this entity is the coordinator
	ID     int  // the coordinator's id
}
