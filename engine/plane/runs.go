package plane

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/memory"
)

// maxBand bounds the squares that Runs keeps in hand, and so its memory.
const maxBand = 1 << 24

// Runs calls visit with each unbroken row of live cells, in reading order, and
// stops at the first error. It needs memory only for one band of the pattern. It
// fails if the cells do not fit 64-bit coordinates.
func (p *Pattern) Runs(ctx context.Context, visit func(x, y, length int64) error) error {
	f := p.enter()
	defer f.leave()
	if err := f.catchUp(ctx, p.body); err != nil {
		return err
	}
	t := p.tree
	if t.level > 64 {
		return errTooFar
	}
	if t.root == 0 {
		return nil
	}
	w := runWalk{f: f, visit: visit}
	corner := int64(-1) << (t.level - 1)
	return f.attempt(ctx, func() {
		w.squares = append(w.squares, bandSquare{corner, t.root})
		w.band(0, corner, t.level)
		w.finishRun()
	})
}

type bandSquare struct {
	x int64
	n id
}

// A runWalk cuts a pattern into ever thinner bands, each a list from left to
// right of the squares that are not empty.
type runWalk struct {
	f            *forest
	visit        func(x, y, length int64) error
	squares      []bandSquare // a stack of bands
	x, y, length int64        // the run that may yet go on
}

// band walks the band that starts at the given index and is on top of the stack.
func (w *runWalk) band(start int, y int64, level int) {
	end := len(w.squares)
	if start == end {
		return
	}
	if level == leafLevel {
		w.rows(w.squares[start:], y)
		return
	}
	size := int64(1) << (level - 1) // wraps round correctly at level 64
	var err error
	if w.squares, err = memory.Grow(w.squares, min(2*(end-start), maxBand+2-end)); err != nil {
		panic(abandon{err})
	}
	for half := range 2 {
		for _, s := range w.squares[start:end] {
			kids := w.f.kids(s.n).list()
			for i, kid := range kids[2*half : 2*half+2] {
				if kid != 0 {
					w.squares = append(w.squares, bandSquare{s.x + int64(i)*size, kid})
				}
			}
			if len(w.squares) > maxBand {
				panic(abandon{fmt.Errorf("the pattern has too many cells side by side to list them (over %d)", maxBand/64)})
			}
			w.f.tick()
		}
		w.band(end, y+int64(half)*size, level-1)
		w.squares = w.squares[:end]
	}
}

func (w *runWalk) rows(band []bandSquare, top int64) {
	for row := range int64(leafSide) {
		for _, s := range band {
			for cells := w.f.cells(s.n)[row]; cells != 0; {
				start := bits.TrailingZeros32(cells)
				length := bits.TrailingZeros32(^(cells >> start))
				cells &= cells + 1<<start
				if x := s.x + int64(start); w.y != top+row || w.x+w.length != x {
					w.finishRun()
					w.x, w.y = x, top+row
				}
				w.length += int64(length)
			}
			w.f.tick()
		}
	}
}

func (w *runWalk) finishRun() {
	if w.length == 0 {
		return
	}
	if err := w.visit(w.x, w.y, w.length); err != nil {
		panic(abandon{err})
	}
	w.length = 0
}
