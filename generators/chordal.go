package generators

import (
	"math"
	"slices"

	"github.com/everyway-go/everyway/model"
	"github.com/everyway-go/everyway/properties"
)

// Chordal is the chordal ring of §3.7.1: n >= 2 nodes, each linked to those that
// are d places away, for each chord d from 1 to n-1. The chords d and n-d are the
// same, and the chord 1 is there whether it is listed or not. No two links are
// parallel, and the labels are those of [Complete].
func Chordal(n int, chords ...int) *model.Network {
	chords = structure(n, chords)
	links := make([]model.Link, 0, chordalLinks(n, chords))
	for x := range n {
		for _, d := range chords {
			if y := (x + d) % n; 2*d < n || x < y {
				links = append(links, chord(n, min(x, y), max(x, y)))
			}
		}
	}
	return must(Build(n, links, family(properties.Chordal)))
}

// chord joins x < y, and labels each end with its distance along a ring of n to the other.
func chord(n, x, y int) model.Link { return labelled(x, model.Label(y-x), y, model.Label(n-y+x)) }

// structure names each chord once, by its shorter span, in ascending order from 1.
func structure(n int, chords []int) []int {
	spans := []int{1}
	for _, d := range chords {
		spans = append(spans, min(d, n-d))
	}
	slices.Sort(spans)
	return slices.Compact(spans)
}

// chordalLinks counts the links of the chordal ring with that structure.
func chordalLinks(n int, chords []int) int {
	return n*len(chords) - n/2*bit(2*slices.Max(chords) == n)
}

// chordsOf is the structure that g has if it is a chordal ring.
func chordsOf(g *model.Network) []int {
	var chords []int
	for p := range model.Port(g.Degree(0)) {
		if y := g.Neighbour(0, p); y != 0 {
			chords = append(chords, y)
		}
	}
	return structure(g.Nodes(), chords)
}

// someChords takes each chord from 2 to longest with a chance of 1 in odds.
func someChords(src properties.Source, longest, odds int) (chords []int) {
	for d := 2; d <= longest; d++ {
		if src.Choose(odds) == odds-1 {
			chords = append(chords, d)
		}
	}
	return chords
}

// drawChords draws the chords 1 to t, those of the double cube, or any others.
// There are at most about 2√n of them, so that large rings stay sparse.
func drawChords(src properties.Source, n int) (chords []int) {
	most := min(n/2, 2*int(math.Sqrt(float64(n))))
	switch src.Choose(3) {
	case 0:
		return sequence(1, 1+src.Choose(most))
	case 1:
		for d := 1; d <= n/2; d *= 2 {
			chords = append(chords, d)
		}
		return chords
	}
	return someChords(src, n/2, max(n/2/(1+src.Choose(most)), 2))
}
