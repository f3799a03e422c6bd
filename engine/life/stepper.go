package life

import (
	"context"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/tendency"
)

// A vector kernel outruns main memory several times over, so a grid that does
// not fit in a core's cache is not stepped a generation at a time. It is cut
// into bands of whole rows, and each band is taken through several generations
// while it is in the cache: a pass.
//
// A cell depends on one more row on either side for each generation. So a band
// starts its pass with depth extra rows above and below, and sheds one from each
// end per generation, leaving exactly its own. Neighbouring bands compute those
// extra rows twice, and in return never need to hear from one another. The
// generations in between live in two windows that belong to the worker; the
// source is only read, and each band writes only its own rows of the result.
// Bands can therefore run in any order, on any number of cores, and an
// interrupted pass has spoilt nothing.

// A plan says how a grid is cut up.
type plan struct {
	bandRows int
	depth    int // the most generations in one pass
	tiling   tiling
}

const (
	// windowBytes lets two windows share a core's second-level cache with the
	// rows streaming in and out.
	windowBytes = 288 << 10

	// rowsPerGeneration is how many rows a band has for each generation of a
	// pass, which keeps the work done twice to about a tenth.
	rowsPerGeneration = 10
	maxDepth          = 32
)

func planFor(g *Grid) plan {
	cells := g.cells
	rows := max(2, windowBytes/(8*cells.stride))
	if rows >= cells.height {
		return plan{bandRows: cells.height, depth: 1, tiling: tilingFor(g)}
	}
	// An even number of equal bands keeps two cores busy to the end.
	rows = ceil(cells.height, 2*ceil(cells.height, 2*rows))
	return plan{bandRows: rows, depth: min(max(1, rows/rowsPerGeneration), maxDepth), tiling: tilingFor(g)}
}

// A stepper advances cells of one size under one rule and border.
type stepper struct {
	plan
	rule        Rule
	border      Border
	level       simd.Level
	height      int
	workers     []*worker
	populations [tendency.Length + 1]int64 // room for a caller's counts
}

// A worker holds what one goroutine needs to advance bands.
type worker struct {
	*stepper
	kernel  kernel
	windows [2]*bitmap
	counts  [tendency.Length + 1]int64
}

func newStepper(g *Grid, p plan) *stepper {
	s := &stepper{plan: p, rule: g.rule, border: g.topology.Border, level: g.level, height: g.Height()}
	if !g.topology.rectangular() {
		s.border, s.depth = Open, 1 // stepRing follows each generation
	}
	s.hire(1, g.cells)
	return s
}

func (s *stepper) banded() bool { return s.bandRows < s.height }

// advance writes to dst what src becomes after depth generations, and to
// populations the number of live cells in the last few of them.
func (s *stepper) advance(ctx context.Context, dst, src *bitmap, depth int, populations []int64) error {
	s.fillHalo(src, 0, s.height)
	if s.banded() {
		return s.advanceBands(ctx, dst, src, depth, populations)
	}
	s.workers[0].generation(dst, src, 0, s.height)
	if len(populations) > 0 {
		populations[0] = countBits(s.level, dst.all())
	}
	return nil
}

func (s *stepper) advanceBands(ctx context.Context, dst, src *bitmap, depth int, populations []int64) error {
	for _, w := range s.workers {
		clear(w.counts[:])
	}
	err := s.share(ceil(s.height, s.bandRows), src, func(w *worker, band int) error {
		top := band * s.bandRows
		return w.advanceBand(ctx, dst, src, top, min(top+s.bandRows, s.height), depth, len(populations))
	})
	for i := range populations {
		populations[i] = 0
		for _, w := range s.workers {
			populations[i] += w.counts[i]
		}
	}
	return err
}

// advanceBand writes rows top to bottom of dst, and adds their population in
// each of the last few generations to w.counts.
func (w *worker) advanceBand(ctx context.Context, dst, src *bitmap, top, bottom, depth, counted int) error {
	for margin := depth - 1; margin >= 0; margin-- {
		if err := ctx.Err(); err != nil {
			return err
		}
		from, to := top-margin, bottom+margin
		if w.border != Warping {
			from, to = max(from, 0), min(to, w.height)
		}
		next := dst
		if margin > 0 {
			next = w.window(margin%2, dst, top-depth)
		}
		if w.border == Warping && margin == depth-1 {
			w.wrappedGeneration(next, src, from, to)
		} else {
			w.generation(next, src, from, to)
		}
		if w.border != Warping && margin > 0 {
			w.fillHalo(next, from, to)
		}
		if margin < counted {
			w.counts[counted-1-margin] += countBits(w.level, next.rows(top, bottom))
		}
		src = next
	}
	return nil
}

// window returns one of the worker's two windows, moved to start at the given row.
func (w *worker) window(i int, shape *bitmap, top int) *bitmap {
	if w.windows[i] == nil {
		w.windows[i] = newBitmap(shape.width, w.bandRows+2*w.depth, shape.stride)
	}
	w.windows[i].top = top
	return w.windows[i]
}

// generation writes the rows of dst from from up to to.
func (w *worker) generation(dst, src *bitmap, from, to int) {
	if w.border.frozen() {
		if from == 0 {
			copy(dst.row(0), src.row(0))
			from++
		}
		if to == w.height {
			to--
			copy(dst.row(to), src.row(to))
		}
	}
	if from < to {
		w.kernel.step(dst, from, src, from, to-from)
	}
}

// wrappedGeneration is generation for a window that may hang over the top or
// bottom of a torus, where its rows are those of the other end.
func (w *worker) wrappedGeneration(dst, src *bitmap, from, to int) {
	for from < to {
		y := wrap(from, w.height)
		rows := min(to-from, w.height-y)
		w.kernel.step(dst, from, src, y, rows)
		from += rows
	}
}

// fillHalo writes the rows that lie just outside the grid, where they adjoin
// the given rows of b.
func (s *stepper) fillHalo(b *bitmap, from, to int) {
	if s.border.frozen() {
		return
	}
	above, below, copied := s.border.outside(s.height)
	fill := func(y, original int) {
		if copied {
			copy(b.row(y), b.row(original))
		} else {
			clear(b.row(y))
		}
	}
	if from == 0 {
		fill(-1, above)
	}
	if to == s.height {
		fill(s.height, below)
	}
}
