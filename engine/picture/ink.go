package picture

import (
	"fmt"
	"image/color"
	"math"
)

// A Color is 0xRRGGBB.
type Color uint32

// Clear is no colour: whatever lies behind shows through.
const Clear Color = 1 << 24

// Grey reads on light and dark backgrounds alike.
const Grey Color = 0x808080

// RGB returns the three channels.
func (c Color) RGB() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

// RGBA implements [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	red, green, blue := c.RGB()
	return color.RGBA{R: red, G: green, B: blue, A: 0xff}.RGBA()
}

// String returns the colour as "#rrggbb".
func (c Color) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

// Mix returns the colour that lies part/whole of the way from c to other.
func (c Color) Mix(other Color, part, whole int) Color {
	var mixed Color
	for shift := 0; shift < 24; shift += 8 {
		from, to := int(c>>shift&0xff), int(other>>shift&0xff)
		mixed |= Color((from*(whole-part)+to*part+whole/2)/whole) << shift
	}
	return mixed
}

// An Ink is a kind of cell, and an index into a picture's styles. Where cells of several of a picture's own
// inks share a block, the highest ink should win.
type Ink uint16

// The inks that every picture has. Those between Empty and Full are for blocks that are partly filled.
const (
	Outside Ink = 0  // beyond the edge of a finite picture
	Empty   Ink = 1  // a dead cell, or floor
	Full    Ink = 15 // a live cell, or wall
	Own     Ink = 16 // the first of a picture's own inks
)

// shadeCount is the number of inks strictly between Empty and Full.
const shadeCount = int(Full - Empty - 1)

// A Style is the appearance of an ink.
type Style struct {
	Color Color
	// Glyph stands for the cell where there is no colour.
	Glyph rune
	// Mark, unless 0, is written in MarkColor on Ground, in place of Color, when the cell is large enough.
	Mark              rune
	MarkColor, Ground Color
	// Name, unless empty, puts the ink in the legend. Inks in a row that have one name make one entry.
	Name string

	shade bool // only for blocks that are partly filled
}

// Shades returns the styles of the inks below [Own]. The faintest shade is already a quarter of the way to
// full, so that a lone glider shows in an overview.
func Shades(empty, full Style) []Style {
	const glyphs = ",,,:::++**%%%"
	styles := make([]Style, Own)
	styles[Outside] = Style{Color: Clear, Glyph: ' '}
	styles[Empty], styles[Full] = empty, full
	for i := range shadeCount {
		shade := empty.Color.Mix(full.Color, 5+i, 20)
		styles[int(Empty)+1+i] = Style{Color: shade, Glyph: rune(glyphs[i]), shade: true}
	}
	return styles
}

// Shade returns the ink of a block in which some of the cells are filled.
func Shade(filled, cells int64) Ink {
	switch filled {
	case 0:
		return Empty
	case cells:
		return Full
	}
	// The square root spends most shades on the low densities that Life settles to.
	return Empty + 1 + Ink(math.Sqrt(float64(filled*int64(shadeCount*shadeCount)/cells)))
}

// rule is the colour of the lines between cells.
func (l Look) rule() Color { return l.Styles[Empty].Color.Mix(Grey, 3, 10) }
