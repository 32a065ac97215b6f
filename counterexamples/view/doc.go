// Package view draws counterexamples.
//
//   - [HTML] writes a page that steps through one.
//   - [SVG] writes a picture of one.
//   - [ShiViz] writes a log with vector clocks.
//
// A counterexample whose Violation is zero is shown as a run that passed. One
// beyond [MaxEntities], [MaxLinks], [MaxSteps] or [MaxMessages] is refused with
// [ErrTooLarge] before anything is written.
//
// The page and the picture share one layout and one set of templates. The page's
// script draws nothing: it changes classes and fills tables.
package view
