// Package bench times the everyway command beside SPIN, on the same instances
// and in the same run. It has only tests and benchmarks; docs/benchmarks.md gives
// the method and the figures.
package bench
