package life

import (
	"context"
	"math/bits"
)

// Row returns the cells of row y: column x is bit x%64 of word x/64, and bits
// past the width are zero. The slice is the grid's own memory. It must not be
// written to, and is valid until the grid next changes.
func (g *Grid) Row(y int) []uint64 { return g.cells.row(y) }

// Runs calls visit for each longest run of live cells in a row, in reading
// order, until visit fails or ctx ends.
func (g *Grid) Runs(ctx context.Context, visit func(x, y, length int64) error) error {
	for y := range g.Height() {
		if err := ctx.Err(); err != nil {
			return err
		}
		start, inRun := 0, uint64(0)
		for i, word := range g.Row(y) {
			// A cell that differs from the one on its left starts or ends a run.
			for edges := word ^ (word<<1 | inRun); edges != 0; edges &= edges - 1 {
				x := i*wordBits + bits.TrailingZeros64(edges)
				if inRun ^= 1; inRun != 0 {
					start = x
				} else if err := visit(int64(start), int64(y), int64(x-start)); err != nil {
					return err
				}
			}
		}
		if inRun != 0 {
			if err := visit(int64(start), int64(y), int64(g.Width()-start)); err != nil {
				return err
			}
		}
	}
	return nil
}

// OrRun brings to life the n cells of row y that start at x, and leaves the
// generation. What falls off the grid, or on a forced ring, is cut off.
func (g *Grid) OrRun(x, y, n int64) {
	area := g.writable()
	left, right := int64(area.Min.X), int64(area.Max.X)
	if y < int64(area.Min.Y) || y >= int64(area.Max.Y) || x >= right || n <= 0 {
		return
	}
	if x < 0 {
		x, n = 0, n+x // adding first could overflow
	}
	if start, end := max(x, left), x+min(n, right-x); start < end {
		g.cells.setRun(int(start), int(end), int(y))
		g.counted = false
	}
}

// OrWord brings to life cell (x+i, y) for each bit i set in word, cutting off
// as OrRun does.
func (g *Grid) OrWord(x, y int64, word uint64) {
	area := g.writable()
	left, right := int64(area.Min.X), int64(area.Max.X)
	if y < int64(area.Min.Y) || y >= int64(area.Max.Y) || x >= right || x <= left-wordBits {
		return
	}
	if x < left {
		x, word = left, word>>(left-x)
	}
	if right-x < wordBits {
		word &= 1<<(right-x) - 1
	}
	if word == 0 {
		return
	}
	row := g.cells.row(int(y))[x/wordBits:]
	row[0] |= word << (x % wordBits)
	if rest := word >> (wordBits - x%wordBits); rest != 0 {
		row[1] |= rest
	}
	g.counted = false
}

// Replace clears the grid and calls draw, which adds cells with Set, OrRun and
// OrWord; the result is generation 0. If draw fails the grid is as it was.
func (g *Grid) Replace(draw func() error) error {
	return g.redraw(func(*bitmap) error {
		g.Fill(false)
		return draw()
	})
}

// Overlay calls draw, which adds cells to those present with Set, OrRun and
// OrWord. If draw fails the grid is as it was. That promise costs a copy of the
// cells, which a drawing that cannot fail need not pay for.
func (g *Grid) Overlay(draw func() error) error {
	return g.redraw(func(old *bitmap) error {
		copy(g.cells.all(), old.all())
		return draw()
	})
}

// redraw moves the grid to its spare buffer, every row of which draw must write,
// and moves it back unless draw succeeds.
func (g *Grid) redraw(draw func(old *bitmap) error) error {
	g.ensureSpare()
	before, drawn := *g, false
	defer func() {
		if !drawn {
			*g = before
		}
	}()
	g.cells, g.spare = g.spare, g.cells
	err := draw(before.cells)
	drawn = err == nil
	return err
}

func (g *Grid) ensureSpare() {
	if g.spare == nil {
		g.spare = g.cells.blank()
	}
}
