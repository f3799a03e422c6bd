package workbenchlib

import (
	"context"

	"github.com/gridsh/gridsh/engine/workbench"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

func declareGridAlgebra(r *api.Registry) {
	grid := api.TypeOf[world.Grid](r)
	declare := func(name, doc, use string, combine func(context.Context, world.Pattern, world.Pattern) (world.Pattern, error)) {
		grid.Method(name, doc+" Both must have the same size and rule. The result has the first one's border, and is at generation 0.",
			api.Arg("other", grid.Kind()), api.Returns(grid.Class()),
			api.Example("local a, b = life.new(9, 3):randomize(0.5, 1), life.new(9, 3):randomize(0.5, 2)\nprint("+use+")"),
		).Do(func(c *api.Call, g world.Grid) error {
			combined, err := workbench.CombineGrids(c.Context(), g, api.Get[world.Grid](c, "other"), combine)
			if err != nil {
				return err
			}
			return c.Return(grid.New(combined))
		})
	}
	declare("__add", "Give the cells that are alive in either grid.", "a + b",
		func(ctx context.Context, p, q world.Pattern) (world.Pattern, error) { return p.Union(ctx, q) })
	declare("__sub", "Give the cells that are alive in the first grid and not in the second.", "a - b",
		func(ctx context.Context, p, q world.Pattern) (world.Pattern, error) { return p.Difference(ctx, q) })
	declare("__mul", "Give the cells that are alive in both grids.", "a * b",
		func(ctx context.Context, p, q world.Pattern) (world.Pattern, error) { return p.Intersection(ctx, q) })
	declare("xor", "Give the cells that are alive in just one of two grids.", "a:xor(b)", workbench.Xor)
}
