package view

import (
	"io"

	"github.com/everyway-go/everyway/counterexamples"
)

// HTML writes a page that steps through a counterexample, and opens on its last
// step. The page is one file, and loads nothing.
func HTML(w io.Writer, c *counterexamples.Counterexample) error {
	d, err := draw(c)
	if err != nil {
		return err
	}
	return render(w, "page.tmpl", d)
}
