package chart

import (
	"math"

	"github.com/gridsh/gridsh/engine/internal/lettering"
	"github.com/gridsh/gridsh/engine/picture"
)

// The measures of a chart file, in SVG's pixels.
const (
	figureWidth, figureHeight = 800, 500
	margin                    = 20
	titleSize                 = 22
	labelSize                 = 17
	tickSize                  = 15
	widestName                = 200

	paper     picture.Color = 0xffffff
	textColor picture.Color = 0x222222
	axisColor picture.Color = 0x555555
	gridColor picture.Color = 0xe3e5e8
)

type position struct{ x, y float64 }

// An anchor says which part of a text lies at its position.
type anchor string

const (
	atStart  anchor = "start"
	atMiddle anchor = "middle"
	atEnd    anchor = "end"
)

type label struct {
	text    string
	at      position // on the baseline
	size    float64
	anchor  anchor
	upwards bool
}

// A surface is what PNG and SVG have in common.
type surface interface {
	lines(color picture.Color, width float64, lines ...[]position)
	discs(color picture.Color, radius float64, centres ...position)
	box(color picture.Color, a, b position)
	write(l label)
}

// A figure is a chart laid out on a surface.
type figure struct {
	Chart
	surface
	x, y                     axis
	left, top, right, bottom float64 // of the area that holds the data
	upright                  bool    // the names along x are turned, to fit
}

func (c Chart) draw(on surface) error {
	if c.Kind == Heatmap {
		return c.drawHeatmap(on)
	}
	x, y, err := c.axes(10, 7)
	if err != nil {
		return err
	}
	f := figure{Chart: c, surface: on, x: x, y: y}
	f.measure()
	f.box(paper, position{}, position{figureWidth, figureHeight})
	f.drawAxes()
	f.drawLabels()
	for i, s := range c.Series {
		if c.Kind == Bars {
			f.drawBars(s, i)
		} else {
			f.drawSeries(s, seriesColor(i))
		}
	}
	return nil
}

func widest(ticks []tick) float64 {
	width := 0
	for _, t := range ticks {
		width = max(width, lettering.Width(t.label, tickSize))
	}
	return float64(min(width, widestName))
}

func (f *figure) measure() {
	f.left, f.top = margin+widest(f.y.ticks)+8, margin+4
	f.right, f.bottom = figureWidth-margin-10, figureHeight-margin-tickSize-4
	if len(f.Categories) == 0 {
		f.right = min(f.right, figureWidth-widest(f.x.ticks)/2-4)
	}
	if f.Title != "" {
		f.top += titleSize + 10
	}
	if f.XLabel != "" {
		f.bottom -= labelSize + 10
	}
	if f.YLabel != "" {
		f.left += labelSize + 8
	}
	if f.legend() {
		names := 0
		for _, s := range f.Series {
			names = max(names, min(lettering.Width(s.Name, tickSize), widestName))
		}
		f.right -= float64(names) + 36
	}
	if f.upright = (widest(f.x.ticks)+6)*float64(len(f.x.ticks)-1) > f.right-f.left ||
		(widest(f.x.ticks)+6)*float64(len(f.Categories)) > f.right-f.left; f.upright {
		f.bottom -= widest(f.x.ticks) - tickSize
	}
}

// inset keeps the first and last points clear of the axis and the legend.
const inset = 12

func (f *figure) across(share float64) float64 {
	return f.left + inset + share*(f.right-f.left-2*inset)
}

func (f *figure) up(share float64) float64 { return f.bottom - share*(f.bottom-f.top) }

func (f *figure) place(x, y float64) position {
	return position{f.across(f.x.share(x)), f.up(f.y.share(y))}
}

func (f *figure) drawAxes() {
	for _, t := range f.y.ticks {
		y := math.Floor(f.up(t.share)) + 0.5
		f.lines(gridColor, 1, []position{{f.left, y}, {f.right, y}})
		f.write(label{text: t.label, at: position{f.left - 8, y + tickSize/3}, size: tickSize, anchor: atEnd})
	}
	free := 0.0
	for _, t := range f.x.ticks {
		x := math.Floor(f.across(t.share)) + 0.5
		f.lines(axisColor, 1, []position{{x, f.bottom}, {x, f.bottom + 5}})
		l := label{lettering.Shorten(t.label, tickSize, widestName), position{x, f.bottom + tickSize + 7}, tickSize, atMiddle, f.upright}
		if f.upright {
			l.at, l.anchor = position{x + tickSize/3, f.bottom + 9}, atEnd
		}
		if x >= free {
			f.write(l)
			free = x + tickSize
		}
	}
	f.lines(axisColor, 1, []position{{f.left + 0.5, f.top}, {f.left + 0.5, f.bottom + 0.5}, {f.right, f.bottom + 0.5}})
}

func (f *figure) drawLabels() {
	write := func(text string, size float64, room int, at position, upwards bool) {
		if text != "" {
			f.write(label{lettering.Shorten(text, size, room), at, size, atMiddle, upwards})
		}
	}
	write(f.Title, titleSize, figureWidth-2*margin, position{figureWidth / 2, margin + titleSize - 6}, false)
	write(f.XLabel, labelSize, int(f.right-f.left), position{(f.left + f.right) / 2, figureHeight - margin + 2}, false)
	write(f.YLabel, labelSize, int(f.bottom-f.top), position{margin + labelSize - 6, (f.top + f.bottom) / 2}, true)
	pitch := min(tickSize+9, (figureHeight-margin-f.top)/float64(len(f.Series)))
	for i := 0; i < len(f.Series) && f.legend(); i++ {
		y := f.top + 6 + float64(i)*pitch
		f.discs(seriesColor(i), 6, position{f.right + 22, y})
		name := lettering.Shorten(f.Series[i].Name, tickSize, widestName)
		f.write(label{text: name, at: position{f.right + 36, y + tickSize/3}, size: tickSize, anchor: atStart})
	}
}

func (f *figure) drawSeries(s Series, color picture.Color) {
	const mostMarked = 60 // points that a line can carry and still be seen
	var line, points []position
	var lines, errors [][]position
	seen := map[[3]int16]bool{} // so that a file does not grow with points that cover each other
	for i, p := range s.Points {
		if !p.drawable() {
			lines, line = append(lines, line), nil
			continue
		}
		at := f.place(p.X, p.Y)
		line = extend(line, at)
		alone := len(line) == 1 && (i+1 == len(s.Points) || !s.Points[i+1].drawable())
		marked := f.Kind == Points || len(s.Points) <= mostMarked || alone
		if !marked && p.reach() == 0 {
			continue
		}
		if key := [3]int16{int16(at.x), int16(at.y), int16(f.place(p.X, p.Y+p.reach()).y)}; !seen[key] {
			seen[key], errors = true, append(errors, f.errorBar(p, at.x)...)
			if marked {
				points = append(points, at)
			}
		}
	}
	f.lines(color, 1.5, errors...)
	if f.Kind == Lines {
		f.lines(color, 2.5, append(lines, line)...)
	}
	radius := 4.0
	if len(points) > 500 {
		radius = 2
	}
	f.discs(color, radius, points...)
}

// extend adds a position to a line. Of the positions that share a column of pixels it keeps four: the first,
// the highest, the lowest and the last.
func extend(line []position, p position) []position {
	n := len(line)
	if n < 4 || int(line[n-4].x) != int(p.x) || int(line[n-1].x) != int(p.x) {
		return append(line, p)
	}
	a, b, c := line[n-3].y, line[n-2].y, line[n-1].y
	line[n-3].y, line[n-2].y, line[n-1] = min(a, b, c), max(a, b, c), p
	return line
}

func (f *figure) errorBar(p Point, x float64) [][]position {
	if p.reach() == 0 {
		return nil
	}
	const capReach = 4
	top, bottom := f.place(p.X, p.Y+p.reach()).y, f.place(p.X, p.Y-p.reach()).y
	return [][]position{
		{{x, top}, {x, bottom}},
		{{x - capReach, top}, {x + capReach, top}},
		{{x - capReach, bottom}, {x + capReach, bottom}},
	}
}

func (f *figure) drawBars(s Series, number int) {
	group := 0.8 * (f.across(1) - f.across(0)) / float64(len(f.Categories))
	width := group / float64(len(f.Series))
	for _, p := range s.Points {
		if p.drawable() {
			top := f.place(p.X, p.Y)
			left := top.x - group/2 + float64(number)*width
			f.box(seriesColor(number), position{left, top.y}, position{left + width, f.place(p.X, 0).y})
			f.lines(textColor, 1.5, f.errorBar(p, left+width/2)...)
		}
	}
}
