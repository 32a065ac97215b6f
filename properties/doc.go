// Package properties says what a protocol must do.
//
// A [Claim] states that a protocol solves a [Problem] under [Restrictions] and
// within some bounds. Make one with [Problem.SolvedBy].
//
//   - Problems: [Broadcast], [WakeUp], [SpanningTree], [MinFinding], [Elect], [ElectMin], [ElectMax].
//   - Invariants: [Local], [WriteOnce], [AtMost], [Global].
//   - Costs: [Bound], [Measure], and the variables [OfInstance], [OfRun], [Sum] and [Highest].
//   - Faulty forms of a claim: [Variant].
package properties
