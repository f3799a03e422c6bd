package census

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/lattice"
	account "github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// An Analysis has the facts that LifeWiki gives of a pattern. A gun, a puffer or a rake has only its Identity,
// with no Code, and Emits. An empty or unknown pattern has only its Identity.
type Analysis struct {
	Identity
	// Mod is the fewest generations after which it is itself, turned or reflected, anywhere.
	Mod int
	// Heat is the mean number of cells that change in a generation.
	Heat float64
	// Envelope has the cells that are ever alive in a period. Stator has those that always are, and Rotor the
	// rest; a spaceship has neither.
	Envelope, Rotor, Stator *plane.Pattern
	// StrictVolatility is the share of the envelope that changes with the full period.
	StrictVolatility             float64
	MinPopulation, MaxPopulation int
	Symmetry                     string // one of Symmetries
	// MinRule and MaxRule bound the isotropic rules in which it runs the same. They are empty if its own is not one.
	MinRule, MaxRule string
	Emits            []Count // in each period
}

// Analyze is Identify with more facts. It also knows the patterns that grow by the same objects in each period.
func Analyze(ctx context.Context, p *plane.Pattern, maxPeriod int) (Analysis, error) {
	cells, err := cellset.Of(ctx, p)
	if err != nil || len(cells) == 0 {
		return Analysis{Identity: emptyIdentity}, err
	}
	l := newLab(p.Rule())
	c, err := findCycle(ctx, l.bench, cells, maxPeriod)
	if err != nil {
		return Analysis{}, cellset.Explain(err)
	}
	if c == nil {
		a, err := l.analyzeGrowth(ctx, cells, maxPeriod)
		return a, cellset.Explain(err)
	}
	if len(c.phases) < c.period {
		return Analysis{}, fmt.Errorf("the pattern has period %d, and too many cells in all its phases; the limit is %d", c.period, mostCells)
	}
	a := Analysis{Identity: c.identity(l.rule), Symmetry: symmetryOf(l.rule, cells), MinPopulation: len(cells)}
	for _, phase := range c.phases {
		a.MinPopulation, a.MaxPopulation = min(a.MinPopulation, len(phase)), max(a.MaxPopulation, len(phase))
	}
	a.Mod = c.mod(l.rule)
	a.MinRule, a.MaxRule, err = c.ruleRange(ctx, l.rule)
	if err != nil {
		return Analysis{}, err
	}
	return a, a.measureActivity(ctx, c, p)
}

// mod tries the divisors of the period, since the mod is one.
func (c *cycle) mod(rule life.Rule) int {
	for _, t := range divisors(c.period) {
		for _, m := range lattice.Symmetries(rule) {
			_, same := cellset.Translation(c.phases[t%c.period], cellset.Image(c.phases[0], m))
			if same {
				return t
			}
		}
	}
	return c.period
}

func divisors(n int) (list []int) {
	for d := 1; d <= n; d++ {
		if n%d == 0 {
			list = append(list, d)
		}
	}
	return list
}

// measureActivity sets the heat, and what follows from the generations in which each cell is alive.
func (a *Analysis) measureActivity(ctx context.Context, c *cycle, like *plane.Pattern) error {
	lives, changes := map[point][]int32{}, 0
	for t, phase := range c.phases {
		const bytesPerCell = 200 // in the map, and in the lists made from it
		if err := account.Check(bytesPerCell * int64(len(phase))); err != nil {
			return err
		}
		next, offset := c.at(int64(t) + 1)
		changes += len(phase) + len(next)
		for _, cell := range phase {
			lives[cell] = append(lives[cell], int32(t))
			_, survives := slices.BinarySearchFunc(next, cellset.Minus(cell, offset), point.Compare)
			if survives {
				changes -= 2
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	a.Heat = float64(changes) / float64(c.period)
	var rotor, stator []point
	strict, shorter := 0, divisors(c.period)
	shorter = shorter[:len(shorter)-1]
	for cell, generations := range lives {
		if len(generations) == c.period {
			stator = append(stator, cell)
			continue
		}
		rotor = append(rotor, cell)
		if !slices.ContainsFunc(shorter, func(d int) bool { return repeatsAfter(generations, d, c.period) }) {
			strict++
		}
	}
	var err, rotorErr, statorErr error
	a.Envelope, err = cellset.Pattern(ctx, like, slices.Concat(rotor, stator))
	if a.Kind != Spaceship {
		a.StrictVolatility = float64(strict) / float64(len(lives))
		a.Rotor, rotorErr = cellset.Pattern(ctx, like, rotor)
		a.Stator, statorErr = cellset.Pattern(ctx, like, stator)
	}
	return cmp.Or(err, rotorErr, statorErr)
}

// repeatsAfter reports whether a sorted set of generations, counted round a period, is the same d later.
func repeatsAfter(generations []int32, d, period int) bool {
	for _, t := range generations {
		_, alive := slices.BinarySearch(generations, int32((int(t)+d)%period))
		if !alive {
			return false
		}
	}
	return true
}
