package maze

import (
	"context"

	"github.com/gridsh/gridsh/engine/internal/imagefile"
	"github.com/gridsh/gridsh/engine/picture"
)

// parseImage reads a picture of a maze. One that gridsh wrote states its scale and shows its start and goals;
// for any other, both are inferred.
func parseImage(ctx context.Context, format imagefile.Format, data []byte) (*Maze, error) {
	img, err := format.Read(ctx, data)
	if err != nil {
		return nil, err
	}
	r, scale := newRaster(img), picture.CellSize(data)
	foreign := scale == 0
	if foreign {
		r.judge(ctx)
		scale = r.blockSize(ctx)
	} else {
		r.size.Y -= picture.LegendHeight(data) // If nothing is left, the size is refused.
		r.own = true
	}
	m, err := r.maze(ctx, scale)
	if err == nil && foreign {
		m.findEnds()
	}
	return m, err
}
