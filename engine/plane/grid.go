package plane

import (
	"context"
	"math/big"

	"github.com/gridsh/gridsh/engine/life"
)

// FromGrid returns a pattern with the cells, rule and colours of a grid, at
// generation 0.
func (s *Store) FromGrid(ctx context.Context, g *life.Grid) (*Pattern, error) {
	p, err := s.empty(g.Rule())
	if err != nil {
		return nil, err
	}
	p.colors = palette{dead: g.Color(false), alive: g.Color(true)}
	err = p.change(ctx, func(f *forest, _ tree) tree {
		level := levelFor(int64(g.Width()), int64(g.Height()))
		return f.cropped(tree{f.join(quad{se: f.fromGrid(g, 0, 0, level-1)}), level})
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// fromGrid returns the square of a grid that starts at (x, y).
func (f *forest) fromGrid(g *life.Grid, x, y, level int) id {
	if x >= g.Width() || y >= g.Height() {
		return 0
	}
	if level == leafLevel {
		var cells leaf
		for row := range min(leafSide, g.Height()-y) {
			cells[row] = uint32(g.Row(y + row)[x/64] >> (x % 64))
		}
		return f.leafOf(&cells)
	}
	f.tick()
	half := 1 << (level - 1)
	return f.join(quad{
		f.fromGrid(g, x, y, level-1), f.fromGrid(g, x+half, y, level-1),
		f.fromGrid(g, x, y+half, level-1), f.fromGrid(g, x+half, y+half, level-1),
	})
}

// PlaceOn adds to a grid the live cells of p, moved by (x, y) and cut off at the
// grid's edges. It looks only at the part of p that lands there. If it is
// cancelled some cells have been added: see [life.Grid.Overlay].
func (p *Pattern) PlaceOn(ctx context.Context, g *life.Grid, x, y *big.Int) error {
	f := p.enter()
	defer f.leave()
	w := Window{X: new(big.Int).Neg(x), Y: new(big.Int).Neg(y), Width: g.Width(), Height: g.Height()}
	return f.attempt(ctx, func() {
		f.cover(f.treeOf(p.body), w, func(n id, _ int, left, top int64) {
			for row, cells := range f.cells(n) {
				g.OrWord(left, top+int64(row), uint64(cells))
			}
			f.tick()
		})
	})
}
