package model

import (
	"errors"
	"fmt"
	"slices"
)

// An Instance is a network with everything else that is fixed before a run.
// Nothing changes an instance once it is in use.
type Instance struct {
	*Network
	// IDs has a positive id for each node, or is nil in an anonymous network.
	IDs []int
	// Inputs has a list of numbers for each node, or is nil. The problem says
	// what they mean.
	Inputs [][]int
	// Initiators are the nodes that get an impulse, in ascending order.
	Initiators []int
	// Optional lets any impulse fail to come, as long as one comes. With every
	// node an initiator, this is the book's "any initiators".
	Optional bool
	// Simultaneous lets no message reach an initiator before its impulse. No
	// entity can tell that from all impulses preceding all deliveries.
	Simultaneous bool
	// FIFO makes each link deliver in the order of sending.
	FIFO bool
	// Params holds the parameters of the protocol and the problem.
	Params map[string]int
}

// Validate reports lists that do not fit the network.
func (in *Instance) Validate() error {
	if in.Network == nil {
		return errors.New("the instance has no network")
	}
	n := in.Nodes()
	switch {
	case in.IDs != nil && len(in.IDs) != n:
		return fmt.Errorf("%d ids for %d nodes", len(in.IDs), n)
	case in.IDs != nil && slices.Min(in.IDs) < 1:
		return fmt.Errorf("id %d is not positive", slices.Min(in.IDs))
	case in.Inputs != nil && len(in.Inputs) != n:
		return fmt.Errorf("%d inputs for %d nodes", len(in.Inputs), n)
	case len(in.Initiators) == 0:
		return errors.New("the instance has no initiator")
	}
	for i, x := range in.Initiators {
		switch {
		case x < 0 || x >= n:
			return fmt.Errorf("initiator %d is not a node: nodes are 0..%d", x, n-1)
		case i > 0 && x == in.Initiators[i-1]:
			return fmt.Errorf("initiator %d is repeated", x)
		case i > 0 && x < in.Initiators[i-1]:
			return errors.New("the initiators are not in ascending order")
		}
	}
	return nil
}

// Initiates reports whether a node gets an impulse.
func (in *Instance) Initiates(node int) bool {
	if len(in.Initiators) == in.Nodes() {
		return true
	}
	_, found := slices.BinarySearch(in.Initiators, node)
	return found
}

// A System is a protocol on an instance.
type System struct {
	*Instance
	Rules Rules
	// Input gives a node's input, of the protocol's input type. Nil means the
	// zero value.
	Input func(node int) any
	// Knows is what entities may ask for beyond their ports.
	Knows Knowledge
	// Impulses is how many impulses each initiator gets, whatever its status.
	// Zero is the book's rule: one, which lapses when the entity leaves Asleep.
	Impulses int
	// MarkInitiators makes a state remember that its entity got an impulse.
	MarkInitiators bool
}
