// Package shell quotes the words of the commands that reports print.
package shell

import (
	"regexp"
	"strings"
)

// Word quotes text, so that a POSIX shell takes it as one word and runs none of it.
func Word(text string) string {
	if regexp.MustCompile(`^[\w./-]+$`).MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Path is Word for a path, which must not look like a flag either.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return Word(path)
}
