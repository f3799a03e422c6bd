package life

import (
	"fmt"
	"image/color"
)

// Color returns the colour in which a state is drawn.
func (g *Grid) Color(alive bool) color.RGBA { return g.colors[stateIndex(alive)] }

// SetColor changes the colour in which a state is drawn. Colours are opaque, so
// the alpha channel is ignored.
func (g *Grid) SetColor(alive bool, c color.RGBA) {
	c.A = 255
	g.colors[stateIndex(alive)] = c
}

func stateIndex(alive bool) int {
	if alive {
		return 1
	}
	return 0
}

// DrawARGB writes one pixel for each cell, in reading order, as 0xAARRGGBB. It
// refuses a buffer whose length is not the number of cells.
func (g *Grid) DrawARGB(pixels []uint32) error {
	if int64(len(pixels)) != g.Size() {
		return fmt.Errorf("a %dx%d grid needs a buffer of %d pixels, not %d", g.Width(), g.Height(), g.Size(), len(pixels))
	}
	var palette [2]uint32
	for i, c := range g.colors {
		palette[i] = uint32(c.A)<<24 | uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B)
	}
	for y := range g.Height() {
		row, line := g.Row(y), pixels[y*g.Width():][:g.Width()]
		for x := range line {
			line[x] = palette[row[x/wordBits]>>(x%wordBits)&1]
		}
	}
	return nil
}
