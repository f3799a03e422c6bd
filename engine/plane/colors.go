package plane

import "image/color"

type palette struct{ dead, alive color.RGBA }

func defaultPalette() palette { return palette{color.RGBA{A: 255}, color.RGBA{255, 255, 255, 255}} }

func (p *palette) of(alive bool) *color.RGBA {
	if alive {
		return &p.alive
	}
	return &p.dead
}

// Color returns the colour in which a state is drawn: at first black for dead
// and white for alive.
func (p *Pattern) Color(alive bool) color.RGBA { return *p.colors.of(alive) }

// SetColor changes the colour in which a state is drawn. Colours are opaque, so
// the alpha channel is ignored.
func (p *Pattern) SetColor(alive bool, c color.RGBA) {
	*p.colors.of(alive) = color.RGBA{c.R, c.G, c.B, 255}
}
