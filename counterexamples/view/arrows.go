package view

import "math"

// An arrow is a message in the diagram.
type arrow struct {
	message
	Curve curve
	Head  string
	Label *label
}

// A label is text that lies along an arrow, just above it.
type label struct {
	caption
	Angle float64

	span [5]point // along the middle of the text
}

// drawArrows bends arrows that would coincide, and leads a message that is never
// delivered to the end of its receiver's lane.
func (d *diagram) drawArrows(messages []message) {
	copies := map[[2]point]float64{}
	for _, m := range messages {
		from, to := d.Events[m.Sent-1].At, point{d.Lanes[m.To].X, d.End - 4}
		if m.Delivered > 0 {
			to = d.Events[m.Delivered-1].At
		}
		bend := min(copies[[2]point{from, to}], 4) * 16
		copies[[2]point{from, to}]++
		if m.From == m.To {
			bend += 14
		}
		a := arrow{message: m, Curve: bow(from, to, math.Copysign(bend, to.X-from.X)).trimmed(8)}
		a.Head = arrowhead(a.Curve[3], a.Curve.heading(1), 8, 6)
		d.Arrows = append(d.Arrows, a)
	}
	// In the second pass each label knows where the later ones are.
	for pass := 0; len(d.Lanes) <= maxNarratedLanes && pass < 2; pass++ {
		for i := range d.Arrows {
			d.placeLabel(i)
		}
	}
}

// placeLabel slides the label of an arrow to where it has the most room.
func (d *diagram) placeLabel(i int) {
	const nearby = 8
	a := &d.Arrows[i]
	length := a.Curve[3].minus(a.Curve[0]).length()
	text := clip(a.Text, min(max(int(length/characterWidth)-3, 4), 28))
	if a.Overtakes && float64(len(text)+12)*characterWidth < length {
		text += " (overtakes)"
	}
	width := float64(len([]rune(text))) * characterWidth
	a.Label = nil
	var best label
	most := math.Inf(-1)
	for _, shift := range []float64{0, -0.3, 0.3, -0.6, 0.6, -0.9, 0.9} {
		l := a.labelAt(0.5+shift*max(1-width/length, 0)/2, text, width)
		if room := d.room(&l, a, d.Arrows[max(i-nearby, 0):min(i+nearby, len(d.Arrows))]); room > most+0.5 {
			best, most = l, room
		}
	}
	a.Label = &best
}

func (a *arrow) labelAt(t float64, text string, width float64) label {
	along := a.Curve.heading(t)
	if along.X < 0 {
		along = along.times(-1)
	}
	l := label{caption: caption{a.Curve.at(t).minus(along.normal().times(8)), text}, Angle: math.Atan2(along.Y, along.X) * 180 / math.Pi}
	for i := range l.span {
		l.span[i] = l.At.plus(along.times(width * float64(i-2) / 4))
	}
	return l
}

// room scores a label's distance from other labels, other arrows and the lanes.
func (d *diagram) room(l *label, own *arrow, others []arrow) float64 {
	labels, lines, lanes := 20.0, 10.0, 8.0
	for _, p := range l.span {
		for i := range others {
			other := &others[i]
			if other != own {
				lines = min(lines, p.distanceTo(other.Curve[0], other.Curve[3]))
			}
			if other.Label != nil {
				labels = min(labels, p.distanceTo(other.Label.span[0], other.Label.span[4]))
			}
		}
		for _, lane := range d.Lanes {
			lanes = min(lanes, math.Abs(p.X-lane.X))
		}
	}
	return 2*labels + lines + lanes/2
}
