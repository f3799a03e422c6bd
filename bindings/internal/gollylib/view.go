package gollylib

import (
	"image"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
)

// A viewport is the cell in the middle of the window, and a scale of 2^mag pixels to a cell.
// Its numbers are replaced and never changed, so copies may share them.
//
// The window has the same size on any terminal and in a pipe, so that a script's results do not depend on them.
type viewport struct {
	x, y *big.Int
	mag  int64
}

const (
	maxMag = 5
	minMag = -2 * plane.MaxLevel
)

func homeViewport() viewport { return viewport{new(big.Int), new(big.Int), maxMag} }

func viewFunctions() []function {
	return []function{
		{"setpos", func(c call) int {
			x, y, t := c.bigInteger(1), c.bigInteger(2), c.world.Topology()
			outside := func(n *big.Int, side int, low, high int64) bool {
				return side > 0 && (!n.IsInt64() || n.Int64() < low || n.Int64() >= high)
			}
			if outside(x, t.Width, c.edges.left, c.edges.right) || outside(y, t.Height, c.edges.top, c.edges.bottom) {
				c.fail("the position (%d, %d) is outside the grid %s", x, y, t)
			}
			c.viewport.x, c.viewport.y = x, y
			return c.redrawn()
		}},
		{"getpos", func(c call) int { return c.give(c.spelled(c.viewport.x), c.spelled(c.viewport.y)) }},
		{"setmag", func(c call) int {
			c.setMag(c.integer(1))
			return c.redrawn()
		}},
		{"getmag", func(c call) int { return c.give(api.Int(c.viewport.mag)) }},
		{"getscale", func(c call) int { return c.give(api.Int(1)) }},
		{"fit", func(c call) int {
			c.fit()
			return c.redrawn()
		}},
		{"fitsel", func(c call) int {
			c.fitBox(boxOf(c.selected()))
			return c.redrawn()
		}},
		{"visrect", func(c call) int {
			box, seen := boxOf(c.rect(1)), c.visible()
			within := func(first, length, seenFirst, seenLength *big.Int) bool {
				margin := new(big.Int).Sub(first, seenFirst)
				return margin.Sign() >= 0 && margin.Add(margin, length).Cmp(seenLength) <= 0
			}
			return c.give(lua.LBool(within(box.X, box.Width, seen.X, seen.Width) && within(box.Y, box.Height, seen.Y, seen.Height)))
		}},
		{"setview", func(c call) int {
			side := func(n int) int { return int(min(max(c.integer(n), 1), 1<<20)) }
			c.window = image.Pt(side(1), side(2))
			return 0
		}},
		{"getview", func(c call) int {
			c.optionalLayer(1)
			return c.give(api.Int(c.window.X), api.Int(c.window.Y))
		}},
	}
}

func boxOf(r rect) plane.Box {
	return plane.Box{X: big.NewInt(r.left), Y: big.NewInt(r.top), Width: big.NewInt(r.width()), Height: big.NewInt(r.height())}
}

func (l *layer) setMag(mag int64) { l.viewport.mag = min(max(mag, minMag), maxMag) }

// cellsIn returns how many whole cells fit in so many pixels.
func (v viewport) cellsIn(pixels int) *big.Int {
	n := big.NewInt(int64(pixels))
	if v.mag > 0 {
		return n.Rsh(n, uint(v.mag))
	}
	return n.Lsh(n, uint(-v.mag))
}

func half(n *big.Int) *big.Int { return new(big.Int).Rsh(n, 1) }

// visible returns the cells in the window.
func (s *session) visible() plane.Box {
	v := s.viewport
	width, height := v.cellsIn(s.window.X), v.cellsIn(s.window.Y)
	return plane.Box{X: new(big.Int).Sub(v.x, half(width)), Y: new(big.Int).Sub(v.y, half(height)), Width: width, Height: height}
}

func (c call) fit() {
	box, alive := c.flushed().Bounds()
	if !alive {
		c.viewport = homeViewport()
		return
	}
	box.X, box.Y = new(big.Int).Add(box.X, big.NewInt(c.origin.x)), new(big.Int).Add(box.Y, big.NewInt(c.origin.y))
	c.fitBox(box)
}

// fitBox centres a box in the window, as large as it goes.
func (s *session) fitBox(box plane.Box) {
	v := viewport{x: new(big.Int).Add(box.X, half(box.Width)), y: new(big.Int).Add(box.Y, half(box.Height))}
	v.mag = min(maxMag, int64(32-max(box.Width.BitLen(), box.Height.BitLen()))) // no window is so large that this is too small
	for v.cellsIn(s.window.X).Cmp(box.Width) < 0 || v.cellsIn(s.window.Y).Cmp(box.Height) < 0 {
		v.mag--
	}
	s.viewport = v
}
