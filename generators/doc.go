// Package generators makes the instances that a claim is checked on.
//
// Each generator draws its choices from a [properties.Source], so the same code
// serves a [Seeded] stream, an enumeration by [Each], and rapid (in package
// rapidgen).
//
//   - Networks: [Ring], [Path], [Star], [Complete], [Chordal], [Hypercube], [Mesh], [Torus], [Tree], [Random], [Parse], [Build].
//   - Up to isomorphism: [Connected], [Trees].
//   - Whole instances for a claim: [Draw], [Enumerate], and [Named] from a [properties.Example].
//   - [Admit] refuses an instance that breaks the claim's restrictions.
package generators
