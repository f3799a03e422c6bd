package world

import (
	"context"
	"fmt"
	"image"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
)

// A tube is a pattern that is bounded along one side. So is a strip, whose edges do not join.

// checkPlane returns an error unless a pattern can have a rule and a topology.
func checkPlane(rule *Rule, t life.Topology) error {
	const longestSide = 1 << 31
	if t != (life.Topology{}) {
		plain := t == life.Topology{Border: t.Border, Width: t.Width, Height: t.Height}
		if !plain || t.Border != life.Warping && t.Border != life.Open {
			return fmt.Errorf("the border %s needs both a width and a height", t.Border)
		}
		if side := t.Width + t.Height; side < 1 || side > longestSide {
			return fmt.Errorf("a tube is from 1 to 2^31 cells round, not %d", side)
		}
	}
	_, err := rules.OnPlane(rule)
	return err
}

// corner returns the first column and row of the sides that are bounded.
func corner(t life.Topology) image.Point { return image.Pt(-(t.Width / 2), -(t.Height / 2)) }

// cutToTube returns the part of a run that lies within a topology.
func cutToTube(t life.Topology, x, y, length int64) (start, kept int64) {
	left, top := int64(corner(t).X), int64(corner(t).Y)
	switch {
	case length <= 0, t.Height > 0 && (y < top || y >= top+int64(t.Height)), t.Width > 0 && x >= left+int64(t.Width):
		return x, 0
	case t.Width == 0:
		return x, length
	case x < left:
		x, length = left, max(length+(x-left), 0)
	}
	return x, min(length, left+int64(t.Width)-x)
}

func checkOnTube(t life.Topology, x, y int64) error {
	if _, kept := cutToTube(t, x, y, 1); kept == 1 {
		return nil
	}
	axis, first := "x", corner(t).X
	if t.Height > 0 {
		axis, first = "y", corner(t).Y
	}
	return fmt.Errorf("(%d, %d) is off the topology %s: %s must be from %d to %d", x, y, t, axis, first, first+t.Width+t.Height-1)
}

// confined returns p without cells beyond its edges. With wrap, those on a tube come back at the other edge.
func (p *pattern) confined(ctx context.Context, wrap bool) (*pattern, error) {
	t, origin := p.topology, corner(p.topology)
	if t == (life.Topology{}) || p.withinEdges() {
		return p, nil
	}
	q, err := buildPattern(ctx, p.store(), p.rule, t, func(add Sink) error {
		if !wrap || t.Border != life.Warping {
			return p.Runs(ctx, add)
		}
		return p.Runs(ctx, func(x, y, length int64, state uint8) error {
			column, row, _ := t.Cell(int(x)-origin.X, int(y)-origin.Y)
			x, y = int64(column+origin.X), int64(row+origin.Y)
			if err := add(x, y, length, state); err != nil || t.Width == 0 {
				return err
			}
			return add(x-int64(t.Width), y, length, state) // what the first cut off
		})
	})
	if err != nil {
		return nil, err
	}
	q.labels = p.labels
	q.paint(q.layers[0])
	return q, q.SetGeneration(p.Generation())
}

func (p *pattern) withinEdges() bool {
	box, ok := p.Bounds()
	within := func(start, length *big.Int, first, side int) bool {
		from, to := clipped(start, length, big.NewInt(int64(-first)), side)
		return side == 0 || length.Cmp(big.NewInt(int64(to-from))) == 0
	}
	t := p.topology
	return !ok || within(box.X, box.Width, corner(t).X, t.Width) && within(box.Y, box.Height, corner(t).Y, t.Height)
}
