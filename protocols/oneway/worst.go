package oneway

import (
	"slices"

	"github.com/everyway-go/everyway/protocols/internal/cyclic"
)

// minMaxRing takes MinMax as many stages as n allows. It is built from the last
// stage back, putting a loser after each value that its successor would defeat.
func minMaxRing(n int) []int {
	values, least, greatest := []int{0}, 0, 0
	for stage := cyclic.FibonacciSteps(n) - 1; stage >= 1; stage-- {
		var grown []int
		for i, v := range values {
			grown = append(grown, v)
			switch after := values[(i+1)%len(values)]; {
			case odd(stage) && v >= after:
				greatest++
				grown = append(grown, greatest)
			case !odd(stage) && v <= after:
				least--
				grown = append(grown, least)
			}
		}
		values = grown
	}
	padding := cyclic.Ascending(n)[len(values):]
	slices.Reverse(padding)
	for i := range values {
		values[i] += 1 - least
	}
	return slices.Insert(values, slices.Index(values, len(values)), padding...)
}
