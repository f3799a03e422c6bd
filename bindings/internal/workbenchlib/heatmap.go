package workbenchlib

import (
	"context"
	"io"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/drawlib"
	"github.com/gridsh/gridsh/engine/workbench"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

func declareHeatmap(r *api.Registry) {
	const sample = `life.pattern("blinker"):heatmap(10)`
	heatmap := api.NewType[*workbench.Heatmap](r, "life heatmap", "For each cell, the number of generations in which it was alive.")
	declareHeatmapOf(api.TypeOf[world.Grid](r), heatmap, "life.new(40, 10):randomize(0.3, 1):heatmap(100)")
	declareHeatmapOf(api.TypeOf[world.Pattern](r), heatmap, `life.pattern("pulsar"):heatmap(3)`)

	heatmap.Method("at", "Give the number of generations in which a cell was alive.",
		api.Arg("x", api.Integer), api.Arg("y", api.Integer), api.Returns("integer"), api.Example(sample+":at(0, 0)"),
	).Do(func(c *api.Call, h *workbench.Heatmap) error {
		return c.Return(api.Int(h.At(int64(c.Int("x")), int64(c.Int("y")))))
	})

	heatmap.Method("bounds", "Give the box that is drawn and saved: the whole of a grid, or the cells of a pattern that were ever alive. "+
		"It is nil if there are none.",
		api.Returns("{x: integer, y: integer, width: integer, height: integer}?"), api.Example(sample+":bounds()"),
	).Do(func(c *api.Call, h *workbench.Heatmap) error {
		box, _ := h.Picture().Bounds(0)
		if box.Empty() {
			return c.Return(lua.LNil)
		}
		return c.Return(api.Table(
			api.F("x", api.Int(box.X)), api.F("y", api.Int(box.Y)), api.F("width", api.Int(box.Width)), api.F("height", api.Int(box.Height)),
		))
	})

	drawlib.DeclareSave(heatmap, sample+`:save("heat.npy")`, drawlib.Format[*workbench.Heatmap]{
		Extension: ".npy",
		Write:     func(ctx context.Context, w io.Writer, h *workbench.Heatmap) error { return h.WriteNumPy(ctx, w) },
	})
}

func declareHeatmapOf[T world.World](t api.Type[T], heatmap api.Type[*workbench.Heatmap], example api.Example) {
	t.Method("heatmap", "Count how often each cell is alive in n generations, from the present one on. The world does not advance.",
		api.Arg("n", api.IntegerIn(1, math.MaxUint32)), api.Returns(heatmap.Class()), example,
	).Do(func(c *api.Call, w T) error {
		h, err := workbench.HeatmapOf(c.Context(), w, int64(c.Int("n")), c.Progress("counting", float64(c.Int("n"))).Set)
		if err != nil {
			return err
		}
		return c.Return(heatmap.New(h))
	})
}
