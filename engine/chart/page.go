package chart

import (
	"image"
	"math"
	"strconv"

	"github.com/gridsh/gridsh/engine/picture"
)

func pen(c picture.Color) picture.Char { return picture.Char{Fore: c, Back: picture.Clear} }

func glyph(r rune, c picture.Color) picture.Char {
	return picture.Char{Rune: r, Fore: c, Back: picture.Clear}
}

// marker tells series apart where there is no colour.
func marker(series int) rune { return rune("*o+x#@%&abcdefghijklmnpq"[series]) }

// Page draws the chart in about so many columns and rows. Bars lie on their side, and take a row each. A plain
// chart tells series apart by their characters, where a coloured one has finer lines.
func (c Chart) Page(columns, rows int, plain bool) (*picture.Page, error) {
	columns, rows = max(columns, 30), max(rows, 8)
	if c.Kind == Heatmap {
		return c.heatPage(columns, rows, plain)
	}
	x, y, err := c.axes(columns/10, max(3, (rows-4)*2/5))
	if err != nil {
		return nil, err
	}
	head := c.heading(columns, plain)
	if c.Kind == Bars {
		return c.barPage(head, y, columns, plain), nil
	}
	labels := 0
	for _, t := range y.ticks {
		labels = max(labels, len(t.label))
	}
	foot := 2
	if c.XLabel != "" {
		foot++
	}
	// A whole number of rows between ticks keeps them evenly spaced.
	gaps := len(y.ticks) - 1
	height := max(1, (rows-len(head)-foot-1)/gaps)*gaps + 1
	box := image.Rect(labels+2, len(head), max(columns-2, labels+12), len(head)+height)
	page := picture.NewPage(box.Max.X+2, box.Max.Y+foot)
	head.write(page)
	plot := textPlot{page: page, box: box, x: x, y: y, dots: image.Pt(2, 4)}
	if plain {
		plot.dots = image.Pt(1, 1)
	}
	plot.drawAxes(c.XLabel)
	for _, s := range c.Series {
		plot.drawErrors(s)
	}
	for i, s := range c.Series {
		plot.drawSeries(s, i, c.Kind == Lines)
	}
	return page, nil
}

// A heading is the rows above a chart: its title, its legend and the label of its y axis.
type heading [][]phrase

type phrase struct {
	text string
	pen  picture.Char
}

func (c Chart) heading(columns int, plain bool) heading {
	var rows heading
	if c.Title != "" {
		bold := pen(picture.Clear)
		bold.Bold = true
		rows = append(rows, []phrase{{c.Title, bold}})
	}
	used := columns
	for i := 0; i < len(c.Series) && c.legend(); i++ {
		key, name := '●', " "+c.Series[i].Name+"   "
		if plain {
			key = marker(i)
		}
		width := 1 + picture.TextWidth(name)
		if used += width; used-3 > columns {
			rows, used = append(rows, nil), width
		}
		last := &rows[len(rows)-1]
		*last = append(*last, phrase{string(key), pen(seriesColor(i))}, phrase{name, pen(picture.Clear)})
	}
	if c.YLabel != "" {
		rows = append(rows, []phrase{{c.YLabel, pen(picture.Grey)}})
	}
	return rows
}

func (h heading) write(page *picture.Page) {
	columns, _ := page.Size()
	for y, row := range h {
		x := 0
		for _, p := range row {
			x = page.Write(x, y, columns, p.text, p.pen)
		}
	}
}

// A textPlot draws within a box of a page, each character of which is a tile of dots.
type textPlot struct {
	page *picture.Page
	box  image.Rectangle
	x, y axis
	dots image.Point
}

// dot returns the dot at shares of the two axes. The ends of the axes lie in the middles of characters.
func (t textPlot) dot(across, up float64) image.Point {
	place := func(share float64, chars, dots int) int {
		return int(math.Round(share*float64((chars-1)*dots))) + dots/2
	}
	return image.Pt(place(across, t.box.Dx(), t.dots.X), place(1-up, t.box.Dy(), t.dots.Y))
}

func (t textPlot) dotOf(x, y float64) image.Point { return t.dot(t.x.share(x), t.y.share(y)) }

func (t textPlot) char(dot image.Point) image.Point {
	return image.Pt(dot.X/t.dots.X, dot.Y/t.dots.Y).Add(t.box.Min)
}

func (t textPlot) drawAxes(xLabel string) {
	left, bottom := t.box.Min.X-1, t.box.Max.Y
	for y := t.box.Min.Y; y < bottom; y++ {
		t.page.Set(left, y, glyph('│', picture.Grey))
	}
	for x := left; x < t.box.Max.X; x++ {
		t.page.Set(x, bottom, glyph('─', picture.Grey))
	}
	t.page.Set(left, bottom, glyph('└', picture.Grey))
	for _, tick := range t.y.ticks {
		y := t.char(t.dot(0, tick.share)).Y
		t.page.Set(left, y, glyph('┤', picture.Grey))
		t.page.Write(left-1-len(tick.label), y, left, tick.label, pen(picture.Clear))
	}
	columns, _ := t.page.Size()
	free := 0
	for _, tick := range t.x.ticks {
		x, width := t.char(t.dot(tick.share, 0)).X, picture.TextWidth(tick.label)
		t.page.Set(x, bottom, glyph('┬', picture.Grey))
		if start := max(0, min(x-(width-1)/2, columns-width)); start >= free {
			free = t.page.Write(start, bottom+1, columns, tick.label, pen(picture.Clear)) + 1
		}
	}
	t.page.Write(max(0, t.box.Min.X+(t.box.Dx()-picture.TextWidth(xLabel))/2), bottom+2, columns, xLabel, pen(picture.Grey))
}

// drawErrors draws the bars that reach beyond their point's own row.
func (t textPlot) drawErrors(s Series) {
	for _, p := range s.Points {
		if !p.drawable() || p.reach() == 0 {
			continue
		}
		top, bottom := t.char(t.dotOf(p.X, p.Y+p.reach())), t.char(t.dotOf(p.X, p.Y-p.reach()))
		if top == bottom {
			continue
		}
		for y := top.Y; y < bottom.Y; y++ {
			t.page.Set(top.X, y, glyph('│', picture.Grey))
		}
		t.page.Set(top.X, top.Y, glyph('┬', picture.Grey))
		t.page.Set(top.X, bottom.Y, glyph('┴', picture.Grey))
	}
}

func (t textPlot) drawSeries(s Series, number int, joined bool) {
	plain, color := t.dots.X == 1, seriesColor(number)
	sparse := len(s.Points) <= t.box.Dx()/3
	put := func(dot image.Point, point bool) {
		at := t.char(dot)
		old := t.page.Row(at.Y)[at.X].Rune
		switch {
		case plain && (point || !sparse):
			t.page.Set(at.X, at.Y, glyph(marker(number), color))
		case point && sparse:
			t.page.Set(at.X, at.Y, glyph('●', color))
		case plain && old == ' ':
			t.page.Set(at.X, at.Y, glyph('.', color))
		case !plain && (old == ' ' || picture.Dot(old, 0, 0)|0xff == old|0xff):
			t.page.Set(at.X, at.Y, glyph(picture.Dot(old, dot.X%2, dot.Y%4), color))
		}
	}
	var previous image.Point
	for i, p := range s.Points {
		if !p.drawable() {
			continue
		}
		dot := t.dotOf(p.X, p.Y)
		if joined && i > 0 && s.Points[i-1].drawable() {
			delta := dot.Sub(previous)
			steps := max(delta.X, -delta.X, delta.Y, -delta.Y)
			for step := 1; step < steps; step++ {
				// Both terms are positive, so the division rounds to the nearest dot.
				between := previous.Mul(steps - step).Add(dot.Mul(step))
				put(between.Add(image.Pt(steps/2, steps/2)).Div(steps), false)
			}
		}
		put(dot, true)
		previous = dot
	}
}

func (c Chart) barPage(head heading, values axis, columns int, plain bool) *picture.Page {
	type bar struct {
		Point
		series int
	}
	groups, count, names, figures := make([][]bar, len(c.Categories)), 0, 0, 0
	for i, s := range c.Series {
		for _, p := range s.Points {
			if p.drawable() {
				groups[int(p.X)] = append(groups[int(p.X)], bar{p, i})
				count, figures = count+1, max(figures, picture.TextWidth(p.figure()))
				names = max(names, min(picture.TextWidth(c.Categories[int(p.X)]), columns/3))
			}
		}
	}
	page := picture.NewPage(columns, len(head)+count)
	head.write(page)
	left, room := names+2, float64(max(1, columns-names-figures-4))
	y, zero := len(head), int(math.Round(values.share(0)*room))
	for i, group := range groups {
		for j, b := range group {
			if name := c.Categories[i]; j == 0 {
				page.Write(max(0, names-picture.TextWidth(name)), y, names, name, pen(picture.Clear))
			}
			page.Set(left-1, y, glyph('│', picture.Grey))
			// Seven eighths of the row's height leave a gap between bars.
			fill, end := '▇', int(math.Round(values.share(b.Y)*room))
			if plain {
				fill = marker(b.series)
			}
			for x := min(zero, end); x < max(zero, end); x++ {
				page.Set(left+x, y, glyph(fill, seriesColor(b.series)))
			}
			page.Write(left+max(zero, end)+1, y, columns, b.figure(), pen(picture.Clear))
			y++
		}
	}
	return page
}

// figure writes a point's value and error.
func (p Point) figure() string {
	short := func(v float64, digits int) string {
		if size := math.Abs(v); size >= math.Pow10(digits-1) && size < 1e15 {
			return strconv.FormatFloat(v, 'f', 0, 64)
		}
		return strconv.FormatFloat(v, 'g', digits, 64)
	}
	if p.reach() == 0 {
		return short(p.Y, 4)
	}
	return short(p.Y, 4) + " ± " + short(p.reach(), 2)
}
