package life

import (
	"context"
	"math/bits"

	"github.com/gridsh/gridsh/engine/picture"
)

// Picture draws the grid in its colours. Playing the picture, or drawing on it, changes the grid.
func (g *Grid) Picture() picture.Picture { return gridPicture{g} }

type gridPicture struct{ grid *Grid }

func (p gridPicture) Look() picture.Look {
	return picture.Automaton(p.grid.Color(false), p.grid.Color(true))
}

func (p gridPicture) Bounds(shrink int) (picture.Rect, bool) {
	return picture.Finite(p.grid.Width(), p.grid.Height(), shrink)
}

func (p gridPicture) Sample(w picture.Window, inks []picture.Ink) {
	if w.Shrink > 0 {
		w.Cover(inks, p.grid.Width(), p.grid.Height(), p.count)
		return
	}
	// Whole cells are what every frame of an animation asks for, so they are read a row at a time.
	clear(inks)
	cells := p.grid.cells
	bounds, _ := p.Bounds(0)
	seen := bounds.Intersect(picture.Rect{X: w.X, Y: w.Y, Width: int64(w.Width), Height: int64(w.Height)})
	for y := seen.Y; y < seen.Y+seen.Height; y++ {
		words, row := cells.words[cells.offset(int(y)):], inks[(y-w.Y)*int64(w.Width)+seen.X-w.X:][:seen.Width]
		for i := range row {
			x := uint(seen.X) + uint(i)
			row[i] = picture.Empty + (picture.Full-picture.Empty)*picture.Ink(words[x/wordBits]>>(x%wordBits)&1)
		}
	}
}

// count returns the live cells of a block. Blocks are aligned powers of two, so one lies within a word or is
// made of whole words.
func (p gridPicture) count(left, top, right, bottom int) int64 {
	cells, alive := p.grid.cells, 0
	first, words := cells.offset(top)+left/wordBits, wordsFor(right-left)
	mask := ^uint64(0) >> max(0, wordBits-(right-left)) << (left % wordBits)
	for range bottom - top {
		for _, word := range cells.words[first : first+words] {
			alive += bits.OnesCount64(word & mask)
		}
		first += cells.stride
	}
	return int64(alive)
}

func (p gridPicture) Caption() string { return p.grid.Caption() }

func (p gridPicture) Step(ctx context.Context, n uint64) error { return p.grid.Step(ctx, n) }

func (p gridPicture) Copy() picture.World { return gridPicture{p.grid.Clone()} }

func (p gridPicture) Restore(past picture.World) { *p.grid = *past.(gridPicture).grid.Clone() }

func (p gridPicture) Bytes() int64 { return 8 * int64(len(p.grid.cells.words)) }

func (p gridPicture) Filled(x, y int64) bool { return p.grid.Alive(int(x), int(y)) }

func (p gridPicture) Fill(x, y int64, alive bool) { p.grid.Set(int(x), int(y), alive) }
