package view

import (
	"fmt"
	"slices"

	"github.com/everyway-go/everyway/model"
)

// A diagram is the time-event diagram: a lane for each entity, with time
// running down. A short execution on a few entities is narrated: each step has
// a row, with its sentence. Otherwise independent steps share rows.
type diagram struct {
	Size     point
	Narrated bool
	Roomy    bool // lanes lie far enough apart for words
	Lanes    []lane
	Events   []event
	Arrows   []arrow
	Loop     *band
	LoopAt   point   // of its heading
	Top, End float64 // of the lanes
}

type lane struct {
	X              float64
	Name           string
	Initial, Final status
	Until          float64 // where the entity first acts
	Ending         string  // the final status, cut to fit
	Blamed         bool
}

type event struct {
	step
	Number  int
	At      point
	Until   float64 // where the entity acts next
	Colour  string
	Shape   string // path data, around At
	Row     band
	Words   []caption
	Culprit bool // the step shows the violation
}

// A band is a stretch of the diagram, across all lanes.
type band struct{ Top, Height float64 }

const (
	maxNarratedLanes = 8
	maxNarratedSteps = 200
	sentenceWidth    = 56 // characters
	characterWidth   = 6.8
	leading          = 15
	headerHeight     = 28
	loopHeading      = 22
)

var shapes = map[model.EventKind]string{
	model.Impulse:  "m-6,-6h12v12h-12z",
	model.Alarm:    "m0,-8l8,8l-8,8l-8,-8z",
	model.Delivery: "m-6,0a6,6 0 1,0 12,0a6,6 0 1,0 -12,0z",
}

const failureShape = "m0,-4l5,-5l4,4l-5,5l5,5l-4,4l-5,-5l-5,5l-4,-4l5,-5l-5,-5l4,-4z"

func drawDiagram(h *history) diagram {
	n := float64(len(h.Initial))
	d := diagram{Narrated: n <= maxNarratedLanes && len(h.Steps) <= maxNarratedSteps, Top: 2}
	spacing := min(max(840/n, 26), 130)
	if d.Narrated {
		spacing = min(max(390/n, 76), 130)
	}
	d.Roomy, d.Size.X = spacing >= 70, n*spacing+16
	for x := range h.Initial {
		final := h.Statuses[h.final[x].Status]
		l := lane{X: 8 + spacing*(float64(x)+0.5), Name: fmt.Sprint(x), Initial: h.Statuses[h.Initial[x].Status], Final: final, Blamed: h.blamed[x]}
		if d.Roomy {
			l.Name, l.Ending = "node "+l.Name, clip(final.Name, int(spacing/characterWidth))
		}
		d.Lanes = append(d.Lanes, l)
	}
	d.placeEvents(h)
	d.drawArrows(h.Messages)
	if d.Size.Y = d.End + 38; d.Narrated {
		d.Size.X += 40 + sentenceWidth*characterWidth
	}
	return d
}

// rows puts each step below its causes. The loop, and the step that shows a
// violation, lie below all that came before.
func rows(h *history, narrated bool) []int {
	rows, next := make([]int, len(h.Steps)), make([]int, len(h.Initial))
	floor, used := 0, 0
	for i, s := range h.Steps {
		if narrated || i+1 == h.Loop || h.Violated && i+1 == len(h.Steps) {
			floor = used
		}
		if rows[i] = max(floor, next[s.Node]); s.cause > 0 {
			rows[i] = max(rows[i], rows[s.cause-1]+1)
		}
		next[s.Node], used = rows[i]+1, max(used, rows[i]+1)
	}
	return rows
}

func (d *diagram) placeEvents(h *history) {
	var bands []band
	bottom := d.Top + 6
	for i, row := range rows(h, d.Narrated) {
		s := h.Steps[i]
		e := event{step: s, Number: i + 1, Colour: h.Statuses[s.After.Status].Colour, Shape: shapes[s.kind],
			Culprit: h.Violated && h.Loop == 0 && i+1 == len(h.Steps)}
		if s.Failed {
			e.Shape = failureShape
		}
		if e.Number == h.Loop {
			d.Loop, bottom = &band{Top: bottom}, bottom+loopHeading
		}
		if row == len(bands) {
			height := 30.0
			if d.Roomy {
				height = 44
			}
			if d.Narrated {
				e.Words = paragraph(s.Sentence, sentenceWidth, point{d.Size.X + 24, bottom + 22}, leading)
				height = 29 + leading*float64(len(e.Words))
			}
			bands, bottom = append(bands, band{bottom, height}), bottom+height
		}
		e.Row = bands[row]
		e.At = point{d.Lanes[s.Node].X, e.Row.Top + min(e.Row.Height/2, 22)}
		d.Events = append(d.Events, e)
	}
	if d.Loop != nil {
		d.Loop.Height = bottom - d.Loop.Top
		if d.LoopAt = (point{8, d.Loop.Top + 14}); d.Narrated {
			d.LoopAt.X += d.Size.X
		}
	}
	d.End = bottom + 26
	for x := range d.Lanes {
		d.Lanes[x].Until = d.End
	}
	for i, e := range slices.Backward(d.Events) {
		d.Events[i].Until, d.Lanes[e.Node].Until = d.Lanes[e.Node].Until, e.At.Y
	}
}
