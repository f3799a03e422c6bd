package plane

import (
	"context"
	"math"
	"math/bits"

	"github.com/gridsh/gridsh/engine/life"
)

// A Builder makes a pattern from runs of live cells, given in any order. It
// gathers them into leaves, and now and then merges those into a tree, so it
// needs little more memory than the pattern will.
type Builder struct {
	ctx     context.Context
	pattern *Pattern
	err     error

	pending map[[2]int64]*draft // by position
	last    *draft              // the one that was written last
}

// A draft is a leaf that is not yet in the tree.
type draft struct {
	at    [2]int64
	cells leaf
	next  *draft // the one written after it last time, and so likely next time
}

const (
	maxPendingBlocks = 1 << 15
	longRun          = 1 << 12 // a longer run is made as a tree, not leaf by leaf
)

// NewBuilder returns a builder with no live cells, whose work stops if ctx ends.
func (s *Store) NewBuilder(ctx context.Context) *Builder {
	defer s.f.enter().leave()
	return &Builder{ctx: ctx, pattern: s.plant(emptyTree()), pending: map[[2]int64]*draft{}}
}

// Add brings to life length cells, from (x, y) rightwards. Its time does not
// depend on the length. After an error, every call returns the same one.
func (b *Builder) Add(x, y, length int64) error {
	switch {
	case b.err != nil || length <= 0:
	case x > math.MaxInt64-(length-1):
		b.err = errTooFar
	case length > longRun:
		b.err = b.pattern.change(b.ctx, func(f *forest, t tree) tree {
			return f.combine(t, f.line(x, x+(length-1), y), union)
		})
	default:
		for length > 0 {
			n := min(length, leafSide-x&(leafSide-1))
			b.addBits(x, y, uint32(1<<n-1)<<(x&(leafSide-1)))
			x, length = x+n, length-n
		}
	}
	return b.err
}

// AddWord brings to life the cell (x+i, y) for each bit i that is set in word.
func (b *Builder) AddWord(x, y int64, word uint64) error {
	if b.err == nil && word != 0 && x > math.MaxInt64-int64(bits.Len64(word)-1) {
		b.err = errTooFar
	}
	for word != 0 && b.err == nil {
		within := x & (leafSide - 1)
		if cells := uint32(word << within); cells != 0 {
			b.addBits(x, y, cells)
		}
		x, word = x+(leafSide-within), word>>(leafSide-within)
	}
	return b.err
}

// addBits adds cells to the row of a leaf that holds the cell (x, y).
func (b *Builder) addBits(x, y int64, cells uint32) {
	at := [2]int64{x &^ (leafSide - 1), y &^ (leafSide - 1)}
	switch last := b.last; {
	case last == nil:
		b.last = b.draftAt(at)
	case last.at == at:
	case last.next != nil && last.next.at == at:
		b.last = last.next
	default:
		last.next = b.draftAt(at)
		b.last = last.next
	}
	b.last.cells[y&(leafSide-1)] |= cells
}

func (b *Builder) draftAt(at [2]int64) *draft {
	d := b.pending[at]
	if d == nil {
		if len(b.pending) == maxPendingBlocks {
			b.flush()
		}
		d = &draft{at: at}
		b.pending[at] = d
	}
	return d
}

func (b *Builder) flush() {
	if b.err == nil {
		b.err = b.pattern.change(b.ctx, func(f *forest, t tree) tree {
			blocks := make([]block, 0, len(b.pending))
			for at, d := range b.pending {
				blocks = append(blocks, block{at[0], at[1], f.leafOf(&d.cells)})
			}
			return f.combine(t, f.assemble(blocks), union)
		})
	}
	clear(b.pending)
}

// Pattern returns the cells added, under the given rule, at generation 0. The
// builder must not be used afterwards.
func (b *Builder) Pattern(rule life.Rule) (*Pattern, error) {
	if err := b.pattern.SetRule(rule); err != nil {
		return nil, err
	}
	b.flush()
	if b.err != nil {
		return nil, b.err
	}
	return b.pattern, nil
}

// line returns the tree whose live cells are first to last of row y.
func (f *forest) line(first, last, y int64) tree {
	top := max(levelFor(first, y), levelFor(last, y))
	var whole [65]id // by level, the square that the line crosses from side to side
	var build func(left, right int64, level int) id
	build = func(left, right int64, level int) (n id) {
		crossed := first <= left && right <= last
		switch {
		case right < first || last < left:
			return 0
		case crossed && whole[level] != 0:
			return whole[level]
		case level == leafLevel:
			var cells leaf
			cells[y&(leafSide-1)] = math.MaxUint32 << (max(first, left) - left) & (math.MaxUint32 >> (right - min(last, right)))
			n = f.leafOf(&cells)
		default:
			middle := left + 1<<(level-1) // wraps round correctly at level 64
			var kids [4]id
			row := 2 * side(y, level, top)
			kids[row], kids[row+1] = build(left, middle-1, level-1), build(middle, right, level-1)
			n = f.join(quadOf(kids))
		}
		if crossed {
			whole[level] = n
		}
		return n
	}
	left := int64(-1) << (top - 1)
	return tree{build(left, ^left, top), top}
}
