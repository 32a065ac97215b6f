package view

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/everyway-go/everyway/counterexamples"
)

var numbered = regexp.MustCompile(`(?m)^ *\d+\. (.*)$`)

// sentences tells each step, without its number.
func sentences(c *counterexamples.Counterexample) (told []string) {
	for _, line := range numbered.FindAllStringSubmatch(counterexamples.Steps(c.Execution, 0), -1) {
		told = append(told, line[1])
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
