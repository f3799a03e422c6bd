package plane

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
)

// An Axis is a direction in which a pattern can be flipped.
type Axis uint8

// Flipping along X swaps left and right, and along Y top and bottom.
const (
	X Axis = iota
	Y
)

// Moved returns a copy of p moved right by dx and down by dy.
func (p *Pattern) Moved(ctx context.Context, dx, dy *big.Int) (*Pattern, error) {
	return p.derive(ctx, func(f *forest, t tree) tree { return f.moved(t, dx, dy) })
}

// Rotated returns a copy of p turned clockwise on screen by a multiple of 90
// degrees, with the top left corner of its bounds where it was.
func (p *Pattern) Rotated(ctx context.Context, degrees int) (*Pattern, error) {
	if degrees%90 != 0 {
		return nil, fmt.Errorf("cannot rotate by %d degrees; want a multiple of 90", degrees)
	}
	return p.turnedInPlace(ctx, [4]symmetry{0, swapAxes | flipX, flipX | flipY, swapAxes | flipY}[degrees/90&3])
}

// Flipped returns a mirror image of p with the same bounds.
func (p *Pattern) Flipped(ctx context.Context, axis Axis) (*Pattern, error) {
	if axis == X {
		return p.turnedInPlace(ctx, flipX)
	}
	return p.turnedInPlace(ctx, flipY)
}

func (p *Pattern) turnedInPlace(ctx context.Context, s symmetry) (*Pattern, error) {
	return p.derive(ctx, func(f *forest, t tree) tree {
		if t.root == 0 {
			return t
		}
		box := f.bounds(t)
		return f.movedTo(f.turned(t, s), box.X, box.Y)
	})
}

// A symmetry is a set of reflections, applied in the order listed.
type symmetry uint8

const (
	swapAxes symmetry = 1 << iota
	flipX
	flipY
	allSymmetries
)

// turned applies a symmetry about the centre of the tree.
func (f *forest) turned(t tree, s symmetry) tree {
	known := memo[id]{}
	var turn func(n id) id
	turn = func(n id) id {
		if n == 0 || s == 0 {
			return n
		}
		if answer, ok := known[n]; ok {
			return answer
		}
		if n&leafFlag != 0 {
			cells := *f.cells(n)
			s.applyToLeaf(&cells)
			return known.put(f, n, f.leafOf(&cells))
		}
		q := s.applyToQuad(f.kids(n))
		return known.put(f, n, f.join(quad{turn(q.nw), turn(q.ne), turn(q.sw), turn(q.se)}))
	}
	return tree{turn(t.root), t.level}
}

func (s symmetry) applyToLeaf(cells *leaf) {
	if s&swapAxes != 0 {
		transpose(cells)
	}
	if s&flipX != 0 {
		for y, row := range cells {
			cells[y] = bits.Reverse32(row)
		}
	}
	if s&flipY != 0 {
		slices.Reverse(cells[:])
	}
}

func (s symmetry) applyToQuad(q quad) quad {
	if s&swapAxes != 0 {
		q.ne, q.sw = q.sw, q.ne
	}
	if s&flipX != 0 {
		q = quad{q.ne, q.nw, q.se, q.sw}
	}
	if s&flipY != 0 {
		q = quad{q.sw, q.se, q.nw, q.ne}
	}
	return q
}

// movedTo moves a tree that is not empty so that its bounds start at (x, y).
func (f *forest) movedTo(t tree, x, y *big.Int) tree {
	box := f.bounds(t)
	return f.moved(t, box.X.Sub(x, box.X), box.Y.Sub(y, box.Y))
}

// moved translates a tree. Each square of the result is a window on four squares
// of the original, at an offset that is the same throughout a level. So a window
// is remembered by those four, and a regular pattern stays cheap however large.
func (f *forest) moved(t tree, dx, dy *big.Int) tree {
	reach := max(dx.BitLen(), dy.BitLen())
	if t.root == 0 || reach == 0 {
		return t
	}
	if reach > MaxLevel {
		panic(abandon{tooLarge()})
	}
	t = f.padded(t, max(t.level, reach+1)+1)
	x, y := powerOfTwo(t.level-1), powerOfTwo(t.level-1)
	x.Sub(x, dx)
	y.Sub(y, dy)
	// Up to these levels the window is in line with the squares.
	alignedX, alignedY := int(x.TrailingZeroBits()), int(y.TrailingZeroBits())
	withinLeaf := func(offset *big.Int) uint { return uint(offset.Bits()[0] % leafSide) }

	known := memo[quad]{}
	var window func(q quad, level int) id
	window = func(q quad, level int) id {
		if level <= alignedX {
			q.ne, q.se = 0, 0
		}
		if level <= alignedY {
			q.sw, q.se = 0, 0
		}
		if q.empty() || level <= min(alignedX, alignedY) {
			return q.nw
		}
		if answer, ok := known[q]; ok {
			return answer
		}
		if level == leafLevel {
			return known.put(f, q, f.leafWindow(q, withinLeaf(x), withinLeaf(y)))
		}
		nw, ne, sw, se := f.kids(q.nw), f.kids(q.ne), f.kids(q.sw), f.kids(q.se)
		parts := [4][4]id{
			{nw.nw, nw.ne, ne.nw, ne.ne}, {nw.sw, nw.se, ne.sw, ne.se},
			{sw.nw, sw.ne, se.nw, se.ne}, {sw.sw, sw.se, se.sw, se.se},
		}
		var out [4]id
		for i := range uint(4) {
			column, row := x.Bit(level-1)+i%2, y.Bit(level-1)+i/2
			upper, lower := parts[row][column:], parts[row+1][column:]
			out[i] = window(quad{upper[0], upper[1], lower[0], lower[1]}, level-1)
		}
		return known.put(f, q, f.join(quadOf(out)))
	}
	return f.cropped(tree{window(f.surround(f.kids(t.root)), t.level), t.level})
}
