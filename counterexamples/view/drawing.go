package view

import (
	"bufio"
	"embed"
	"html/template"
	"io"
	"sync"

	"github.com/everyway-go/everyway/counterexamples"
)

//go:embed assets
var assets embed.FS

// Only assets pass unescaped: style and script take a file's name, never its text.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"px": pixels,
		"style": func(name string) (template.CSS, error) {
			text, err := assets.ReadFile("assets/" + name)
			return template.CSS(text), err
		},
		"script": func(name string) (template.JS, error) {
			text, err := assets.ReadFile("assets/" + name)
			return template.JS(text), err
		},
	}).ParseFS(assets, "assets/*.tmpl"))
})

// A drawing is what the page and the picture have in common.
type drawing struct {
	History      *history
	Network      network
	Diagram      diagram
	HeaderHeight float64 // of the lanes' names
}

func draw(c *counterexamples.Counterexample) (*drawing, error) {
	h, err := newHistory(c)
	if err != nil {
		return nil, err
	}
	return &drawing{h, drawNetwork(h), drawDiagram(h), headerHeight}, nil
}

func render[T drawing | picture](w io.Writer, name string, data *T) error {
	buffered := bufio.NewWriter(w)
	if err := templates().ExecuteTemplate(buffered, name, data); err != nil {
		return err
	}
	return buffered.Flush()
}
