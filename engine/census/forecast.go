package census

import (
	"context"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/plane"
)

// A soup that makes a replicator or a puffer runs to the last generation, and on tiles costs as much as thousands
// that settle. Such growth is regular, so HashLife can leap from one count of the population to the next. If those
// counts show plain growth that goes on past the last generation, the soup is given up there and then. In every other
// case it goes on as if there had been no forecast.

const (
	// forecastAt is the generation at which a soup that has spread is looked into.
	forecastAt = firstAudit
	// A soup has spread if its core has widened at c/16. The slowest common puffer, the switch engine, goes at c/12.
	spreadWidth = forecastAt / 16
	// afterCounts is how many counts past the last generation have to show that it has not settled.
	afterCounts = 8
	// settledRepeats ends a forecast of a soup that was wide only by its gliders, and seems to have settled.
	settledRepeats = 2
)

// hasSpread reports whether the world, without its fleet, is too wide for chaos alone to have made.
func (l *lab) hasSpread() bool {
	box, _ := l.world.Bounds()
	return max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y) > spreadWidth
}

// A forecast follows a copy of a lab's world.
type forecast struct {
	pattern    *plane.Pattern
	generation int64
	population uint64
	repeats    int // counts in a row that equalled the one before
}

func (l *lab) newForecast(ctx context.Context) (*forecast, error) {
	cells := l.world.AppendCells(nil)
	for _, ship := range l.fleet.ships {
		phase, offset := ship.cellsAt(l.generation)
		for _, c := range phase {
			cells = append(cells, cellset.Plus(c, offset))
		}
	}
	empty, err := plane.NewStore().FromNodes(ctx, l.rule, nil)
	if err != nil {
		return nil, err
	}
	p, err := cellset.Pattern(ctx, empty, cells)
	return &forecast{pattern: p, generation: l.generation}, err
}

func (f *forecast) populationAt(ctx context.Context, generation int64) (uint64, error) {
	err := f.pattern.Step(ctx, big.NewInt(generation-f.generation))
	population := f.pattern.Population().Uint64()
	if f.repeats++; population != f.population {
		f.repeats = 0
	}
	f.generation, f.population = generation, population
	return population, err
}

// willKeepGrowing reports whether a soup would be given up as Growing. It counts the population when settle would,
// since a replicator's varies sixteenfold between counts. An error is left for the run itself to meet.
func (l *lab) willKeepGrowing(ctx context.Context, w watch, peaks []uint64, populationLimit uint64) bool {
	f, err := l.newForecast(ctx)
	stageEnd := 2 * l.generation
	for generation := l.generation/interval*interval + interval; err == nil && w.peak <= populationLimit; generation += interval {
		if generation > stageEnd {
			if peaks, stageEnd = append(peaks, w.peak), 2*stageEnd; stageEnd > soupGenerations {
				return climbing(peaks) && f.keepsChanging(ctx)
			}
		}
		if w.countIsDue() {
			var population uint64
			population, err = f.populationAt(ctx, generation)
			if w.peak = max(w.peak, population); f.repeats == settledRepeats {
				return false
			}
		}
		if w.taken++; generation >= w.audit {
			generation += int64(leadIn(w.auditWindow())+w.auditWindow()) / interval * interval
			w.audit *= 2
		}
	}
	return false
}

// keepsChanging reports whether the population after the last generation varies more than oscillators make it.
func (f *forecast) keepsChanging(ctx context.Context) bool {
	least, most := uint64(unlimited), uint64(0)
	for i := range int64(afterCounts) {
		population, err := f.populationAt(ctx, soupGenerations+i*interval*samplesPerCount)
		if err != nil {
			return false
		}
		least, most = min(least, population), max(most, population)
	}
	return most-least > max(128, least/64)
}
