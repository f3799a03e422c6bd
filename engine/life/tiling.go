package life

import (
	"context"

	"github.com/gridsh/gridsh/engine/internal/folded"
	"github.com/gridsh/gridsh/engine/internal/simd"
)

// Most of a long run under a B/S rule is made on folded sheets, whose kernels are faster. A pass over tiles is like
// one over bands, but a tile has margins on all four sides, and so can go deeper for the same work done twice.

// A tiling says how a grid is cut into tiles. The zero tiling is for a grid that is not to be folded.
type tiling struct {
	columns, rows int // of a tile; columns are whole folded.Blocks, unless one tile spans the grid
	depth         int // the most generations in one pass
}

const (
	tileColumns = 2048
	tileDepth   = 32
	// wholeDepth is for a grid of one tile, which has no margins.
	wholeDepth = 1024

	// Below these, folding does not pay.
	minFoldedDepth = 12
	minFoldedRows  = 32
)

func tilingFor(g *Grid) tiling {
	width, height := g.Width(), g.Height()
	_, _, totalistic := g.rule.Totalistic()
	if !totalistic || g.level == simd.Portable || !g.topology.rectangular() || g.cells.stride == 1 || height < minFoldedRows {
		return tiling{}
	}
	if 8*g.cells.stride*height <= windowBytes {
		return tiling{width, height, wholeDepth}
	}
	across := ceil(width, tileColumns)
	columns := ceil(ceil(width, across), folded.Block) * folded.Block
	down := ceil(height, 8*windowBytes/(columns+2*tileDepth))
	down += across * down % 2 // an even number of tiles keeps two cores busy to the end
	return tiling{min(columns, width), ceil(height, down), tileDepth}
}

func ceil(n, unit int) int { return (n + unit - 1) / unit }

// depthFor returns the depth of the first of the equal passes that make n generations, or 0 if they are not to be folded.
func (t tiling) depthFor(n uint64) int {
	if t.depth == 0 || n < uint64(min(minFoldedDepth, t.depth)) {
		return 0
	}
	passes := (n-1)/uint64(t.depth) + 1
	return int((n-1)/passes + 1)
}

// A span is the extent of a tile in one direction.
type span struct {
	from, to   int  // the tile's own cells
	start, end int  // with their margins, which may hang over the ends of a torus
	first      bool // the border applies at start
	last       bool // and at end
}

// spanOf returns the ith span of the given length along a side.
func spanOf(i, length, side, margin int, border Border) span {
	s := span{from: i * length, to: min((i+1)*length, side)}
	s.start, s.end = s.from-margin, s.to+margin
	if border != Warping || length >= side {
		s.start, s.end = max(s.start, 0), min(s.end, side)
		s.first, s.last = s.start == 0, s.end == side
	}
	return s
}

func (s span) length() int { return s.end - s.start }

// advanceTiles writes to dst what src becomes after depth generations.
func (s *stepper) advanceTiles(ctx context.Context, dst, src *bitmap, depth int) error {
	t := s.tiling
	across := ceil(src.width, t.columns)
	return s.share(across*ceil(src.height, t.rows), src, func(_ *worker, i int) error {
		x := spanOf(i%across, t.columns, src.width, depth, s.border)
		y := spanOf(i/across, t.rows, src.height, depth, s.border)
		return s.advanceTile(ctx, dst, src, x, y, depth)
	})
}

func (s *stepper) advanceTile(ctx context.Context, dst, src *bitmap, x, y span, depth int) error {
	birth, survival, _ := s.rule.Totalistic()
	sheet := folded.New(s.level, birth, survival, x.length(), y.length())
	defer sheet.Release()
	for at := x.start; at < x.end; {
		column := wrap(at, src.width)
		n, skew := min(x.end-at, src.width-column), column%wordBits
		sheet.Load(at-x.start-skew, n+skew, func(row int) *uint64 {
			return &src.words[src.offset(wrap(y.start+row, src.height))+column/wordBits]
		})
		at += n
	}

	columns := edgesOf(x, src.width, s.border)
	rows := edgesOf(y, src.height, s.border)
	for range depth {
		if err := ctx.Err(); err != nil {
			return err
		}
		columns.prepare(sheet, (*folded.Sheet).CopyColumn, (*folded.Sheet).ClearColumn)
		rows.prepare(sheet, (*folded.Sheet).CopyRow, (*folded.Sheet).ClearRow)
		sheet.Step()
		for _, x := range columns.frozen {
			sheet.RestoreColumn(x)
		}
		for _, y := range rows.frozen {
			sheet.RestoreRow(y)
		}
	}

	sheet.Store(x.from-x.start, x.to-x.from, y.from-y.start, y.to-y.start, func(row int) *uint64 {
		return &dst.words[dst.offset(y.start+row)+x.from/wordBits]
	})
	return nil
}

// wrap returns i modulo n, without dividing where it can.
func wrap(i, n int) int {
	if uint(i) < uint(n) {
		return i
	}
	return (i%n + n) % n
}

// edges says what a border does to the columns of a sheet, or to its rows.
type edges struct {
	frozen []int
	dead   []int
	copied [][2]int // each with its original
}

func edgesOf(s span, side int, border Border) (e edges) {
	before, after, copied := border.outside(side)
	add := func(inside, outside, original int) {
		switch {
		case border.frozen():
			e.frozen = append(e.frozen, inside)
		case copied:
			e.copied = append(e.copied, [2]int{outside, original - s.start})
		default:
			e.dead = append(e.dead, outside)
		}
	}
	if s.first {
		add(0, -1, before)
	}
	if s.last {
		add(s.length()-1, s.length(), after)
	}
	return e
}

// prepare writes the cells outside a sheet.
func (e *edges) prepare(sheet *folded.Sheet, duplicate func(*folded.Sheet, int, int), kill func(*folded.Sheet, int)) {
	for _, pair := range e.copied {
		duplicate(sheet, pair[0], pair[1])
	}
	for _, i := range e.dead {
		kill(sheet, i)
	}
}
