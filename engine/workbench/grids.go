package workbench

import (
	"context"
	"fmt"
	"math/big"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
)

// CombineGrids returns a grid like g, at generation 0, with the cells that combine makes of those of two grids
// of one size and rule.
func CombineGrids(ctx context.Context, g, h world.Grid, combine func(ctx context.Context, p, q world.Pattern) (world.Pattern, error)) (world.Grid, error) {
	a, b := g.Live(), h.Live()
	if a.Width() != b.Width() || a.Height() != b.Height() {
		return nil, fmt.Errorf("the grids have different sizes, %dx%d and %dx%d", a.Width(), a.Height(), b.Width(), b.Height())
	}
	if !g.Rule().Equal(h.Rule()) {
		return nil, fmt.Errorf("the grids have different rules, %s and %s", g.Rule(), h.Rule())
	}
	store := plane.NewStore()
	p, err := g.Lift(ctx, store)
	if err != nil {
		return nil, err
	}
	q, err := h.Lift(ctx, store)
	if err != nil {
		return nil, err
	}
	cells, err := combine(ctx, p, q)
	if err != nil {
		return nil, err
	}
	result := g.Clone().(world.Grid)
	err = result.Redraw(func(live *life.Grid) error {
		live.Fill(false)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return result, result.Place(ctx, cells, new(big.Int), new(big.Int))
}
