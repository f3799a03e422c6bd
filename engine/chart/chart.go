// Package chart draws series of points as lines, dots, bars or a heat map, with axes, a legend and error bars:
// on a page of characters, as PNG and as SVG.
package chart

import (
	"errors"
	"fmt"
	"math"

	"github.com/gridsh/gridsh/engine/picture"
)

// A Kind is a way of drawing a series.
type Kind string

// The kinds of chart.
const (
	Lines  Kind = "lines"
	Points Kind = "points"
	Bars   Kind = "bars"
	// Heatmap gives each series a row and each x a column, and shows y as a colour.
	Heatmap Kind = "heatmap"
)

// maxSeries is the most series in a chart, and maxCategories the most names along its x axis.
const (
	maxSeries     = 24
	maxCategories = 100
)

// largest bounds values, so that spans and margins stay finite.
const largest = 1e300

// A Point is a value, with a bar that reaches Error above and below it.
type Point struct{ X, Y, Error float64 }

// A Series is a list of points. Lines join them in order, and break at a point that is not finite.
type Series struct {
	Name   string
	Points []Point
}

// A Chart is everything that a plot shows.
type Chart struct {
	Title, XLabel, YLabel string
	Kind                  Kind
	Series                []Series
	// Categories, if there are any, name the x values 0, 1, 2 and so on. Bars need them.
	Categories []string
	LogX, LogY bool
}

func (p Point) drawable() bool { return math.Abs(p.X) <= largest && math.Abs(p.Y) <= largest }

// reach is the half-length of the error bar, or 0 if there is none.
func (p Point) reach() float64 {
	if e := math.Abs(p.Error); e <= largest {
		return e
	}
	return 0
}

// seriesColor gives hues that colour-blind readers can mostly tell apart, and that read on light and dark.
func seriesColor(i int) picture.Color {
	colors := [...]picture.Color{0x2b7de9, 0xe8710a, 0x12a36b, 0xd6336c, 0x9463e6, 0x14a8c4, 0xb8960c, 0x8a8f98}
	round := i / len(colors)
	return colors[i%len(colors)].Mix([...]picture.Color{0, 0, 0xffffff}[round], min(round, 1), 3)
}

// legend reports whether any series has a name.
func (c Chart) legend() bool {
	for _, s := range c.Series {
		if s.Name != "" {
			return true
		}
	}
	return false
}

// axes checks the chart, and returns axes that hold it with about so many ticks each.
func (c Chart) axes(xTicks, yTicks int) (x, y axis, err error) {
	switch {
	case len(c.Series) > maxSeries:
		return x, y, fmt.Errorf("a plot has at most %d series, and this one has %d", maxSeries, len(c.Series))
	case len(c.Categories) > maxCategories:
		return x, y, fmt.Errorf("a plot has at most %d names or bars along x, and this one has %d", maxCategories, len(c.Categories))
	case c.LogX && len(c.Categories) > 0:
		return x, y, errors.New("a logarithmic x axis needs numbers, not names or bars")
	}
	xs, ys := newSpan(), newSpan()
	for _, s := range c.Series {
		for _, p := range s.Points {
			if !p.drawable() {
				continue
			}
			if c.LogX && p.X < 1/largest || c.LogY && p.Y < 1/largest {
				return x, y, fmt.Errorf("a logarithmic axis needs values above 0, and there is a point at (%g, %g)", p.X, p.Y)
			}
			xs.include(p.X)
			ys.include(p.Y)
			ys.include(p.Y + p.reach())
			if low := p.Y - p.reach(); low >= 1/largest || !c.LogY {
				ys.include(low)
			}
		}
	}
	if xs.low > xs.high {
		return x, y, errors.New("there are no points to plot")
	}
	if c.Kind == Bars {
		ys.include(c.baseline(ys.low))
	}
	if y = newAxis(ys, yTicks, c.LogY, true); len(c.Categories) > 0 {
		return namedAxis(c.Categories), y, nil
	}
	return newAxis(xs, xTicks, c.LogX, false), y, nil
}

// baseline is the value that bars grow from, given the least value.
func (c Chart) baseline(least float64) float64 {
	if c.LogY {
		return least / 2
	}
	return 0
}
