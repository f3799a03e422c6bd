package census

import (
	"context"
	"math/big"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/life"
)

// GridFate runs a copy of g until it repeats. It has settled if the cycle both
// begins within options.Max generations and is no longer than that, or than 256.
func GridFate(ctx context.Context, g *life.Grid, options FateOptions) (Fate, error) {
	period, unsettled, err := gridPeriod(ctx, g, options)
	if err != nil || period == 0 {
		return unsettled, err
	}
	first, lifespan, err := cycleStart(ctx, g, period)
	if err != nil || lifespan > options.Max {
		return unsettled, err
	}
	fate := Fate{Settled: true, Generation: lifespan, Population: first.Population(), Period: big.NewInt(period)}
	fate.Objects, fate.Strays, err = gridObjects(ctx, first, period)
	return fate, cellset.Explain(err)
}

// gridPeriod returns the length of the cycle, or 0, by Brent's method: each
// generation is compared with a mark that moves up at doubling intervals. If the
// run gets as far as options.Max, it also returns what stood there.
func gridPeriod(ctx context.Context, g *life.Grid, options FateOptions) (period int64, atMax Fate, err error) {
	g = g.Clone()
	for marked := int64(0); ; marked = min(2*marked+16, options.Max) {
		mark, until := g.Clone(), min(2*marked+16, options.Max)
		if marked == options.Max {
			atMax, until = Fate{Generation: marked, Population: g.Population()}, marked+max(marked, 256)
		}
		for generation := marked + 1; generation <= until; generation++ {
			if err := g.Step(ctx, 1); err != nil {
				return 0, Fate{}, err
			}
			if g.Equal(mark) {
				return generation - marked, atMax, nil
			}
			if options.Progress != nil && generation%64 == 0 {
				options.Progress(generation / 2) // the run may go on to twice Max
			}
		}
		if marked == options.Max {
			return 0, atMax, nil
		}
	}
}

// cycleStart returns the first generation of g that comes back after period more.
func cycleStart(ctx context.Context, g *life.Grid, period int64) (first *life.Grid, generation int64, err error) {
	first, ahead := g.Clone(), g.Clone()
	if err := ahead.Step(ctx, uint64(period)); err != nil {
		return nil, 0, err
	}
	for ; !first.Equal(ahead); generation++ {
		if err := first.Step(ctx, 1); err != nil {
			return nil, 0, err
		}
		if err := ahead.Step(ctx, 1); err != nil {
			return nil, 0, err
		}
	}
	return first, generation, nil
}

// gridObjects lifts a grid that is in its cycle onto the plane, and counts what is
// periodic there too. The strays are the rest: cells that lean on the border, or
// reach right round a torus, and all cells under a rule with B0.
func gridObjects(ctx context.Context, g *life.Grid, period int64) (objects []Count, strays int64, err error) {
	strays = g.Population()
	if strays == 0 || g.Rule().HasB0() {
		return nil, strays, nil
	}
	l := newLab(g.Rule())
	// Debris from the strays spreads, so the shortest window that will do is best.
	for _, window := range []int64{firstWindow, 32, 256} {
		window = min(window, max(period, firstWindow))
		pieces, covered, err := l.liftedPieces(ctx, g, int(window))
		if err != nil {
			return nil, 0, err
		}
		if left := g.Population() - covered; left < strays {
			objects, strays = countObjects(l.rule, pieces), left
		}
		if strays == 0 || window >= period {
			break
		}
	}
	return objects, strays, nil
}

// liftedPieces returns the clusters of g that repeat on the plane within the
// window, and how many cells they have.
func (l *lab) liftedPieces(ctx context.Context, g *life.Grid, window int) (pieces []piece, covered int64, err error) {
	if fits, err := l.lift(ctx, g, window); err != nil || !fits {
		return nil, 0, err
	}
	if err := l.record(ctx, 0, window); err != nil {
		return nil, 0, err
	}
	for cluster := range l.trace.Clusters() {
		// Of the copies of a cluster, one begins on the grid itself.
		if first := slices.MinFunc(cluster.Cells, point.Compare); !g.Contains(int(first.X), int(first.Y)) {
			continue
		}
		p, err := l.recognise(ctx, cluster, window)
		if err != nil {
			return nil, 0, err
		}
		if p.species != nil {
			pieces, covered = append(pieces, p), covered+int64(len(cluster.Cells))
		}
	}
	return pieces, covered, nil
}

// lift makes g's cells the world, unless they would be too many. A plain torus gets a
// rim of copies of itself, wide enough to hold what lies across its edge and to
// keep the rim's own ragged edge from mattering within the window.
func (l *lab) lift(ctx context.Context, g *life.Grid, window int) (fits bool, err error) {
	width, height, rim := int64(g.Width()), int64(g.Height()), int64(0)
	if g.Topology() == (life.Topology{Border: life.Warping, Width: g.Width(), Height: g.Height()}) {
		rim = 2*int64(window) + 64
	} else if g.Border() == life.ForeverAlive {
		rim = -1 // the ring is left out
	}
	if g.Population()*(1+2*rim/width)*(1+2*rim/height) > mostCells {
		return false, nil
	}
	// first returns the least copy of a coordinate that is within the rim.
	first := func(v, side int64) int64 { return (v+rim+side)%side - rim }
	if err := l.start(nil); err != nil {
		return false, err
	}
	return true, g.Runs(ctx, func(left, top, length int64) error {
		for i := range length {
			for y := first(top, height); y < height+rim; y += height {
				for x := first(left+i, width); x < width+rim; x += width {
					if err := l.world.Add(x, y, []uint32{1}); err != nil {
						return err
					}
				}
			}
		}
		return nil
	})
}
