package view

import (
	"fmt"
	"io"

	"github.com/everyway-go/everyway/counterexamples"
)

// SVG writes a picture of a counterexample: the verdict, the network after the
// last step, and the time-event diagram. It has a background of its own, light
// or dark as the reader prefers, and no script.
func SVG(w io.Writer, c *counterexamples.Counterexample) error {
	d, err := draw(c)
	if err != nil {
		return err
	}
	return render(w, "picture.tmpl", compose(d))
}

// A picture is a drawing with its parts arranged on one sheet.
type picture struct {
	*drawing
	Size                          point
	Banner                        band
	Verdict, Reason, Setting      []caption
	Legend                        []swatch
	NetworkAt, LanesAt, DiagramAt point
}

type swatch struct {
	caption
	Colour string
}

const (
	margin      = 16
	maxSwatches = 12
)

func compose(d *drawing) *picture {
	const line, wideCharacter = 19, 8
	h := d.History
	p := &picture{drawing: d}
	p.Size.X = max(d.Diagram.Size.X, d.Network.Size.X+400)
	y := 26.0
	write := func(text string, x float64) []caption {
		lines := paragraph(text, min(int((p.Size.X-x-margin)/wideCharacter), 140), point{x, y}, line)
		y += line * float64(len(lines))
		return lines
	}
	p.Verdict = write(h.Protocol+" · "+h.Verdict, margin)
	p.Reason = write(h.Reason, margin)
	p.Banner.Height, p.NetworkAt = y, point{0, y}
	y += 36
	beside := d.Network.Size.X + margin
	for _, text := range h.Setting {
		p.Setting = append(p.Setting, write(text, beside)...)
	}
	y += 10
	for i, s := range h.Statuses {
		if i == maxSwatches {
			p.Setting = append(p.Setting, write(fmt.Sprintf("and %d more", len(h.Statuses)-i), beside)...)
			break
		}
		p.Legend = append(p.Legend, swatch{caption{point{beside, y}, clip(s.Name, 40)}, s.Colour})
		y += line
	}
	p.LanesAt.Y = max(y, p.NetworkAt.Y+d.Network.Size.Y)
	p.DiagramAt.Y = p.LanesAt.Y + headerHeight
	p.Size.Y = p.DiagramAt.Y + d.Diagram.Size.Y
	return p
}
