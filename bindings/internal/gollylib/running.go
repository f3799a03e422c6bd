package gollylib

import (
	"context"
	"errors"
	"math"
	"math/big"
	"strings"

	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/yield"
	"github.com/gridsh/gridsh/interp/api"
)

// A start is what reset goes back to: a layer as it was before its first step.
type start struct {
	universe
	stepped  *layer // of the clones, the one whose name and viewport these are
	name     string
	viewport viewport
}

const (
	maxBase     = 2_000_000_000
	minExponent = -4 // a negative one only slows Golly's window
)

func runningFunctions() []function {
	return []function{
		{"run", func(c call) int { return c.run(big.NewInt(c.integer(1))) }},
		{"step", func(c call) int {
			if float64(c.exponent)*math.Log2(float64(c.base)) >= plane.MaxLevel {
				c.fail("a step of %d^%d generations is past the limit of 2^%d", c.base, c.exponent, plane.MaxLevel)
			}
			return c.run(new(big.Int).Exp(big.NewInt(c.base), big.NewInt(c.exponent), nil))
		}},
		{"reset", reset},
		{"setstep", func(c call) int {
			c.exponent = max(c.integer(1), minExponent)
			return 0
		}},
		{"getstep", func(c call) int { return c.give(api.Int(c.exponent)) }},
		{"setbase", func(c call) int {
			c.base = min(max(c.integer(1), 2), maxBase)
			return 0
		}},
		{"getbase", func(c call) int { return c.give(api.Int(c.base)) }},
		{"setgen", setGeneration},
		{"getgen", func(c call) int { return c.give(c.spelled(c.world.Generation())) }},
		{"getpop", func(c call) int { return c.give(c.spelled(c.population())) }},
	}
}

// run advances the current layer, unless it is empty.
func (c call) run(generations *big.Int) int {
	if generations.Sign() <= 0 || c.isEmpty() {
		return 0
	}
	if c.start == nil {
		saved := &start{*c.universe, c.layer, c.name, c.viewport}
		saved.canvas = c.copied()
		c.start = saved
	}
	c.advance(c.canvas, generations)
	return c.changed()
}

// advance steps any canvas. On a terminal, Escape ends a long step.
func (c call) advance(v *canvas, generations *big.Int) {
	c.idlePolls, c.unanswered = 0, 0
	if !c.watching {
		c.check(v.step(c.ctx(), generations, nil))
		return
	}
	ctx, cancel := context.WithCancel(c.ctx())
	defer cancel()
	err := v.step(yield.Context(ctx), generations, func(float64) {
		if c.pollKeys(); c.escaped {
			cancel()
		}
	})
	c.checkEscape()
	c.check(err)
}

func (v *canvas) step(ctx context.Context, generations *big.Int, watch func(done float64)) error {
	if err := v.flush(ctx); err != nil {
		return err
	}
	v.counted = nil
	if rule, isLife := v.world.Rule().Life(); v.isGrid && isLife && rule.HasB0() {
		return v.stepEmulated(ctx, generations, watch)
	}
	return v.world.Step(ctx, generations, watch)
}

// stepEmulated runs B0 on a grid as Golly does, and as our plane does: a cell is its difference from the background.
func (v *canvas) stepEmulated(ctx context.Context, generations *big.Int, watch func(done float64)) (err error) {
	w, one := v.world, big.NewInt(1)
	rule, at := w.Rule(), w.Generation()
	end := new(big.Int).Add(at, generations)
	if err := w.SetGeneration(end); err != nil { // it is too far
		return err
	}
	if v.emulated != rule {
		v.emulated, v.turns = rule, rule.Emulation()
	}
	for err == nil && at.Cmp(end) < 0 {
		err = errors.Join(ctx.Err(), w.SetRule(v.turns[int(at.Bit(0))%len(v.turns)]))
		if err == nil {
			err = w.Step(ctx, one, nil)
		}
		at.Add(at, w.Generation())
		if watch != nil {
			watch(0)
		}
	}
	return errors.Join(err, w.SetRule(rule), w.SetGeneration(at))
}

func reset(c call) int {
	saved := c.start
	if saved == nil {
		return 0
	}
	*c.universe = saved.universe
	c.canvas = c.copied() // a duplicate of the layer shares the start
	if c.layer == saved.stepped {
		c.name = saved.name
	}
	if c.layer == saved.stepped && c.options["restoreview"] != 0 {
		c.viewport = saved.viewport
	}
	return c.changed()
}

func setGeneration(c call) int {
	generation := c.bigInteger(1)
	if strings.IndexAny(c.text(1), "+-") == 0 {
		generation.Add(generation, c.world.Generation())
	}
	if generation.Sign() < 0 {
		generation.SetInt64(0)
	}
	c.check(c.world.SetGeneration(generation))
	if c.start != nil && generation.Cmp(c.start.world.Generation()) <= 0 {
		c.start = nil
	}
	return c.changed()
}
