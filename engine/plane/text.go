package plane

import (
	"fmt"
	"math/big"
	"strings"
)

// maxTextCells is the largest area that String draws.
const maxTextCells = 1 << 22

// String returns the rows of p within its bounds, with . for a dead cell and O
// for a live one. If those bounds are vast it returns the caption instead.
func (p *Pattern) String() string {
	box, ok := p.Bounds()
	if !ok {
		return ""
	}
	if new(big.Int).Mul(box.Width, box.Height).Cmp(big.NewInt(maxTextCells)) > 0 {
		return p.Caption()
	}
	w := Window{X: box.X, Y: box.Y, Width: int(box.Width.Int64()), Height: int(box.Height.Int64())}
	pixels := make([]uint8, w.Width*w.Height)
	p.sample(w, pixels)
	var text strings.Builder
	for i, pixel := range pixels {
		if i > 0 && i%w.Width == 0 {
			text.WriteByte('\n')
		}
		text.WriteByte(".O"[min(pixel, 1)])
	}
	return text.String()
}

// Caption describes p in one line.
func (p *Pattern) Caption() string {
	what := "empty pattern"
	if box, ok := p.Bounds(); ok {
		what = fmt.Sprintf("%sx%s pattern at (%s, %s)", brief(box.Width), brief(box.Height), brief(box.X), brief(box.Y))
	}
	return fmt.Sprintf("%s, %s, generation %s, population %s", what, p.rule, brief(&p.generation), brief(p.Population()))
}

// brief spells a number exactly if it fits 64 bits, and otherwise to four digits.
func brief(n *big.Int) string {
	if n.BitLen() <= 64 {
		return n.String()
	}
	return new(big.Float).SetInt(n).Text('e', 3)
}
