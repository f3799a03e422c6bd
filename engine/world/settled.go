package world

import (
	"context"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/tendency"
)

// A grid is finite, so it ends in a cycle, and a long run need not go round that
// more than once. The run is cut into strides. After each, the cells are compared
// with a copy, which is renewed whenever the time since the last has doubled
// (Brent's method). What is found is a common multiple of the period and the stride.

const (
	// shortestWatched is the fewest generations for which a copy is worth making.
	shortestWatched = 1 << 12
	// firstStride is a multiple of the periods that ash has, so a grid that has settled already is seen to at once.
	firstStride = 240
	// laterStride makes the comparisons cost under 1% of the run.
	laterStride = 4 * firstStride
)

// A cycleWatch steps a grid, and skips whole cycles once it has found one.
type cycleWatch struct {
	g    *grid
	step func(ctx context.Context, n uint64) error

	past               *grid // nil if there is no more to look for
	since, due, expiry uint64
}

// watchForCycles prepares for a run of n generations.
func (g *grid) watchForCycles(step func(context.Context, uint64) error, n uint64) cycleWatch {
	w := cycleWatch{g: g, step: step, due: firstStride, expiry: firstStride}
	if n < shortestWatched {
		return w
	}
	copies := 2 * gridPicture{g: g}.Bytes() // the old one outlives the making of the new
	if memory.Check(copies) == nil {
		w.past = g.clone()
	}
	return w
}

// advance steps by about stretch generations, or skips more, and returns how many of those left it has done.
func (w *cycleWatch) advance(ctx context.Context, stretch, left uint64) (done uint64, err error) {
	stretch = min(stretch, left)
	for done < stretch && w.past != nil {
		n := min(w.due-w.since, stretch-done)
		if err := w.step(ctx, n); err != nil {
			return done, err
		}
		done, w.since = done+n, w.since+n
		if w.since == w.due {
			done += w.compare(left - done)
		}
	}
	if done >= stretch {
		return done, nil
	}
	return stretch, w.step(ctx, stretch-done)
}

// compare looks for the copy's cells, and returns how many of the generations left it has skipped.
func (w *cycleWatch) compare(left uint64) (skipped uint64) {
	switch {
	case left <= tendency.Length:
		w.past = nil
	case w.g.population() == w.past.population() && w.g.Equal(w.past):
		// The last generations are really run, for the tendency.
		skipped, w.past = (left-tendency.Length-1)/w.since*w.since, nil
		w.g.layers[0].SetGeneration(w.g.layers[0].Generation() + skipped)
	case w.since >= w.expiry:
		w.past, w.since, w.due, w.expiry = w.g.clone(), 0, laterStride, max(2*w.expiry, laterStride)
	default:
		w.due += laterStride
	}
	return skipped
}
