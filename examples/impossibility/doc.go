// Package impossibility shows, as runnable examples, what anonymous entities
// cannot do (Santoro, Theorems 2.5.6, 2.6.1 and 3.1.1).
//
// A checker cannot prove such a theorem, which speaks of all protocols. It can
// play the theorem's adversary against any one of them: on a network that looks
// the same from every node, start everyone, and deliver in lockstep. Whatever
// the rules are, all states stay equal.
package impossibility
