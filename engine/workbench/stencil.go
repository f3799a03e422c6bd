package workbench

import (
	"context"
	"maps"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/tiles"
)

type point = tiles.Point

// A stencil says which cells must be alive and which dead. It is a list of blocks, so its size follows the number of
// cells and not their bounds, and a small one is checked with a single read.
type stencil []stencilBlock

const blockSide = 32

type stencilBlock struct {
	corner     point
	live, care [blockSide]uint32 // bit x of row y; the cells that are in care and not in live must be dead
	height     int
	seen       [blockSide]uint32 // room for what is read, which as a local variable would be allocated each time
}

// newStencil asks for cells, of which there must be some, with a margin of dead cells about each.
func newStencil(ctx context.Context, cells []point, margin int64) (stencil, error) {
	origin := cellset.Minus(cellset.Bounds(cells).Min, point{X: margin, Y: margin})
	blocks := map[point]*stencilBlock{}
	// locate returns the block of a cell, and the cell's place in it.
	locate := func(cell point) (b *stencilBlock, x, y int64) {
		x, y = (cell.X-origin.X)%blockSide, (cell.Y-origin.Y)%blockSide
		corner := cellset.Minus(cell, point{X: x, Y: y})
		if blocks[corner] == nil {
			blocks[corner] = &stencilBlock{corner: corner}
		}
		return blocks[corner], x, y
	}
	for i, cell := range cells {
		b, x, y := locate(cell)
		b.live[y] |= 1 << x
		for row := cell.Y - margin; row <= cell.Y+margin; row++ {
			for left := cell.X - margin; left <= cell.X+margin; {
				b, x, y := locate(point{X: left, Y: row})
				length := min(cell.X+margin+1-left, blockSide-x)
				b.care[y] |= uint32(1<<length-1) << x
				b.height = max(b.height, int(y)+1)
				left += length
			}
		}
		if i%1024 == 1023 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	s := make(stencil, 0, len(blocks))
	for _, corner := range slices.SortedFunc(maps.Keys(blocks), point.Compare) {
		s = append(s, *blocks[corner])
	}
	return s, nil
}

// fits reports whether the universe has what the stencil, moved by an offset, asks for.
func (s stencil) fits(u *tiles.Universe, offset point) bool {
	for i := range s {
		b := &s[i]
		u.Read(b.corner.X+offset.X, b.corner.Y+offset.Y, b.seen[:b.height])
		for y, row := range b.seen[:b.height] {
			if row&b.care[y] != b.live[y] {
				return false
			}
		}
	}
	return true
}
