package world

import (
	"math/big"
	"strings"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/picture"
)

// text returns rows of cells as the characters of a look.
func text(look picture.Look, width, height int, state func(x, y int) uint8) string {
	var rows strings.Builder
	rows.Grow((width + 1) * height)
	for y := range height {
		if y > 0 {
			rows.WriteByte('\n')
		}
		for x := range width {
			rows.WriteRune(look.Styles[look.States[state(x, y)]].Glyph)
		}
	}
	return rows.String()
}

func (p *pattern) String() string {
	const mostCells = 1 << 22
	box, ok := p.Bounds()
	switch {
	case !ok:
		return ""
	case new(big.Int).Mul(box.Width, box.Height).Cmp(big.NewInt(mostCells)) > 0:
		return p.Caption()
	case len(p.layers) == 1:
		return p.layers[0].String()
	}
	w := picture.Window{Width: int(box.Width.Int64()), Height: int(box.Height.Int64())}
	states := make([]uint8, w.Width*w.Height)
	patternPicture{p: p, originX: box.X, originY: box.Y}.near().mustTree().Sample(w, states)
	return text(p.look(), w.Width, w.Height, func(x, y int) uint8 { return states[y*w.Width+x] })
}

func (g *grid) String() string {
	layers := g.sync()
	if len(layers) == 1 {
		return layers[0].String()
	}
	machine.Claim(layers[0].Size())
	return text(g.look(), layers[0].Width(), layers[0].Height(), func(x, y int) uint8 { return stateIn(layers, x, y) })
}
