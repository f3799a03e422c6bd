package chart

import (
	"errors"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/gridsh/gridsh/engine/internal/lettering"
	"github.com/gridsh/gridsh/engine/internal/ramp"
	"github.com/gridsh/gridsh/engine/picture"
)

// A heatTable is a chart of the kind Heatmap: a row for each series, a column for each x, and a colour for each y.
type heatTable struct {
	Chart
	xs    []float64 // of the columns, in order
	scale axis
}

func (c Chart) heatTable() (heatTable, error) {
	if c.LogX {
		return heatTable{}, errors.New(`a heat map's columns are evenly spaced; log = "y" makes its colours logarithmic`)
	}
	t, values, seen := heatTable{Chart: c}, newSpan(), map[float64]bool{}
	for _, s := range c.Series {
		for _, p := range s.Points {
			if !seen[p.X] && math.Abs(p.X) <= largest {
				seen[p.X], t.xs = true, append(t.xs, p.X)
			}
			if p.drawable() {
				values.include(p.Y)
			}
		}
	}
	switch {
	case values.low > values.high:
		return t, errors.New("there are no points to plot")
	case c.LogY && values.low < 1/largest:
		return t, errors.New("a logarithmic scale needs values above 0, and the least is " + Point{Y: values.low}.figure())
	}
	slices.Sort(t.xs)
	t.scale = newAxis(values, 5, c.LogY, true)
	return t, nil
}

// shares returns where on the scale each tile lies, row by row, or NaN if it has no value. There are no more tiles
// than the table has cells, and a tile shows the mean of those that fall in it.
func (t heatTable) shares(tiles image.Point) []float64 {
	shares, counts := make([]float64, tiles.X*tiles.Y), make([]float64, tiles.X*tiles.Y)
	for row, s := range t.Series {
		for _, p := range s.Points {
			if p.drawable() {
				column, _ := slices.BinarySearch(t.xs, p.X)
				i := row*tiles.Y/len(t.Series)*tiles.X + column*tiles.X/len(t.xs)
				counts[i]++
				shares[i] += (p.Y - shares[i]) / counts[i]
			}
		}
	}
	for i, count := range counts {
		if shares[i] = t.scale.share(shares[i]); count == 0 {
			shares[i] = math.NaN()
		}
	}
	return shares
}

// spacedTicks labels at most so many of n rows or columns. If they are many, it takes those with round numbers.
func spacedTicks(n, most int, name func(i int) string) (ticks []tick) {
	step := max(1, int(roundStep(float64(n)/float64(max(most, 1)))))
	for i := min(step, n) - 1; i < n; i += step {
		ticks = append(ticks, tick{(float64(i) + 0.5) / float64(n), name(i)})
	}
	return ticks
}

func (t heatTable) rowTicks(most int) []tick {
	return spacedTicks(len(t.Series), most, func(i int) string {
		if t.Series[i].Name != "" {
			return t.Series[i].Name
		}
		return strconv.Itoa(i + 1)
	})
}

// columnTicks labels as many columns as there is room for, by some measure of a label's width.
func (t heatTable) columnTicks(room int, width func(string) int) []tick {
	name := func(i int) string {
		if len(t.Categories) > 0 {
			return t.Categories[int(t.xs[i])]
		}
		return Point{Y: t.xs[i]}.figure()
	}
	longest := 1
	for _, tick := range spacedTicks(len(t.xs), room, name) {
		longest = max(longest, width(tick.label+"  "))
	}
	return spacedTicks(len(t.xs), room/longest, name)
}

func (c Chart) drawHeatmap(on surface) error {
	const scaleWidth, scaleGap, smallestTile = 18, 20, 2
	t, err := c.heatTable()
	if err != nil {
		return err
	}
	f := figure{Chart: Chart{Title: c.Title, XLabel: c.XLabel, YLabel: c.YLabel}, surface: on, y: axis{ticks: t.rowTicks(20)}}
	f.measure()
	f.left, f.right = math.Ceil(f.left), math.Floor(figureWidth-margin-widest(t.scale.ticks)-8-scaleWidth-scaleGap)
	width, height := f.right-f.left, f.bottom-f.top
	f.box(paper, position{}, position{figureWidth, figureHeight})
	f.drawLabels()

	tiles := image.Pt(min(len(t.xs), int(width)/smallestTile), min(len(t.Series), int(height)/smallestTile))
	corner := func(x, y int) position {
		return position{f.left + float64(x*int(width)/tiles.X), f.top + float64(y*int(height)/tiles.Y)}
	}
	for i, share := range t.shares(tiles) {
		if x, y := i%tiles.X, i/tiles.X; !math.IsNaN(share) {
			f.box(ramp.Color(share), corner(x, y), corner(x+1, y+1))
		}
	}
	beside := func(text string, x, y float64, a anchor) {
		f.write(label{text: lettering.Shorten(text, tickSize, widestName), at: position{x, y + tickSize/3}, size: tickSize, anchor: a})
	}
	for _, tick := range f.y.ticks {
		beside(tick.label, f.left-8, f.top+tick.share*height, atEnd)
	}
	for _, tick := range t.columnTicks(int(width), func(text string) int { return min(lettering.Width(text, tickSize), widestName) }) {
		beside(tick.label, f.left+tick.share*width, f.bottom+tickSize, atMiddle)
	}
	left := f.right + scaleGap
	for y := f.top; y < f.bottom; y += smallestTile {
		f.box(ramp.Color((f.bottom-y)/height), position{left, y}, position{left + scaleWidth, min(y+smallestTile, f.bottom)})
	}
	for _, tick := range t.scale.ticks {
		y := f.up(tick.share)
		f.lines(axisColor, 1, []position{{left + scaleWidth, y}, {left + scaleWidth + 4, y}})
		beside(tick.label, left+scaleWidth+8, y, atStart)
	}
	return nil
}

// heatChar shows two tiles, one above the other. A plain character shows only the upper.
func heatChar(upper, lower float64, plain bool) picture.Char {
	switch {
	case math.IsNaN(upper) && (plain || math.IsNaN(lower)):
		return picture.Blank()
	case plain:
		return glyph(rune(ramp.Glyphs[min(int(upper*float64(len(ramp.Glyphs))), len(ramp.Glyphs)-1)]), picture.Clear)
	case math.IsNaN(upper):
		return glyph('▄', ramp.Color(lower))
	case math.IsNaN(lower):
		return glyph('▀', ramp.Color(upper))
	}
	return picture.Char{Rune: '▀', Fore: ramp.Color(upper), Back: ramp.Color(lower)}
}

func (c Chart) heatPage(columns, rows int, plain bool) (*picture.Page, error) {
	const widestTile, tallestTile, foot = 8, 2, 4
	t, err := c.heatTable()
	if err != nil {
		return nil, err
	}
	head, halves := Chart{Title: c.Title, YLabel: c.YLabel}.heading(columns, plain), 2
	if plain {
		halves = 1
	}
	// fit gives every cell the same number of characters, if each can have one.
	fit := func(cells, room, most int) int {
		if cells > room {
			return room
		}
		return cells * min(room/cells, most)
	}
	height, names := fit(len(t.Series), max(rows-len(head)-foot, 2), tallestTile), 0
	rowTicks := t.rowTicks(height)
	for _, tick := range rowTicks {
		names = max(names, min(picture.TextWidth(tick.label), columns/3))
	}
	box := image.Rect(0, 0, fit(len(t.xs), columns-names-2, widestTile), height).Add(image.Pt(names+1, len(head)))
	page := picture.NewPage(columns, box.Max.Y+foot-1+min(len(c.XLabel), 1))
	head.write(page)

	tiles := image.Pt(min(len(t.xs), box.Dx()), min(len(t.Series), halves*height))
	shares := t.shares(tiles)
	for y := range height {
		upper, lower := shares[y*halves*tiles.Y/(halves*height)*tiles.X:], shares[(y*halves+halves-1)*tiles.Y/(halves*height)*tiles.X:]
		for x := range box.Dx() {
			column := x * tiles.X / box.Dx()
			page.Set(box.Min.X+x, box.Min.Y+y, heatChar(upper[column], lower[column], plain))
		}
	}
	for _, tick := range rowTicks {
		y := box.Min.Y + int(tick.share*float64(height)-1e-9)
		page.Write(max(0, names-picture.TextWidth(tick.label)), y, names, tick.label, pen(picture.Clear))
	}
	writeTicks(page, box.Min.X, box.Max.Y, box.Dx(), t.columnTicks(box.Dx(), picture.TextWidth))
	page.Write(max(0, box.Min.X+(box.Dx()-picture.TextWidth(c.XLabel))/2), box.Max.Y+1, columns, c.XLabel, pen(picture.Grey))

	_, bottom := page.Size()
	length := min(48, columns-names-2)
	for x := range length {
		share := float64(x) / float64(length-1)
		page.Set(box.Min.X+x, bottom-2, heatChar(math.NaN(), share, false))
		if plain {
			page.Set(box.Min.X+x, bottom-2, heatChar(share, share, true))
		}
	}
	writeTicks(page, box.Min.X, bottom-1, length, t.scale.ticks)
	return page, nil
}

// writeTicks centres labels along a row, and leaves out those that would touch.
func writeTicks(page *picture.Page, left, y, length int, ticks []tick) {
	columns, _ := page.Size()
	free := 0
	for _, tick := range ticks {
		x, width := left+min(int(tick.share*float64(length)), length-1), picture.TextWidth(tick.label)
		if start := max(0, min(x-width/2, columns-width)); start >= free {
			free = page.Write(start, y, columns, tick.label, pen(picture.Clear)) + 1
		}
	}
}
