package viewer

import (
	"image"

	"github.com/gridsh/gridsh/engine/picture"
)

// A legendEntry is a swatch of some styles, and their name, placed on the legend's rows.
type legendEntry struct {
	styles []picture.Style
	at     image.Point
}

// swatchWidth is the columns of an entry's swatch: those of one cell, or more for a range of colours.
func swatchWidth(styles []picture.Style, plain bool) int {
	switch {
	case plain:
		return 1
	case styles[0].Color != styles[len(styles)-1].Color:
		return 4
	}
	return 2
}

// placeLegend lays out as much of the legend as the room can spare rows for, and returns how many those are.
func (g *gallery) placeLegend(room image.Point) (rows int) {
	const rowsPerLegendRow = 10
	var at image.Point
	g.legend = nil
	for _, styles := range g.keyed {
		width := swatchWidth(styles, g.plain) + 1 + picture.TextWidth(styles[0].Name)
		if at.X > 0 && at.X+width > room.X {
			at = image.Pt(0, at.Y+1)
		}
		if at.Y >= room.Y/rowsPerLegendRow {
			break
		}
		g.legend = append(g.legend, legendEntry{styles, at})
		at.X, rows = at.X+width+gap, at.Y+1
	}
	return rows
}

func (g *gallery) drawLegend(page *picture.Page) {
	for _, entry := range g.legend {
		x, y := entry.at.X, g.legendTop+entry.at.Y
		x = drawSwatch(page, x, y, entry.styles, g.plain) + 1
		page.Write(x, y, g.size.X-x, entry.styles[0].Name, plainPen())
	}
}

// drawSwatch shows some styles as cells have them, and returns the column after them.
func drawSwatch(page *picture.Page, x, y int, styles []picture.Style, plain bool) int {
	width := swatchWidth(styles, plain)
	for i := range width {
		style, char := styles[i*(len(styles)-1)/max(1, width-1)], picture.Blank()
		switch {
		case plain:
			char.Rune = style.Glyph
		case style.Mark != 0 && len(styles) == 1:
			char.Back = style.Ground
			if i == 0 {
				char.Rune, char.Fore, char.Bold = style.Mark, style.MarkColor, true
			}
		default:
			char.Back = style.Color
		}
		page.Set(x+i, y, char)
	}
	return x + width
}
