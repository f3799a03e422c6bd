package world

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// This file reads and writes a grid's cells.

func (g *grid) population() int64 {
	if g.stale {
		return g.runner.population()
	}
	return g.layers[0].Population()
}

func (g *grid) Population() *big.Int { return big.NewInt(g.population()) }

func (g *grid) Count(state uint8) *big.Int {
	if state == 0 {
		return big.NewInt(g.layers[0].Size() - g.population())
	}
	if int(state) >= g.rule.States() {
		return new(big.Int)
	}
	layers, count := g.sync(), 0
	matching := make([]uint64, (layers[0].Width()+63)/64)
	for y := range layers[0].Height() {
		copy(matching, layers[0].Row(y))
		for k := 1; k < len(layers); k++ {
			unwanted := ^uint64(0)
			if hasLayer(state, k) {
				unwanted = 0
			}
			for i, word := range layers[k].Row(y) {
				matching[i] &= word ^ unwanted
			}
		}
		for _, word := range matching {
			count += bits.OnesCount64(word)
		}
	}
	return big.NewInt(int64(count))
}

func (g *grid) Bounds() (plane.Box, bool) {
	r := g.Live().Bounds()
	n := func(i int) *big.Int { return big.NewInt(int64(i)) }
	return plane.Box{X: n(r.Min.X), Y: n(r.Min.Y), Width: n(r.Dx()), Height: n(r.Dy())}, !r.Empty()
}

func (g *grid) OffGrid(x, y int) bool { return !g.layers[0].Contains(x, y) }

func (g *grid) State(x, y int64) uint8 {
	if g.stale {
		return g.runner.state(int(x), int(y))
	}
	return stateIn(g.layers, int(x), int(y))
}

func stateIn(layers []*life.Grid, x, y int) (state uint8) {
	for i, layer := range layers {
		var bit uint8 // so that nothing branches on the cell, which in a soup cannot be predicted
		if layer.Alive(x, y) {
			bit = 1
		}
		state += bit * layerWeight(i)
	}
	return state
}

func setIn(layers []*life.Grid, x, y int, state uint8) {
	for i, layer := range layers {
		layer.Set(x, y, hasLayer(state, i))
	}
}

func (g *grid) Set(x, y int64, state uint8) error {
	if err := checkState(g.rule, state); err != nil {
		return err
	}
	t := g.Topology()
	inner := 0 < x && x < int64(t.Width-1) && 0 < y && y < int64(t.Height-1)
	switch {
	case g.runner == nil:
	case !inner:
		g.edit()
	default:
		if err := g.runner.set(int(x), int(y), state); err != nil {
			return err
		}
	}
	if !g.stale {
		setIn(g.layers, int(x), int(y), state)
	}
	return nil
}

func (g *grid) Runs(ctx context.Context, sink Sink) error {
	layers := g.sync()
	return layers[0].Runs(ctx, func(x, y, length int64) error {
		if len(layers) == 1 {
			return sink(x, y, length, 1)
		}
		for end := x + length; x < end; {
			start, state := x, stateIn(layers, int(x), int(y))
			for x++; x < end && stateIn(layers, int(x), int(y)) == state; {
				x++
			}
			if err := sink(start, y, x-start, state); err != nil {
				return err
			}
		}
		return nil
	})
}
