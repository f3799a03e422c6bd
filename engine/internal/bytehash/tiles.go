package bytehash

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"math"
	"runtime"

	"github.com/gridsh/gridsh/engine/internal/bytetiles"
)

const tileLevel = 6 // of a square of bytetiles.Side

// ErrTooFar is the error for cells whose coordinates do not fit machine integers.
var ErrTooFar = errors.New("some cells lie too far from the origin for this; the limit is 2^60")

// FromTiles replaces the cells with those of a universe.
func (t *Tree) FromTiles(ctx context.Context, u *bytetiles.Universe) error {
	return t.try(ctx, func() {
		squares := make(map[image.Point]id, u.TileCount())
		for at, tile := range u.Tiles() {
			squares[at.Div(bytetiles.Side)] = t.fromTile(tile, 0, 0, tileLevel)
			t.tick()
		}
		// Squares are joined in fours until only those that touch the origin are left.
		for level := tileLevel + 1; ; level++ {
			parents, central := make(map[image.Point][4]id, len(squares)/2), true
			for at, n := range squares {
				parent := image.Pt(at.X>>1, at.Y>>1)
				kids := parents[parent]
				kids[at.Y&1*2+at.X&1] = n
				parents[parent], central = kids, central && at.In(image.Rect(-1, -1, 1, 1))
			}
			if central {
				root := t.join(quad{squares[image.Pt(-1, -1)], squares[image.Pt(0, -1)], squares[image.Pt(-1, 0)], squares[image.Pt(0, 0)]})
				t.root = t.cropped(square{root, level})
				return
			}
			clear(squares)
			for at, kids := range parents {
				squares[at] = t.join(quadOf(kids))
			}
		}
	})
}

func (t *Tree) fromTile(tile *bytetiles.Tile, x, y, level int) id {
	if level == leafLevel {
		var cells leaf
		for row := range cells {
			cells[row] = binary.LittleEndian.Uint64(tile.Cells[y+row][x:])
		}
		return t.leafOf(&cells)
	}
	half := 1 << (level - 1)
	return t.join(quad{
		t.fromTile(tile, x, y, level-1), t.fromTile(tile, x+half, y, level-1),
		t.fromTile(tile, x, y+half, level-1), t.fromTile(tile, x+half, y+half, level-1),
	})
}

// ToTiles writes the cells to an empty universe.
func (t *Tree) ToTiles(ctx context.Context, u *bytetiles.Universe) error {
	if t.TooFarForTiles() {
		return ErrTooFar
	}
	return t.try(ctx, func() {
		const side = bytetiles.Side
		root, cells := t.padded(t.root, tileLevel+1), make([]uint8, side*side)
		corner := -1 << (root.level - 1)
		t.each(root.id, corner, corner, root.level, tileLevel, func(n id, left, top int) {
			clear(cells)
			t.each(n, 0, 0, tileLevel, leafLevel, func(n id, x, y int) {
				for i, row := range t.cells(n) {
					binary.LittleEndian.PutUint64(cells[(y+i)*side+x:], row)
				}
			})
			check(u.Write(image.Rect(left, top, left+side, top+side), cells, side))
		})
	})
}

// TooFarForTiles reports whether some cells lie beyond their coordinates.
func (t *Tree) TooFarForTiles() bool { return t.root.level > math.Ilogb(2*bytetiles.Limit) }

// each visits the squares of the lowest level that are not empty.
func (t *Tree) each(n id, x, y, level, lowest int, visit func(n id, x, y int)) {
	switch {
	case n == 0:
	case level == lowest:
		t.tick()
		visit(n, x, y)
	default:
		for i, kid := range t.kids(n).list() {
			t.each(kid, x+i%2<<(level-1), y+i/2<<(level-1), level-1, lowest, visit)
		}
	}
}

// TileCount returns how many tiles the cells would fill: infinitely many if they lie too far out.
func (t *Tree) TileCount() float64 {
	if t.TooFarForTiles() {
		return math.Inf(1)
	}
	defer runtime.KeepAlive(t)
	known := map[id]float64{0: 0}
	var count func(n id, level int) float64
	count = func(n id, level int) float64 {
		sum, ok := known[n]
		if ok {
			return sum
		}
		if level <= tileLevel {
			return 1
		}
		for _, kid := range t.kids(n).list() {
			sum += count(kid, level-1)
		}
		known[n] = sum
		return sum
	}
	return count(t.root.id, t.root.level)
}
