package census

import (
	"context"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// A Fate is what becomes of a pattern or a grid. Generations count from its present one.
type Fate struct {
	Settled bool
	// Generation is the lifespan if it settled, and otherwise where the run stopped.
	Generation int64
	Population int64 // at Generation

	// Period is the least common multiple of the objects' periods, or on a grid
	// the length of the cycle. Like what follows, it is set only if Settled.
	Period  *big.Int
	Objects []Count
	// Strays counts a grid's live cells that are in none of the Objects.
	Strays int64
}

// FateOptions bounds the search for a fate.
type FateOptions struct {
	// Max is the longest lifespan looked for.
	Max int64
	// StopExplosions ends a run on the plane early, once the population passes
	// both a quarter of a million and four times what it was.
	StopExplosions bool
	// Progress, if not nil, is told now and then the generation reached.
	Progress func(generation int64)
}

// PatternFate runs a copy of p until nothing is left but periodic objects and
// ships that will never meet anything.
func PatternFate(ctx context.Context, p *plane.Pattern, options FateOptions) (Fate, error) {
	cells, err := cellset.AtOrigin(ctx, p)
	if err != nil {
		return Fate{}, err
	}
	fate, err := newLab(p.Rule()).fate(ctx, cells, options)
	return fate, cellset.Explain(err)
}

func (l *lab) fate(ctx context.Context, cells []point, options FateOptions) (Fate, error) {
	if err := l.start(cells); err != nil {
		return Fate{}, err
	}
	limit, w := limits{options.Max, unlimited, unlimited}, newWatch()
	if options.StopExplosions {
		limit.population = uint64(cellset.ExplosionLimit(len(cells)))
	}
	end, err := l.settle(ctx, &w, limit, options.Progress)
	if err != nil {
		return Fate{}, err
	}
	unsettled := Fate{Generation: l.generation, Population: l.population()}
	if end == timedOut {
		if end, err = l.overtime(ctx, &w, limit); err != nil {
			return Fate{}, err
		}
	}
	if end != settled {
		return unsettled, nil
	}
	lifespan, err := l.lifespan(ctx, seedOf(cells))
	if err != nil || lifespan > options.Max {
		return unsettled, err
	}
	fate := Fate{Settled: true, Generation: lifespan, Population: newAshCount(l.ash).at(lifespan), Period: big.NewInt(1)}
	fate.Objects = countObjects(l.rule, l.ash)
	for _, object := range fate.Objects {
		period := big.NewInt(int64(object.Period))
		fate.Period.Mul(fate.Period, period.Div(period, new(big.Int).GCD(nil, nil, fate.Period, period)))
	}
	return fate, nil
}

// overtime runs on a little past the limit, since a pattern that has just
// settled takes a while to be known to have: its ships must clear the rest.
func (l *lab) overtime(ctx context.Context, w *watch, limit limits) (ending, error) {
	limit.generation += 256 + limit.generation/16
	if end, err := l.settle(ctx, w, limit, nil); err != nil || end != timedOut {
		return end, err
	}
	for _, window := range []int{firstWindow, 256} {
		if v, err := l.prove(ctx, window); err != nil || v == proved {
			return settled, err
		}
	}
	return timedOut, nil
}

// countObjects returns the census of some pieces.
func countObjects(rule life.Rule, pieces []piece) []Count {
	found := map[string]Sighting{}
	for _, p := range pieces {
		for _, code := range p.objects {
			found[code] = Sighting{Count: found[code].Count + 1}
		}
	}
	return rank(rule, found, func(uint64) string { return "" })
}

// lifespan returns the generation from which the world is its ash and nothing
// else. The ash is periodic, so it can be run backwards: the answer follows the
// last generation at which the world, run again from the first, differs from that.
// It is usually just before the proof, so the search widens from there.
func (l *lab) lifespan(ctx context.Context, first seed) (int64, error) {
	expected := newAshCount(l.ash)
	var now []point
	for until, span := l.provedAt, int64(512); ; span *= 8 {
		from := max(until-span, 0)
		if err := l.restart(first); err != nil {
			return 0, err
		}
		if err := l.step(ctx, from); err != nil {
			return 0, err
		}
		if err := l.recall(forever); err != nil {
			return 0, err
		}
		lastDifferent, population := from-1, int64(l.world.Population())
		for l.generation < until {
			// Once the two agree, a disturbance shows in the population.
			if population != expected.at(l.generation) {
				lastDifferent = l.generation
			} else if lastDifferent == l.generation-1 {
				if now = l.world.AppendCells(now[:0]); cellset.Fingerprint(now, point{}) != l.ashFingerprint() {
					lastDifferent = l.generation
				}
				if err := ctx.Err(); err != nil {
					return 0, err
				}
			}
			if err := l.step(ctx, 1); err != nil {
				return 0, err
			}
			population += int64(l.world.Growth())
		}
		if lastDifferent >= from || from == 0 {
			return lastDifferent + 1, nil
		}
		until = from
	}
}

// ashFingerprint returns the fingerprint of the ash, run back to the world's generation.
func (l *lab) ashFingerprint() (sum uint64) {
	for _, p := range l.ash {
		cells, offset := p.cellsAt(l.generation)
		sum += cellset.Fingerprint(cells, offset)
	}
	return sum
}

// An ashCount gives the population of the ash at any generation.
// For each period it has that of all such pieces, from generation 0 on.
type ashCount map[int][]int64

func newAshCount(ash []piece) ashCount {
	a := ashCount{}
	for _, p := range ash {
		if a[p.period] == nil {
			a[p.period] = make([]int64, p.period)
		}
		for t := range int64(p.period) {
			cells, _ := p.cellsAt(t)
			a[p.period][t] += int64(len(cells))
		}
	}
	return a
}

func (a ashCount) at(generation int64) (population int64) {
	for _, counts := range a {
		population += counts[generation%int64(len(counts))]
	}
	return population
}
