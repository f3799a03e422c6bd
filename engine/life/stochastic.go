package life

import (
	"context"
	"fmt"
	"math"

	"github.com/gridsh/gridsh/engine/internal/tendency"
	"github.com/gridsh/gridsh/engine/random"
)

// StepRandomly is Step with chance in it. In each generation a cell takes its next
// state with probability alpha, which is rounded to a multiple of 1/256, and is then
// flipped with probability noise. A ring that the border freezes stays as it is.
// The draws depend only on the seed, the generation and the cell.
func (g *Grid) StepRandomly(ctx context.Context, n uint64, alpha, noise float64, seed uint64) error {
	for _, p := range [...]float64{alpha, noise} {
		if !(p >= 0 && p <= 1) {
			return fmt.Errorf("a probability is from 0 to 1, not %v", p)
		}
	}
	alpha = math.Round(alpha*256) / 256
	if alpha == 1 && noise == 0 || g.Size() == 0 || n == 0 || n > math.MaxUint64-g.generation {
		return g.Step(ctx, n)
	}
	g.prepareToStep()
	// Flipping back a cell that has changed is the same as not updating it.
	lotteries := [...]*lottery{newLottery(g, 0, 1-alpha, 0), newLottery(g, 1, noise, math.MaxUint64)}
	for ; n > 0; n-- {
		if err := g.writeSpareRandomly(ctx, lotteries[:], random.Stream(seed, g.generation).Uint64()); err != nil {
			return err
		}
		g.takeSpare(n <= tendency.Length)
	}
	return nil
}

func (g *Grid) writeSpareRandomly(ctx context.Context, lotteries []*lottery, key uint64) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := g.stepper.advance(ctx, g.spare, g.cells, 1, nil); err != nil {
		return err
	}
	if !g.topology.rectangular() {
		stepRing(g.spare, g.cells, &g.rule, g.topology)
	}
	for _, l := range lotteries {
		if err := l.hold(ctx, g.spare, g.cells, key); err != nil {
			return err
		}
	}
	return nil
}

// takeSpare makes the spare cells the next generation, and either counts them for the tendency or forgets that.
func (g *Grid) takeSpare(count bool) {
	if count {
		before := g.Population()
		g.population = countBits(g.level, g.spare.all())
		g.history.Record(g.population - before)
	} else {
		g.history = tendency.History{}
	}
	g.cells, g.spare, g.counted = g.spare, g.cells, count
	g.generation++
}
