package world

import (
	"context"
	"math/big"

	"github.com/gridsh/gridsh/engine/plane"
)

// This file reads and writes a pattern's cells.

func (p *pattern) Population() *big.Int {
	switch {
	case !p.stale:
		return p.layers[0].Population()
	case p.runner.tiles != nil:
		return big.NewInt(p.runner.tiles.Population())
	}
	return p.runner.tree.Population()
}

func (p *pattern) Count(state uint8) *big.Int {
	switch {
	case state == 0 || int(state) >= p.rule.States():
		return new(big.Int)
	case len(p.layers) == 1:
		return p.Population()
	}
	return p.mustTree().Count(state)
}

func (p *pattern) Bounds() (plane.Box, bool) { return p.Live().Bounds() }

func (p *pattern) OffGrid(int, int) bool { return false }

func (p *pattern) State(x, y int64) (state uint8) {
	if p.stale && p.runner.tiles != nil {
		return p.runner.tiles.State(int(x), int(y))
	}
	for i, layer := range p.mustSync() {
		switch {
		case layer.Alive(x, y):
			state += layerWeight(i)
		case i < 2:
			return state
		}
	}
	return state
}

func (p *pattern) Set(x, y int64, state uint8) error {
	if err := checkState(p.rule, state); err != nil {
		return err
	}
	if err := checkOnTube(p.topology, x, y); err != nil {
		return err
	}
	if p.stale && p.runner.tiles != nil && nearOrigin(x, y) {
		p.runner.inTree = false
		return p.runner.tiles.Set(int(x), int(y), state)
	}
	layers, err := p.sync(context.Background())
	if err != nil {
		return err
	}
	if len(layers) > 1 { // so that a failure part of the way changes nothing
		layers = cloned(layers)
	}
	for i, layer := range layers {
		if err := layer.Set(x, y, hasLayer(state, i)); err != nil {
			return err
		}
	}
	p.setLayers(layers)
	return nil
}

func (p *pattern) Runs(ctx context.Context, sink Sink) error {
	if len(p.layers) == 1 && !p.stale {
		return p.layers[0].Runs(ctx, func(x, y, length int64) error { return sink(x, y, length, 1) })
	}
	tree, err := p.tree(ctx)
	if err != nil {
		return err
	}
	return tree.Runs(ctx, sink)
}

func (p *pattern) Nodes(ctx context.Context, visit func(plane.Node) error) error {
	tree, err := p.tree(ctx)
	if err != nil {
		return err
	}
	return tree.Nodes(ctx, visit)
}
