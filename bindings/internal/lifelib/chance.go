package lifelib

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// chanceOptions declares the options that stepGrid reads.
func chanceOptions() api.Group {
	return api.Group{
		api.Option("alpha", api.Fraction, "the probability that a cell is updated, rounded to a multiple of 1/256").Default(api.Int(1)),
		api.Option("noise", api.Fraction, "the probability that a cell is then flipped").Default(api.Int(0)),
		api.Option("seed", api.Seed, "fixes those draws, for each generation and cell"),
	}
}

// stepGrid is step with the options of chance.
func (l *library) stepGrid(c *api.Call, w world.World, n *big.Int) error {
	if !c.Has("alpha") && !c.Has("noise") {
		return step(c, w, n)
	}
	g, alpha, noise := w.(world.Grid), c.Float("alpha"), c.Float("noise")
	if _, err := lifeRule(g.Rule()); err != nil {
		return fmt.Errorf("with alpha or noise %w", err)
	}
	if !n.IsUint64() || n.Uint64() > math.MaxUint64-g.Live().Generation() {
		return errors.New("too many generations: a grid counts up to 2^64 - 1")
	}
	if rounded := math.Round(alpha*256) / 256; rounded != alpha && rounded == math.Trunc(rounded) {
		l.warnOnce(fmt.Sprintf("alpha goes in steps of 1/256, so %v is taken as %v", alpha, rounded))
	}
	seed, total := c.Seed(), n.Uint64()
	if alpha == 1 && noise == 0 || g.Live().Size() == 0 {
		return step(c, w, n)
	}
	progress := c.Progress("stepping", float64(total))
	return g.Redraw(func(live *life.Grid) error {
		stretch := uint64(max(1<<31/max(live.Size(), 1<<12), 1))
		for done := uint64(0); done < total; {
			next := min(stretch, total-done)
			if err := live.StepRandomly(c.Context(), next, alpha, noise, seed); err != nil {
				return err
			}
			done += next
			progress.Set(float64(done))
		}
		return nil
	})
}
