package view

import (
	"fmt"
	"math"
	"strconv"
)

// A point is a place or a direction, in pixels, with Y downwards.
type point struct{ X, Y float64 }

func (p point) plus(q point) point    { return point{p.X + q.X, p.Y + q.Y} }
func (p point) minus(q point) point   { return point{p.X - q.X, p.Y - q.Y} }
func (p point) times(k float64) point { return point{p.X * k, p.Y * k} }
func (p point) length() float64       { return math.Sqrt(p.X*p.X + p.Y*p.Y) }
func (p point) unit() point           { return p.times(1 / max(p.length(), 1e-9)) }
func (p point) normal() point         { return point{-p.Y, p.X} }

// distanceTo is the distance to the segment from a to b.
func (p point) distanceTo(a, b point) float64 {
	along, off := b.minus(a), p.minus(a)
	t := (off.X*along.X + off.Y*along.Y) / max(along.X*along.X+along.Y*along.Y, 1e-9)
	return off.minus(along.times(min(max(t, 0), 1))).length()
}

func (p point) String() string { return pixels(p.X) + "," + pixels(p.Y) }

// pixels rounds to a tenth, so that the output does not depend on the processor.
func pixels(v float64) string {
	return strconv.FormatFloat(float64(int(math.Round(v*10+1e-6)))/10, 'f', -1, 64)
}

// A curve is a cubic Bézier curve.
type curve [4]point

// bow joins two points by a curve whose middle lies bend to one side.
func bow(from, to point, bend float64) curve {
	third := to.minus(from).times(1.0 / 3)
	aside := third.unit().normal().times(bend * 4 / 3)
	return curve{from, from.plus(third).plus(aside), to.minus(third).plus(aside), to}
}

func (c curve) at(t float64) point {
	u := 1 - t
	return c[0].times(u * u * u).plus(c[1].times(3 * u * u * t)).plus(c[2].times(3 * u * t * t)).plus(c[3].times(t * t * t))
}

func (c curve) heading(t float64) point { return c.at(t + 0.001).minus(c.at(t - 0.001)).unit() }

func (c curve) reversed() curve { return curve{c[3], c[2], c[1], c[0]} }

// trimmed moves both ends inwards along their tangents.
func (c curve) trimmed(by float64) curve {
	c[0] = c[0].plus(c[1].minus(c[0]).unit().times(by))
	c[3] = c[3].plus(c[2].minus(c[3]).unit().times(by))
	return c
}

// String is the curve as path data.
func (c curve) String() string { return fmt.Sprintf("M%sC%s %s %s", c[0], c[1], c[2], c[3]) }

// arrowhead is the path data of a triangle that points along a heading.
func arrowhead(tip, heading point, length, width float64) string {
	base, side := tip.minus(heading.times(length)), heading.normal().times(width/2)
	return fmt.Sprintf("M%sL%s %sZ", tip, base.plus(side), base.minus(side))
}
