package life

import (
	"context"
	"errors"
	"math"

	"github.com/gridsh/gridsh/engine/internal/tendency"
)

// Step advances the grid by n generations. If ctx ends first, Step returns its
// error and leaves the grid at the whole generation that Generation reports.
func (g *Grid) Step(ctx context.Context, n uint64) error {
	if n > math.MaxUint64-g.generation {
		return errors.New("a grid's generation cannot pass 2^64 - 1")
	}
	if g.Size() == 0 || n == 0 {
		g.generation += n
		return nil
	}
	g.prepareToStep()
	if g.stepper.banded() {
		busyCores.Add(1)
		defer busyCores.Add(-1)
	}
	// The generations that the tendency needs are counted, which a tile's are not.
	for n > tendency.Length {
		depth := g.stepper.tiling.depthFor(n - tendency.Length)
		if depth == 0 {
			break
		}
		if err := g.stepper.advanceTiles(ctx, g.spare, g.cells, depth); err != nil {
			return err
		}
		g.cells, g.spare = g.spare, g.cells
		g.generation, n = g.generation+uint64(depth), n-uint64(depth)
		g.history, g.counted = tendency.History{}, false
	}
	for n > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		depth := int(min(n, uint64(g.stepper.depth)))
		n -= uint64(depth)
		if err := g.pass(ctx, depth, n); err != nil {
			return err
		}
	}
	return nil
}

func (g *Grid) prepareToStep() {
	g.ensureSpare()
	if g.stepper == nil {
		g.stepper = newStepper(g, planFor(g))
	}
}

// pass advances the grid by depth generations, with more still to come after
// them. Only the generations that the tendency will need are counted.
func (g *Grid) pass(ctx context.Context, depth int, more uint64) error {
	wanted := 0
	if more <= tendency.Length {
		wanted = tendency.Length + 1 - int(more)
	}
	if wanted > depth && !g.counted {
		g.population, g.counted = g.Population(), true
	}
	populations := g.stepper.populations[:min(wanted, depth)]
	if err := g.stepper.advance(ctx, g.spare, g.cells, depth, populations); err != nil {
		return err
	}
	if !g.topology.rectangular() {
		change := stepRing(g.spare, g.cells, &g.rule, g.topology)
		if len(populations) > 0 {
			populations[0] += change
		}
	}
	g.cells, g.spare = g.spare, g.cells
	g.generation += uint64(depth)
	if wanted <= depth {
		g.history, g.counted = tendency.History{}, false
	}
	for _, population := range populations {
		if g.counted {
			g.history.Record(population - g.population)
		}
		g.population, g.counted = population, true
	}
	return nil
}
