package gollylib

import (
	"math"

	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A rect is the cells from (left, top) up to but not including right and bottom. The zero rect stands for none.
type rect struct{ left, top, right, bottom int64 }

// everywhere holds every cell that a script can name, and sums of a few of its sides do not overflow.
var everywhere = rect{-1 << 56, -1 << 56, 1 << 56, 1 << 56}

func rectAt(x, y, width, height int64) rect { return rect{x, y, x + width, y + height} }

// rectOf converts a box, if it lies within everywhere.
func rectOf(box plane.Box) (r rect, ok bool) {
	x, y, width, height, err := box.Int64()
	r = rectAt(x, y, width, height)
	return r, err == nil && !r.empty() && everywhere.holds(r)
}

func (r rect) width() int64  { return r.right - r.left }
func (r rect) height() int64 { return r.bottom - r.top }
func (r rect) area() float64 { return float64(r.width()) * float64(r.height()) }
func (r rect) empty() bool   { return r.right <= r.left || r.bottom <= r.top }

func (r rect) has(x, y int64) bool { return r.left <= x && x < r.right && r.top <= y && y < r.bottom }
func (r rect) holds(s rect) bool   { return r.intersect(s) == s }

func (r rect) moved(dx, dy int64) rect { return rectAt(r.left+dx, r.top+dy, r.width(), r.height()) }

func (r rect) intersect(s rect) rect {
	both := rect{max(r.left, s.left), max(r.top, s.top), min(r.right, s.right), min(r.bottom, s.bottom)}
	if both.empty() {
		return rect{}
	}
	return both
}

func (r rect) union(s rect) rect {
	if r.empty() {
		return s
	}
	return rect{min(r.left, s.left), min(r.top, s.top), max(r.right, s.right), max(r.bottom, s.bottom)}
}

// optionalRect reads {x, y, width, height}, or {}.
func (c call) optionalRect(n int) rect {
	if lua51.Length(c.table(n)) == 0 {
		return rect{}
	}
	return c.rect(n)
}

// rect reads {x, y, width, height}, which must lie within a bounded grid.
func (c call) rect(n int) rect {
	table := c.table(n)
	if length := lua51.Length(table); length != 4 {
		c.fail("a rectangle is {x, y, width, height}, and this table has %d items", length)
	}
	var parts [4]int64
	for i, name := range [...]string{"x", "y", "width", "height"} {
		x, ok := wholeNumber(lua51.Item(table, i+1))
		if !ok {
			c.check(api.Mismatch("the rectangle's "+name, "a whole number", lua51.Item(table, i+1)))
		}
		parts[i] = c.exact(x)
	}
	r := rectAt(parts[0], parts[1], parts[2], parts[3])
	if r.empty() {
		c.fail("a rectangle's width and height must be more than 0, got %d and %d", parts[2], parts[3])
	}
	if !c.edges.holds(r) {
		c.fail("the rectangle {%d, %d, %d, %d} is outside the grid %s", r.left, r.top, r.width(), r.height(), c.world.Topology())
	}
	return r
}

func (c call) giveRect(r rect) int {
	if r.empty() {
		return c.give(lua51.NewTable(0, 0))
	}
	return c.give(integers(r.left, r.top, r.width(), r.height()))
}

// An affine takes (x, y) to (x0 + xx·x + xy·y, y0 + yx·x + yy·y). It works in floats, which do not wrap round.
type affine struct{ x0, y0, xx, xy, yx, yy float64 }

// affine reads up to six arguments, from the nth.
func (c call) affine(n int) affine {
	part := func(i int, otherwise int64) float64 { return float64(c.optionalInteger(n+i, otherwise)) }
	return affine{part(0, 0), part(1, 0), part(2, 1), part(3, 0), part(4, 0), part(5, 1)}
}

func (c call) transform(cells []cell, a affine) {
	for i, old := range cells {
		x, y := float64(old.x), float64(old.y)
		if math.Abs(a.xx*x)+math.Abs(a.xy*y)+math.Abs(a.yx*x)+math.Abs(a.yy*y) > 2*maxExact {
			c.fail("the transform takes (%d, %d) beyond 2^53, where numbers are not exact", old.x, old.y)
		}
		cells[i].x, cells[i].y = c.exact(a.x0+a.xx*x+a.xy*y), c.exact(a.y0+a.yx*x+a.yy*y)
	}
}

func translation(dx, dy int64) affine { return affine{x0: float64(dx), y0: float64(dy), xx: 1, yy: 1} }
