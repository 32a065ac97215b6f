package task

// An InitiatorTree is an entity's part of the spanning tree of one initiator.
type InitiatorTree struct {
	Root int // the initiator's id
	Tree
}

// A ParentLink is one entry of a parent array: two ids.
type ParentLink struct{ Child, Parent int }

// SharedTree is an entity's part of a spanning tree, with a copy of all of it.
type SharedTree struct {
	Tree
	Parents []ParentLink // by ascending Child; the root has no entry
}
