package workbench

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/npy"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/world"
)

// A Heatmap counts the generations in which each cell was alive. It never changes.
//
// It keeps a strip of 64 cells in a row wherever one was ever alive. A strip has a word for each binary digit of its
// counts, so a generation is added to all 64 at once.
type Heatmap struct {
	strips []strip // in reading order

	generations int64
	bounds      picture.Rect // the whole of a grid, or else the cells that were ever alive
	endless     bool
	least, most int64 // of the counts above 0
}

type strip struct {
	place
	digits []uint64 // the units first
}

// A place is a row, and a column divided by 64.
type place struct{ y, x int64 }

func (s strip) compare(p place) int { return cmp.Or(cmp.Compare(s.y, p.y), cmp.Compare(s.x, p.x)) }

// maxStrips holds any grid of 2^29 cells.
const maxStrips = 1 << 23

var errTooHot = errors.New("a heat map covers at most 2^23 strips of 64 cells in a row that are ever alive")

// HeatmapOf runs a copy of w, and counts its present generation and the n - 1 that follow. watch is told how many are done.
func HeatmapOf(ctx context.Context, w world.World, n int64, watch func(done float64)) (*Heatmap, error) {
	if n < 1 || n > math.MaxUint32 {
		return nil, fmt.Errorf("a heat map counts from 1 to 2^32 - 1 generations, not %d", n)
	}
	t := tally{Heatmap: &Heatmap{generations: n}, index: map[place]int{}}
	w, one := w.Clone(), big.NewInt(1)
	for done := int64(1); ; done++ {
		if err := t.addWorld(ctx, w); err != nil {
			return nil, err
		}
		if done == n {
			return t.finish(w), nil
		}
		if err := cmp.Or(ctx.Err(), w.Step(ctx, one, nil)); err != nil {
			return nil, err
		}
		watch(float64(done))
	}
}

// A tally is a heat map that is being counted.
type tally struct {
	*Heatmap
	index map[place]int // of the strips, which are in the order of their making
	next  int           // the strip after the last that was added to, and often the next to be
	spare []uint64      // for the digits of strips to come
}

func (t *tally) addWorld(ctx context.Context, w world.World) error {
	if p, isPattern := w.(world.Pattern); isPattern {
		return t.addPattern(ctx, p)
	}
	g := w.(world.Grid).Live()
	for y := range g.Height() {
		for x, cells := range g.Row(y) {
			if err := t.add(place{int64(y), int64(x)}, cells); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (t *tally) addPattern(ctx context.Context, p world.Pattern) error {
	if p.Population().Cmp(big.NewInt(64*maxStrips)) > 0 {
		return errTooHot
	}
	var at place
	var cells uint64
	err := p.Live().Runs(ctx, func(x, y, length int64) error {
		if min(x, y) <= -picture.Reach || max(x, x+length-1, y) >= picture.Reach {
			return errors.New("a heat map reaches only 2^60 cells from the origin")
		}
		for end := x + length; x < end; x = x&^63 + 64 {
			if here := (place{y, x >> 6}); here != at {
				if err := t.add(at, cells); err != nil {
					return err
				}
				at, cells = here, 0
			}
			cells |= (1<<min(end-x, 64) - 1) << (x & 63)
		}
		return nil
	})
	return cmp.Or(err, t.add(at, cells))
}

// add raises by one the counts of some cells of a strip.
func (t *tally) add(at place, cells uint64) error {
	if cells == 0 {
		return nil
	}
	if t.next == len(t.strips) || t.strips[t.next].place != at {
		if err := t.seek(at); err != nil {
			return err
		}
	}
	digits := t.strips[t.next].digits
	for i := 0; cells != 0; i++ {
		digits[i], cells = digits[i]^cells, digits[i]&cells
	}
	t.next++
	return nil
}

// seek makes a strip the next, and adds it if it is missing.
func (t *tally) seek(at place) error {
	if i, known := t.index[at]; known {
		t.next = i
		return nil
	}
	t.next = len(t.strips)
	if t.next == maxStrips {
		return errTooHot
	}
	digits := bits.Len64(uint64(t.generations))
	if len(t.spare) == 0 {
		const bytesToGrow = 64 // for each strip, when the list moves
		if err := memory.Check(bytesToGrow * int64(t.next)); err != nil {
			return err
		}
		t.spare = make([]uint64, digits*min(max(t.next, 16), 1<<12))
	}
	t.index[at], t.strips, t.spare = t.next, append(t.strips, strip{at, t.spare[:digits]}), t.spare[digits:]
	return nil
}

func (t *tally) finish(w world.World) *Heatmap {
	h := t.Heatmap
	slices.SortFunc(h.strips, func(a, b strip) int { return a.compare(b.place) })
	left, right := int64(math.MaxInt64), int64(math.MinInt64)
	for _, s := range h.strips {
		ever := s.everAlive()
		left, right = min(left, s.x<<6+int64(bits.TrailingZeros64(ever))), max(right, s.x<<6+int64(bits.Len64(ever)))
		least := s.highest(ever, math.MaxUint64)
		h.least, h.most = min(cmp.Or(h.least, least), least), max(h.most, s.highest(ever, 0))
	}
	if _, h.endless = w.(world.Pattern); !h.endless {
		h.bounds = picture.Rect{Width: int64(w.Topology().Width), Height: int64(w.Topology().Height)}
	} else if len(h.strips) > 0 {
		top := h.strips[0].y
		h.bounds = picture.Rect{X: left, Y: top, Width: right - left, Height: h.strips[len(h.strips)-1].y + 1 - top}
	}
	return h
}

func (s strip) everAlive() (cells uint64) {
	for _, word := range s.digits {
		cells |= word
	}
	return cells
}

// highest returns the highest count among some cells of a strip, or the lowest if flip is all ones.
func (s strip) highest(cells, flip uint64) (count int64) {
	for _, word := range slices.Backward(s.digits) {
		if ahead := cells & (word ^ flip); ahead != 0 {
			cells = ahead
		}
		if count *= 2; cells&word != 0 {
			count++
		}
	}
	return count
}

// At returns the number of generations in which a cell was alive.
func (h *Heatmap) At(x, y int64) int64 {
	i, found := slices.BinarySearchFunc(h.strips, place{y, x >> 6}, strip.compare)
	if !found {
		return 0
	}
	return h.strips[i].highest(1<<(x&63), 0)
}

// WriteNumPy writes the counts within the picture's bounds as an array of uint32, indexed [y, x].
func (h *Heatmap) WriteNumPy(ctx context.Context, file io.Writer) error {
	const mostCells = 1 << 28
	box := h.bounds
	if !box.Empty() && box.Width > mostCells/box.Height {
		return fmt.Errorf("an array of %dx%d counts is past the limit of 2^28", box.Width, box.Height)
	}
	w := bufio.NewWriter(file)
	_, _ = w.WriteString(npy.Header("<u4", box.Width, box.Height))
	rest := h.strips
	for i := range box.Width * box.Height {
		x, y, count := box.X+i%box.Width, box.Y+i/box.Width, int64(0)
		at := place{y, x >> 6}
		for len(rest) > 0 && rest[0].compare(at) < 0 {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].place == at {
			count = rest[0].highest(1<<(x&63), 0)
		}
		if _, err := w.Write(binary.LittleEndian.AppendUint32(w.AvailableBuffer(), uint32(count))); err != nil {
			return err
		}
		if i%(1<<16) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return w.Flush()
}
