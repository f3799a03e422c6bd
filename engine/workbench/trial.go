package workbench

import (
	"context"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// A Trial is the outcome of a run. Generations count from the pattern's own.
type Trial struct {
	Pattern     *plane.Pattern
	Generations int64
	// Reason is "died", "lost" or "max", and the first of those if several hold.
	Reason string
	// Touched is the first generation at which a cell to be kept was missing, or -1.
	Touched int64
}

// A Runner runs trials one after another, and keeps its memory between them. The zero value is ready.
type Runner struct {
	rule  life.Rule
	world *tiles.Universe
	cells []point // room for a result
}

// Run steps a copy of p until it dies, or limit generations have passed, or keep has not been whole for more than
// recovery generations in a row. keep may be nil.
func (r *Runner) Run(ctx context.Context, p, keep *plane.Pattern, limit, recovery int64) (Trial, error) {
	cells, err := cellset.Of(ctx, p)
	if err != nil {
		return Trial{}, err
	}
	kept, err := stencilToKeep(ctx, keep)
	if err != nil {
		return Trial{}, err
	}
	const keptBytes = 1 << 20 // a larger universe is not worth holding on to
	if r.world == nil || r.rule != p.Rule() {
		r.rule, r.world = p.Rule(), cellset.NewUniverse(p.Rule())
	}
	u := r.world
	trial, err := runTrial(ctx, u, cells, kept, limit, recovery)
	if u.Bytes() > keptBytes {
		defer func() { *r = Runner{} }()
	}
	if err != nil {
		return Trial{}, cellset.Explain(err)
	}
	r.cells = u.AppendCells(r.cells[:0])
	trial.Pattern, err = cellset.Pattern(ctx, p, r.cells)
	if err != nil {
		return Trial{}, err
	}
	generation := p.Generation()
	return trial, trial.Pattern.SetGeneration(generation.Add(generation, big.NewInt(trial.Generations)))
}

func stencilToKeep(ctx context.Context, keep *plane.Pattern) (stencil, error) {
	if keep == nil || keep.Empty() {
		return nil, nil
	}
	cells, err := cellset.Of(ctx, keep)
	if err != nil {
		return nil, err
	}
	return newStencil(ctx, cells, 0)
}

func runTrial(ctx context.Context, u *tiles.Universe, cells []point, kept stencil, limit, recovery int64) (Trial, error) {
	u.Reset()
	if err := cellset.Add(u, cells, point{}); err != nil {
		return Trial{}, err
	}
	t, most := Trial{Touched: -1}, cellset.ExplosionLimit(len(cells))
	var missingFor int64
	var countAt uint64
	for {
		if kept.fits(u, point{}) {
			missingFor = 0
		} else {
			missingFor++
			if t.Touched < 0 {
				t.Touched = t.Generations
			}
		}
		if missingFor > recovery || t.Generations >= limit {
			t.Reason = reasonToEnd(u, missingFor > recovery)
			return t, nil
		}
		// Counting costs as much as stepping every tile, so it waits for several times that much work.
		if u.Work() >= countAt {
			if u.Population() > uint64(most) {
				return t, cellset.Explosion(most, t.Generations)
			}
			const bytesPerWork = 64
			countAt = u.Work() + uint64(u.Bytes())/bytesPerWork
		}
		if _, err := u.Step(ctx, 1); err != nil {
			return t, err
		}
		if u.Active() == 0 && u.Population() == 0 { // nothing changed, so it was empty before that step
			t.Reason = "died"
			return t, nil
		}
		t.Generations++
		if u.Active() == 0 { // nothing will change again, so go to the generation at which it ends
			left := limit - t.Generations
			if missingFor > 0 {
				left = min(left, recovery-missingFor)
				missingFor += left
			}
			t.Generations += left
		}
	}
}

func reasonToEnd(u *tiles.Universe, lost bool) string {
	switch {
	case u.Population() == 0:
		return "died"
	case lost:
		return "lost"
	}
	return "max"
}
