package view

import (
	"strings"
	"unicode"

	"github.com/everyway-go/everyway/counterexamples"
)

// sentences tells each step.
func sentences(c *counterexamples.Counterexample) []string {
	told := make([]string, len(c.Steps))
	for i := range told {
		told[i] = counterexamples.Sentence(c.Execution, i)
	}
	return told
}

// maxText is the most characters that are kept of a text from a protocol.
const maxText = 1000

// clip keeps text on one line of at most limit characters, all of which XML allows.
func clip(text string, limit int) string {
	runes := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text))
	if len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return string(runes)
}

// A caption is a line of text at a place.
type caption struct {
	At   point
	Text string
}

// paragraph breaks text into lines of at most width characters, at spaces if it
// can. The lines start at first, and lie leading apart.
func paragraph(text string, width int, first point, leading float64) (lines []caption) {
	for rest := []rune(text); len(rest) > 0; first.Y += leading {
		end := min(width, len(rest))
		for i := end; end < len(rest) && i > width/2; i-- {
			if rest[i] == ' ' {
				end = i
				break
			}
		}
		lines = append(lines, caption{first, string(rest[:end])})
		rest = []rune(strings.TrimLeft(string(rest[end:]), " "))
	}
	return lines
}
