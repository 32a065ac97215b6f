// Package checker searches the executions of a claim's protocol.
//
// [New] compiles a claim into a [Checker]:
//   - [Checker.Sweep] proves it on every small instance and samples larger ones.
//   - [Checker.Verify] checks one instance.
//   - [Checker.Run] runs one execution and measures it, and [Checker.Costs] measures sizes.
//   - [Checker.Replay] judges a trace through [model.Step].
//   - [Checker.Follow] and [Checker.Hunter] serve a shrinker.
//
// No engine knows a protocol or a problem by name. docs/engines.md explains how
// each works and why the reductions are sound.
package checker
