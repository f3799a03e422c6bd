package picture

import (
	"math/big"
	"math/bits"

	"github.com/gridsh/gridsh/engine/machine"
)

// Reach bounds every coordinate, in blocks, so that sums of a few of them cannot overflow.
const Reach = 1 << 60

// A Rect is a rectangle of blocks.
type Rect struct{ X, Y, Width, Height int64 }

// Finite returns the bounds of a picture of width by height cells whose top left cell is (0, 0).
func Finite(width, height, shrink int) (Rect, bool) {
	return Rect{Width: int64(width-1)>>shrink + 1, Height: int64(height-1)>>shrink + 1}, true
}

// Empty reports whether r holds no block.
func (r Rect) Empty() bool { return r.Width <= 0 || r.Height <= 0 }

func (r Rect) union(s Rect) Rect {
	if r.Empty() {
		return s
	}
	if s.Empty() {
		return r
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.X+r.Width, s.X+s.Width) - x, max(r.Y+r.Height, s.Y+s.Height) - y}
}

// Intersect returns the blocks that are in both.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	both := Rect{x, y, min(r.X+r.Width, s.X+s.Width) - x, min(r.Y+r.Height, s.Y+s.Height) - y}
	if both.Empty() {
		return Rect{}
	}
	return both
}

// shrunk returns the blocks, 2^by times as large, that cover r.
func (r Rect) shrunk(by int) Rect {
	if r.Empty() {
		return Rect{}
	}
	x, y := r.X>>by, r.Y>>by
	return Rect{x, y, (r.X+r.Width-1)>>by - x + 1, (r.Y+r.Height-1)>>by - y + 1}
}

// An Extent is the part of a picture that a drawing should hold. The zero value holds nothing.
type Extent struct {
	rect    Rect
	shrink  int // of rect: the least at which it is within reach
	endless bool
	region  bool // it was asked for, so nothing beyond it is drawn
}

// ExtentOf returns the extent of p as it now stands.
func ExtentOf(p Picture) Extent {
	e := Extent{endless: p.Look().Endless}
	e.include(p)
	return e
}

// RegionOf returns the extent of the part of p that lies in a rectangle of the object's cells. It is empty if no
// part does. An empty rectangle stands for the whole of p.
func RegionOf(p Picture, cells Rect) Extent {
	if cells.Empty() {
		return ExtentOf(p)
	}
	look := p.Look()
	if look.OriginX != nil {
		x, y := new(big.Int).Sub(big.NewInt(cells.X), look.OriginX), new(big.Int).Sub(big.NewInt(cells.Y), look.OriginY)
		if max(x.BitLen(), y.BitLen()) >= bits.Len64(Reach) {
			return Extent{region: true}
		}
		cells.X, cells.Y = x.Int64(), y.Int64()
	}
	if !look.Endless {
		bounds, _ := p.Bounds(0)
		cells = cells.Intersect(bounds)
	}
	return Extent{rect: cells, region: true}
}

// include grows the extent to hold p as it now stands.
func (e *Extent) include(p Picture) {
	for {
		if bounds, ok := p.Bounds(e.shrink); ok {
			e.rect = e.rect.union(bounds)
			return
		}
		e.rect, e.shrink = e.rect.shrunk(1), e.shrink+1
	}
}

// at returns the blocks to draw at a shrink no less than e.shrink. An endless picture gets a margin, which
// shows that its edge is not a border.
func (e Extent) at(shrink int) Rect {
	r := e.rect.shrunk(shrink - e.shrink)
	if e.endless {
		return Rect{r.X - 1, r.Y - 1, r.Width + 2, r.Height + 2}
	}
	return r
}

// A Window is a rectangle of blocks to sample. Block (x, y) holds the cells from (x, y) << Shrink up to, but
// not including, (x+1, y+1) << Shrink.
type Window struct {
	X, Y          int64
	Width, Height int
	Shrink        int
}

// Blocks visits each block of the window that meets a finite picture of width by height cells. It gives the
// block's index among the window's inks, and the cells of the picture that it holds, right and bottom excluded.
func (w Window) Blocks(width, height int, visit func(i, left, top, right, bottom int)) {
	// A finite picture is at most 2^32 cells a side, so all greater shrinks give the same one block.
	shrink := min(w.Shrink, 32)
	bounds, _ := Finite(width, height, shrink)
	for y := max(w.Y, 0); y < min(w.Y+int64(w.Height), bounds.Height); y++ {
		top, bottom := int(y<<shrink), min(int((y+1)<<shrink), height)
		for x := max(w.X, 0); x < min(w.X+int64(w.Width), bounds.Width); x++ {
			visit(int(y-w.Y)*w.Width+int(x-w.X), int(x<<shrink), top, min(int((x+1)<<shrink), width), bottom)
		}
	}
}

// Cover samples a finite picture, given the count of filled cells in each rectangle that [Window.Blocks] visits.
func (w Window) Cover(inks []Ink, width, height int, filled func(left, top, right, bottom int) int64) {
	clear(inks)
	w.Blocks(width, height, func(i, left, top, right, bottom int) {
		inks[i] = Shade(filled(left, top, right, bottom), int64(right-left)*int64(bottom-top))
	})
}

// Raise gives ink to the block that holds cell (x, y), if it is in the window and has no higher ink.
func (w Window) Raise(inks []Ink, x, y int, ink Ink) {
	column, row := int64(x)>>w.Shrink-w.X, int64(y)>>w.Shrink-w.Y
	if column >= 0 && column < int64(w.Width) && row >= 0 && row < int64(w.Height) {
		i := int(row)*w.Width + int(column)
		inks[i] = max(inks[i], ink)
	}
}

// crop makes Outside the inks of the window that are not in r.
func (w Window) crop(inks []Ink, r Rect) {
	for i := range inks {
		if r.Intersect(Rect{w.X + int64(i%w.Width), w.Y + int64(i/w.Width), 1, 1}).Empty() {
			inks[i] = Outside
		}
	}
}

func newInks(blocks int) []Ink {
	machine.Claim(2 * int64(blocks))
	return make([]Ink, blocks)
}

// sample returns the inks of a window of p.
func sample(p Picture, w Window) []Ink {
	inks := newInks(w.Width * w.Height)
	if len(inks) > 0 {
		p.Sample(w, inks)
	}
	return inks
}
