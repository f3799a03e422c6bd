package census

import (
	"github.com/gridsh/gridsh/engine/internal/lattice"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
)

type point = tiles.Point

func times(p point, n int64) point { return point{X: p.X * n, Y: p.Y * n} }

// orientations calls visit with cells in each orientation that the rule cannot tell apart.
func orientations(rule life.Rule, cells []point, visit func([]point)) {
	turned := make([]point, len(cells))
	for _, m := range lattice.Symmetries(rule) {
		for i, c := range cells {
			turned[i].X, turned[i].Y = m.Apply(c.X, c.Y)
		}
		visit(turned)
	}
}
