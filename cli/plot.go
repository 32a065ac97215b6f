package cli

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The colours of Okabe and Ito, which colour-blind readers can tell apart.
var palette = []color.RGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255},
}

// A trait is how one of the costs is drawn, in each protocol's colour.
type trait struct {
	name   string
	of     func(costJSON) (y float64, known bool)
	dashes []vg.Length
	glyph  draw.GlyphDrawer
	band   bool // wide and pale, so that it shows under a cost that meets it
}

func value(number *int, applies bool) (float64, bool) {
	if number == nil {
		return 0, false
	}
	return float64(*number), applies
}

var traits = []trait{
	{name: "worst", of: func(c costJSON) (float64, bool) { return value(c.Worst, true) }},
	{name: "exact", of: func(c costJSON) (float64, bool) { return value(c.Worst, c.Exact) }, glyph: draw.CircleGlyph{}},
	{name: "lower estimate", of: func(c costJSON) (float64, bool) { return value(c.Worst, !c.Exact) }, glyph: draw.RingGlyph{}},
	{name: "stated bound", of: func(c costJSON) (float64, bool) { return value(c.Bound, true) }, band: true},
	{name: "mean", of: func(c costJSON) (float64, bool) { return c.Mean, true }, dashes: []vg.Length{1.5, 2.5}},
}

type drawing interface {
	plot.Plotter
	plot.Thumbnailer
}

func (t trait) draw(points plotter.XYs, ink color.RGBA) drawing {
	if t.glyph != nil {
		return &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: ink, Radius: 3, Shape: t.glyph}}
	}
	if t.band {
		return &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: color.NRGBA{ink.R, ink.G, ink.B, 55}, Width: 7}}
	}
	return &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: ink, Width: 1.3, Dashes: t.dashes}}
}

// plotCosts has logarithmic axes if the sizes span a factor of ten.
func plotCosts(results []costsJSON, path string) error {
	p, grid := plot.New(), plotter.NewGrid()
	p.X.Label.Text, p.Y.Label.Text = "nodes", "messages"
	p.Legend.Top, p.Legend.Left, p.Legend.XOffs, p.Legend.ThumbnailWidth = true, true, 10, 28
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 230}, color.Gray{Y: 230}
	p.Add(grid)
	var sizes []int
	for i, r := range results {
		ink := palette[i%len(palette)]
		p.Legend.Add(r.Protocol, &plotter.Line{LineStyle: draw.LineStyle{Color: ink, Width: 3}})
		for _, t := range traits {
			var points plotter.XYs
			for _, c := range r.Costs {
				if y, known := t.of(c); known {
					points, sizes = append(points, plotter.XY{X: float64(c.N), Y: y}), append(sizes, c.N)
				}
			}
			if points != nil {
				p.Add(t.draw(points, ink))
			}
		}
	}
	if sizes == nil {
		return nil // the results have said why there is nothing to draw
	}
	for _, t := range traits {
		p.Legend.Add(t.name, t.draw(nil, color.RGBA{70, 70, 70, 255}))
	}
	slices.Sort(sizes)
	if sizes = slices.Compact(sizes); p.X.Max >= 10*p.X.Min && p.Y.Min > 0 && p.Y.Max > p.Y.Min {
		p.X.Scale, p.Y.Scale, p.Y.Tick.Marker = plot.LogScale{}, plot.LogScale{}, wholeTicks(plot.LogTicks{})
	} else {
		p.Y.Min, p.Y.Tick.Marker = 0, wholeTicks(plot.DefaultTicks{})
	}
	p.X.Max, p.Y.Max, p.Legend.Padding = p.X.Max*1.02, p.Y.Max*1.1, 2
	p.X.Tick.Marker = sizeTicks(p, sizes)
	if err := p.Save(640, 420, path); err != nil {
		return fmt.Errorf("the plot was not saved: %w", err)
	}
	return nil
}

// sizeTicks marks every size, and labels those that have room.
func sizeTicks(p *plot.Plot, sizes []int) (ticks plot.ConstantTicks) {
	labelled := -1.0
	for _, n := range sizes {
		tick := plot.Tick{Value: float64(n)}
		if at := p.X.Norm(tick.Value); len(sizes) == 1 || at-labelled > 0.045 {
			tick.Label, labelled = fmt.Sprint(n), at
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

// wholeTicks labels the ticks without trailing zeros or exponents.
func wholeTicks(ticker plot.Ticker) plot.TickerFunc {
	return func(least, greatest float64) []plot.Tick {
		ticks := ticker.Ticks(least, greatest)
		for i, tick := range ticks {
			if !tick.IsMinor() {
				ticks[i].Label = humanize.Commaf(tick.Value)
			}
		}
		return ticks
	}
}
