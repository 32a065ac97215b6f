package properties

import "strings"

// A Measure is a cost of one execution.
type Measure string

// The measures. [MessagesOf] and [Value] make more.
const (
	// Messages counts every message sent, except an entity's to itself.
	Messages Measure = "messages"
	// Time is ideal time: with unit delays and all impulses at 0, the time of the
	// last change of status. Its bounds hold for every order of simultaneous arrivals.
	Time Measure = "time"
	// LastDelivery is ideal time up to the last delivery.
	LastDelivery Measure = "last delivery"
)

const (
	kindPrefix  = "messages of "
	valuePrefix = "value of "
)

// MessagesOf counts the messages whose types have the given names.
func MessagesOf(kinds ...string) Measure { return Measure(kindPrefix + strings.Join(kinds, "+")) }

// Value measures a variable, so that a bound can limit it.
func Value(variable string) Measure { return Measure(valuePrefix + variable) }

// Kinds is the inverse of [MessagesOf], and nil for other measures.
func (m Measure) Kinds() []string {
	if kinds, ok := strings.CutPrefix(string(m), kindPrefix); ok {
		return strings.Split(kinds, "+")
	}
	return nil
}

// Variable is the inverse of [Value].
func (m Measure) Variable() (string, bool) { return strings.CutPrefix(string(m), valuePrefix) }

// A Bound limits a cost in every execution.
//
// Formulas are evaluated exactly. They have + - * / % ^, comparisons, && || !
// and c ? a : b; the functions floor, ceil, abs, min, max, sqrt, ln, log2,
// log(x, base), fib and harmonic; the claim's parameters; and its
// [Claim.Variable] names.
type Bound struct {
	Of Measure
	// Is is one of = <= >= < >, and then a formula: "= 2*m - n + 1".
	Is string
	// When, unless empty, is a condition: the bound says nothing where it is false.
	When string
	// UnitDelays restricts the bound to the executions that ideal time counts.
	UnitDelays bool
}

// Timed reports whether the bound speaks only of executions with unit delays.
func (b Bound) Timed() bool { return b.UnitDelays || b.Of == Time || b.Of == LastDelivery }

// String is the name of the bound as a property.
func (b Bound) String() string {
	text := string(b.Of) + " " + strings.TrimSpace(b.Is)
	if b.When != "" {
		text += " when " + b.When
	}
	if b.UnitDelays {
		text += " under unit delays"
	}
	return text
}
