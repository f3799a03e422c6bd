// Package folded steps a rectangle of cells under a B/S rule, in a layout that needs no shifts.
//
// With 64 neighbouring cells to a word, a quarter of a vector kernel's work is shifting them into line with each
// other. Here the rectangle is cut into eight layers of whole rows, which lie on top of one another: a column of
// the stack is a byte, with a bit for each layer. The cells to the left and right are then just the bytes before
// and after. Folding and unfolding cost about as much as two generations, so this is for long runs.
package folded

import (
	"sync"
	"unsafe"

	"github.com/gridsh/gridsh/engine/internal/simd"
)

const (
	layers = 8

	// Block is how many columns are folded and unfolded at a time.
	Block = 256

	// leftPad leaves room for a word of cells before the first column.
	leftPad = 64

	// A pass of the kernel takes rows that fill a third of the first-level cache, but never so few that adding up
	// the rows above and below them is much of the work.
	passBytes, minPassRows = 16 << 10, 16
)

// A kernel steps rows of strips, each one vector wide, starting with the row below above.
type kernel func(dst, above *byte, stride, rows, strips int, rule *uint64)

// A Sheet is a folded rectangle of cells. The columns -1 and width, and the rows -1 and height, are outside it: a
// step reads them, and leaves them undefined. A Sheet serves one goroutine at a time.
type Sheet struct {
	cells, before []byte // this generation and the last
	width         int
	layerRows     int
	stride        int

	kernel      kernel
	vectorBytes int
	rule        *simd.RuleVectors
}

// Sheets are shared, so that a program with many small grids does not keep one for each.
var spareSheets = sync.Pool{New: func() any { return &Sheet{rule: &simd.Aligned[simd.RuleVectors](1)[0]} }}

// New returns a sheet whose cells are undefined. The level must have vectors.
func New(level simd.Level, birth, survival uint16, width, height int) *Sheet {
	s := spareSheets.Get().(*Sheet)
	s.width, s.layerRows, s.vectorBytes = width, ceil(height, layers), 32
	if level == simd.AVX512 {
		s.vectorBytes = 64
	}
	conway := birth == 1<<3 && survival == 1<<2|1<<3
	if s.kernel = kernelFor(level, conway); !conway {
		s.rule.Set(level, birth, survival)
	}
	// An odd number of cache lines spreads a column over all the cache's sets.
	s.stride = 64 * (ceil(leftPad+width+Block, 64) | 1)
	if size := (s.layerRows + 2) * s.stride; size > len(s.cells) {
		s.cells, s.before = simd.Aligned[byte](size), simd.Aligned[byte](size)
	}
	return s
}

// Release gives the sheet up for New to use again.
func (s *Sheet) Release() { spareSheets.Put(s) }

func ceil(n, unit int) int { return (n + unit - 1) / unit }

// offset returns the index of column x in a row of the stack.
func (s *Sheet) offset(x, row int) int { return (row+1)*s.stride + leftPad + x }

// Load fills n columns from x, which may be as low as -63, and spoils those after them. row returns the first
// word of each row, which is read in whole Blocks. It may be asked for up to seven rows below the rectangle.
func (s *Sheet) Load(x, n int, row func(y int) *uint64) {
	var rows [layers]*uint64
	for r := range s.layerRows {
		for layer := range rows {
			rows[layer] = row(layer*s.layerRows + r)
		}
		foldAVX2(&s.cells[s.offset(x, r)], &rows, ceil(n, Block))
	}
}

// Store writes out n columns from x, of the rows from top up to bottom, and spoils the sheet. row returns the first
// word of each row, which is filled with zeros to a whole Block.
func (s *Sheet) Store(x, n, top, bottom int, row func(y int) *uint64) {
	var rows [layers]*uint64
	blocks := ceil(n, Block)
	unwanted := (*uint64)(unsafe.Pointer(&s.before[0]))
	for r := range s.layerRows {
		for layer := range rows {
			rows[layer] = unwanted
			if y := layer*s.layerRows + r; top <= y && y < bottom {
				rows[layer] = row(y)
			}
		}
		cells := s.cells[s.offset(x, r):][:blocks*Block]
		clear(cells[n:])
		unfoldAVX2(&cells[0], &rows, blocks)
	}
}

// Step advances the rectangle by one generation.
func (s *Sheet) Step() {
	// Above each layer lies the last row of the one before, and below it the first row of the next.
	s.moveBits(-1, s.cells, s.layerRows-1, 1, 0b1111_1110)
	s.moveBits(s.layerRows, s.cells, 0, -1, 0b0111_1111)
	s.cells, s.before = s.before, s.cells
	strips, passRows := ceil(s.width, s.vectorBytes), max(minPassRows, passBytes/s.width)
	for r := 0; r < s.layerRows; r += passRows {
		rows := min(passRows, s.layerRows-r)
		s.kernel(&s.cells[s.offset(0, r)], &s.before[s.offset(0, r-1)], s.stride, rows, strips, &s.rule[0][0])
	}
}
