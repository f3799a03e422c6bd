package world

import (
	"context"
	"image"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// This file carries cells between grids and patterns.

func (g *grid) Lift(ctx context.Context, store *plane.Store) (Pattern, error) {
	p := &pattern{labels: g.labels}
	if _, err := rules.OnPlane(g.rule); err != nil {
		p.rule = rules.Inert(g.rule.States())
	}
	for _, layer := range g.sync() {
		if layer.Rule().HasB0() { // which a store would refuse
			layer = layer.Clone()
			layer.SetRule(life.Conway())
		}
		lifted, err := store.FromGrid(ctx, layer)
		if err != nil {
			return nil, err
		}
		p.layers = append(p.layers, lifted)
	}
	return orNil(p, p.SetRule(p.rule))
}

func (g *grid) Place(ctx context.Context, source Pattern, x, y *big.Int) error {
	from, err := source.(*pattern).layersUnder(ctx, g.rule)
	if err != nil {
		return err
	}
	layers := g.edit()
	if len(layers) == 1 {
		// Placing fails only if interrupted, which a few cells give no time for.
		if from[0].Population().Cmp(big.NewInt(1<<12)) < 0 {
			return from[0].PlaceOn(context.WithoutCancel(ctx), layers[0], x, y)
		}
		return layers[0].Overlay(func() error { return from[0].PlaceOn(ctx, layers[0], x, y) })
	}
	box, ok := from[0].Bounds()
	if !ok {
		return nil
	}
	var landing image.Rectangle
	landing.Min.X, landing.Max.X = clipped(box.X, box.Width, x, layers[0].Width())
	landing.Min.Y, landing.Max.Y = clipped(box.Y, box.Height, y, layers[0].Height())
	part, err := cutOut(ctx, from, landing, x, y)
	if err != nil {
		return err
	}
	return part[0].Runs(context.WithoutCancel(ctx), func(left, row, length int64) error {
		for column := int(left); column < int(left+length); column++ {
			setIn(layers, landing.Min.X+column, landing.Min.Y+int(row), stateIn(part, column, int(row)))
		}
		return nil
	})
}

// clipped returns the part of a side that a span covers once it is moved.
func clipped(start, length, move *big.Int, side int) (from, to int) {
	clamp := func(n *big.Int) int {
		if n.IsInt64() {
			return int(min(max(n.Int64(), 0), int64(side)))
		}
		return max(n.Sign(), 0) * side
	}
	n := new(big.Int).Add(start, move)
	from = clamp(n)
	return from, clamp(n.Add(n, length))
}

// cutOut returns a rectangle of some layers, after they are moved by (x, y).
func cutOut(ctx context.Context, layers []*plane.Pattern, r image.Rectangle, x, y *big.Int) (parts []*life.Grid, err error) {
	x, y = new(big.Int).Sub(x, big.NewInt(int64(r.Min.X))), new(big.Int).Sub(y, big.NewInt(int64(r.Min.Y)))
	for _, layer := range layers {
		part, err := life.NewGrid(r.Dx(), r.Dy())
		if err != nil {
			return nil, err
		}
		part.SetBorder(life.Open)
		if err := layer.PlaceOn(ctx, part, x, y); err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}
