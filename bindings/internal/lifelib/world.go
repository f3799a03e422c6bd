package lifelib

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math/big"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
)

// A world is a grid or a pattern, as the methods that they share see it.
type world interface {
	Rule() life.Rule
	Color(alive bool) color.RGBA
	SetColor(alive bool, c color.RGBA)
	Runs(ctx context.Context, visit func(x, y, length int64) error) error

	setRule(life.Rule) error
	step(c *api.Call, n *big.Int) error
	generation() *big.Int
	population() *big.Int
	alive(x, y int) (bool, error)
	set(x, y int, alive bool) error
	bounds() (plane.Box, bool)
	place(ctx context.Context, p *plane.Pattern, x, y *big.Int) error
	write(ctx context.Context, w io.Writer, format patternfile.Format) error

	// frame is the rectangle that an image shows unless told otherwise.
	frame() (plane.Box, bool)
	// draw fills an image whose top left pixel is the cell (x, y).
	draw(ctx context.Context, im *image, x, y *big.Int) error
}

// A gridWorld is a grid as a world.
type gridWorld struct{ *life.Grid }

func (g gridWorld) setRule(rule life.Rule) error {
	g.SetRule(rule)
	return nil
}

// updatesPerReport is how many cell updates pass between reports of progress.
const updatesPerReport = 1 << 34

func (g gridWorld) step(c *api.Call, n *big.Int) error {
	if !n.IsUint64() || n.Uint64() > ^g.Generation() {
		return errors.New("too many generations: a grid counts up to 2^64 - 1")
	}
	// A large grid is stepped several generations at a time, so leave it room for that.
	total, stretch := n.Uint64(), max(updatesPerReport/uint64(max(g.Size(), 1<<12)), 64)
	if total <= 16 && g.Size() < updatesPerReport>>8 || g.Size() == 0 {
		return g.Step(c.Context(), total)
	}
	progress := c.Progress("stepping", float64(total))
	for done := uint64(0); done < total; {
		next := min(stretch, total-done)
		if err := g.Step(c.Context(), next); err != nil {
			return err
		}
		done += next
		progress.Set(float64(done))
	}
	return nil
}

func (g gridWorld) generation() *big.Int { return new(big.Int).SetUint64(g.Generation()) }
func (g gridWorld) population() *big.Int { return big.NewInt(g.Population()) }

func (g gridWorld) alive(x, y int) (bool, error) {
	return g.Alive(x, y), checkInside(x, y, g.Width(), g.Height(), "grid")
}

func (g gridWorld) set(x, y int, alive bool) error {
	g.Set(x, y, alive)
	return checkInside(x, y, g.Width(), g.Height(), "grid")
}

func checkInside(x, y, width, height int, noun string) error {
	switch {
	case width == 0 || height == 0:
		return fmt.Errorf("(%d, %d) is off the %s, which is 0x0", x, y, noun)
	case x < 0 || y < 0 || x >= width || y >= height:
		return fmt.Errorf("(%d, %d) is off the %dx%d %s: x must be from 0 to %d, and y from 0 to %d",
			x, y, width, height, noun, width-1, height-1)
	}
	return nil
}

func newBox(x, y, width, height int) plane.Box {
	return plane.Box{X: big.NewInt(int64(x)), Y: big.NewInt(int64(y)), Width: big.NewInt(int64(width)), Height: big.NewInt(int64(height))}
}

func (g gridWorld) bounds() (plane.Box, bool) {
	r := g.Bounds()
	return newBox(r.Min.X, r.Min.Y, r.Dx(), r.Dy()), !r.Empty()
}

func (g gridWorld) frame() (plane.Box, bool) { return newBox(0, 0, g.Width(), g.Height()), true }

func (g gridWorld) place(ctx context.Context, p *plane.Pattern, x, y *big.Int) error {
	// Placing fails only if interrupted, which a few cells give no time for.
	if p.Population().Cmp(big.NewInt(1<<12)) < 0 {
		return p.PlaceOn(context.WithoutCancel(ctx), g.Grid, x, y)
	}
	return g.Overlay(func() error { return p.PlaceOn(ctx, g.Grid, x, y) })
}

func (g gridWorld) write(ctx context.Context, w io.Writer, format patternfile.Format) error {
	return patternfile.WriteGrid(ctx, w, format, g.Grid)
}

// A planeWorld is a pattern as a world.
type planeWorld struct{ *plane.Pattern }

func (p planeWorld) setRule(rule life.Rule) error { return p.SetRule(rule) }

func (p planeWorld) step(c *api.Call, n *big.Int) error {
	if n.BitLen() <= 1 {
		return p.Step(c.Context(), n)
	}
	return p.StepWatched(c.Context(), n, c.Progress("stepping", 1).Set)
}

func (p planeWorld) generation() *big.Int           { return p.Generation() }
func (p planeWorld) population() *big.Int           { return p.Population() }
func (p planeWorld) alive(x, y int) (bool, error)   { return p.Alive(int64(x), int64(y)), nil }
func (p planeWorld) set(x, y int, alive bool) error { return p.Set(int64(x), int64(y), alive) }
func (p planeWorld) bounds() (plane.Box, bool)      { return p.Bounds() }
func (p planeWorld) frame() (plane.Box, bool)       { return p.Bounds() }

func (p planeWorld) place(ctx context.Context, q *plane.Pattern, x, y *big.Int) error {
	return p.Place(ctx, q, x, y)
}

func (p planeWorld) write(ctx context.Context, w io.Writer, format patternfile.Format) error {
	return patternfile.WritePattern(ctx, w, format, p.Pattern)
}
