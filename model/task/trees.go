package task

// Operand is an argument or the result of a function. The zero value is the
// book's nil: no value at all.
type Operand struct {
	Held  bool
	Value int
}

// Mean is an average in lowest terms, with a positive denominator. The zero
// value is the average of no values.
type Mean struct{ Numerator, Denominator int }

// Rooted is an entity's part of a rooted tree, and a number that it holds.
type Rooted struct {
	Tree  Tree
	Value int
}
