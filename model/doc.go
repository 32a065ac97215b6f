// Package model is the message-passing model of Santoro's Design and Analysis
// of Distributed Algorithms (§1.1 to §1.6), as pure functions.
//
// An entity is an ordinary Go value with a method for each kind of event. A
// [Configuration] is every entity's state plus the events still to come, and
// [Step] takes one configuration to the next without changing either.
//
// To write a protocol:
//   - [Entity], [Initiator] and [Sleeper] are the rules; [Define] makes a [Protocol] of them.
//   - [Node] is all that a rule can see and do; [Ports] is a set of ports.
//   - [Stage] runs one protocol inside another.
//
// To run one:
//   - [Network] and [Instance] say where; a [System] is a protocol on an instance.
//   - [Configuration], [Event], [Trace] and [Step] define its executions.
//   - [Actor] and [State] run single actions, for search engines.
package model
