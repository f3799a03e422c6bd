package picture

import (
	"context"
	"image"
	"slices"
)

// A Labeled picture writes a few characters on its cells, where they are large enough. Its look must give a
// LabelWidth.
type Labeled interface {
	Picture
	// Label returns the text on a cell, or "". It is asked for every cell in sight, and must be quick.
	Label(x, y int64) string
}

// A Lined picture has lines drawn over its cells, where they are large enough. It should also ink those cells,
// for when they are not.
type Lined interface {
	Picture
	Lines() []Line
}

// A Line starts with a dot and runs through the middles of cells. It breaks between two that do not touch.
type Line struct {
	Cells []image.Point
	Color Color
}

// Legend returns what a legend of some looks should list. Each entry is a run of styles with one name.
func Legend(looks ...Look) [][]Style {
	var entries [][]Style
	for _, look := range looks {
		for first, end := 0, 0; first < len(look.Styles); first = end {
			name := look.Styles[first].Name
			for end < len(look.Styles) && look.Styles[end].Name == name {
				end++
			}
			entry := look.Styles[first:end]
			listed := func(other []Style) bool { return other[0].Name == name && other[0].Color == entry[0].Color }
			if name != "" && !slices.ContainsFunc(entries, listed) {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// longestLabel is the most characters that cells are enlarged to hold.
const longestLabel = 8

func (l Look) labelWidth() int { return min(l.LabelWidth, longestLabel) }

// label returns the text to write on a cell that has room for so many characters. A mark gives way only if every
// label fits, so that a number in full is never seen beside a last digit.
func (l *Look) label(p Picture, x, y int64, ink Ink, room int) string {
	labeled, ok := p.(Labeled)
	if !ok || l.LabelWidth == 0 || ink == Outside || l.Styles[ink].Mark != 0 && l.labelWidth() > room {
		return ""
	}
	if text := labeled.Label(x, y); TextWidth(text) <= room {
		return text
	}
	return ""
}

// contrast returns a colour for text that can be read on c.
func (c Color) contrast() Color {
	const dark, light = 0x14182a, 0xffffff
	r, g, b := c.RGB()
	if 299*int(r)+587*int(g)+114*int(b) < 125_000 {
		return light
	}
	return dark
}

// ground is the colour of a cell that is large enough for its mark.
func (s Style) ground() Color {
	if s.Mark != 0 {
		return s.Ground
	}
	return s.Color
}

// A stroke is an unbroken part of a line, in cells from the corner of a window.
type stroke struct {
	cells  []image.Point
	color  Color
	dotted bool // it is the start of its line
}

// strokes returns the parts of p's lines that lie in a window of whole cells, or next to it.
func strokes(p Picture, w Window) []stroke {
	lined, ok := p.(Lined)
	if !ok || w.Shrink > 0 {
		return nil
	}
	var found []stroke
	corner, near := image.Pt(int(w.X), int(w.Y)), image.Rect(-1, -1, w.Width+1, w.Height+1)
	for _, line := range lined.Lines() {
		drawing := false
		for i, cell := range line.Cells {
			at := cell.Sub(corner)
			if !at.In(near) {
				drawing = false
				continue
			}
			if !drawing || !cell.Sub(line.Cells[i-1]).In(image.Rect(-1, -1, 2, 2)) {
				found = append(found, stroke{color: line.Color, dotted: i == 0})
				drawing = true
			}
			last := &found[len(found)-1]
			last.cells = append(last.cells, at)
		}
	}
	return found
}

// Text on the cells of a file is measured by these.
const (
	smallestLabel = 8.0  // pixels to an em
	digitWidth    = 0.56 // ems
	capitalHeight = 0.72 // ems
	labelShare    = 0.88 // of a cell's width
)

// labelRoom is the number of characters that fit on a cell of the panel.
func (p panel) labelRoom() int {
	if p.window.Shrink > 0 || p.scale < smallestMark {
		return 0
	}
	return int(float64(p.scale) * labelShare / (smallestLabel * digitWidth))
}

// labelEm is the size of a label: one for all that are no wider than the look allows for.
func (p panel) labelEm(text string) float64 {
	side := float64(min(p.scale, largestLettered))
	characters := max(1, TextWidth(text), min(p.look.labelWidth(), p.labelRoom()))
	return min(side*0.56, side*labelShare/(digitWidth*float64(characters)))
}

// markEm is the size of a mark.
func (p panel) markEm() float64 { return float64(min(p.scale, largestLettered)) * 0.8 }

// lineWidth is the thickness of lines in pixels, or 0 if cells are too small for them.
func (p panel) lineWidth() float64 {
	const smallestLined = 5
	if p.scale < smallestLined {
		return 0
	}
	return max(2, float64(p.scale)/5)
}

// A note is the label or the mark on a cell of a window.
type note struct {
	at           image.Point
	text         string
	fore, ground Color
	mark         bool
}

// eachNote visits the labels and marks that the cells of a panel have room for.
func (p panel) eachNote(ctx context.Context, picture Picture, visit func(note)) error {
	if p.scale < smallestMark || !p.lettered {
		return nil
	}
	room := p.labelRoom()
	return eachRow(ctx, picture, p.window, func(y int, inks []Ink) {
		for x, ink := range inks {
			style, label := &p.look.Styles[ink], ""
			if room > 0 {
				label = p.look.label(picture, p.window.X+int64(x), p.window.Y+int64(y), ink, room)
			}
			if label != "" {
				visit(note{image.Pt(x, y), label, style.ground().contrast(), style.ground(), false})
			} else if style.Mark != 0 {
				visit(note{image.Pt(x, y), string(style.Mark), style.MarkColor, style.Ground, true})
			}
		}
	})
}

// fill is the colour of the blocks of an ink. A file has no blank for what is outside a picture.
func (p panel) fill(ink Ink) Color {
	if ink == Outside && p.edged {
		return p.look.Styles[Empty].Color.Mix(Grey, 2, 3)
	}
	ink = max(ink, Empty)
	if p.scale >= smallestMark {
		return p.look.Styles[ink].ground()
	}
	return p.look.Styles[ink].Color
}
