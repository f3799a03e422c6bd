package life

import (
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/machine"
)

// A bitmap is a matrix of bits. It knows nothing of rules, borders or pixels.
//
// Column x of a row is bit x%64 of its word x/64. Rows lie stride words apart,
// and every bit between the end of one and the start of the next is zero. One
// spare row lies above the first and one below the last, and a guard of a cache
// line lies beyond each, so a reader may overshoot a little in any direction.
type bitmap struct {
	width, height int
	stride        int
	top           int // the number of the first row: 0, except in a window on a taller matrix
	words         []uint64
}

const (
	wordBits  = 64
	lineWords = simd.LineWords
)

// wordsFor returns the number of words that hold n bits.
func wordsFor(n int) int { return (n + wordBits - 1) / wordBits }

// newBitmap returns a matrix of zeros whose rows are as well aligned as the stride allows.
func newBitmap(width, height, stride int) *bitmap {
	machine.Claim(8 * int64(height+2) * int64(stride))
	words := simd.Aligned[uint64]((height+2)*stride + 2*lineWords)
	return &bitmap{width: width, height: height, stride: stride, words: words}
}

// blank returns a matrix of zeros of the same shape.
func (b *bitmap) blank() *bitmap { return newBitmap(b.width, b.height, b.stride) }

// offset returns the index in words at which row y starts.
func (b *bitmap) offset(y int) int { return lineWords + (y-b.top+1)*b.stride }

// row returns the words that hold the bits of row y.
func (b *bitmap) row(y int) []uint64 {
	start := b.offset(y)
	end := start + wordsFor(b.width)
	return b.words[start:end:end]
}

// rows returns the rows from y up to end, with the zeros between them.
func (b *bitmap) rows(y, end int) []uint64 { return b.words[b.offset(y):b.offset(end)] }

// all returns every row.
func (b *bitmap) all() []uint64 { return b.rows(b.top, b.top+b.height) }

// lastMask selects the bits of a row's last word that belong to the row.
func (b *bitmap) lastMask() uint64 { return ^uint64(0) >> (-b.width & (wordBits - 1)) }

func (b *bitmap) get(x, y int) bool {
	return b.words[b.offset(y)+x/wordBits]>>(x%wordBits)&1 != 0
}

func (b *bitmap) set(x, y int, bit bool) {
	word := &b.words[b.offset(y)+x/wordBits]
	*word &^= 1 << (x % wordBits)
	if bit {
		*word |= 1 << (x % wordBits)
	}
}

// fillRow repeats a word along row y.
func (b *bitmap) fillRow(y int, word uint64) {
	row := b.row(y)
	for i := range row {
		row[i] = word
	}
	row[len(row)-1] &= b.lastMask()
}

// setRun sets the bits of row y from column x up to end, which is greater.
func (b *bitmap) setRun(x, end, y int) {
	run := b.row(y)[x/wordBits : wordsFor(end)]
	mask := ^uint64(0) << (x % wordBits)
	for i := range len(run) - 1 {
		run[i] |= mask
		mask = ^uint64(0)
	}
	run[len(run)-1] |= mask & (^uint64(0) >> (-end & (wordBits - 1)))
}

// bounds returns the columns and rows that hold set bits, as half-open ranges.
// They are empty if there are none.
func (b *bitmap) bounds() (left, top, right, bottom int) {
	left, top = b.width, b.height
	for y := range b.height {
		row := b.row(y)
		first, last := 0, len(row)-1
		for first <= last && row[first] == 0 {
			first++
		}
		if first > last {
			continue
		}
		for row[last] == 0 {
			last--
		}
		left = min(left, first*wordBits+bits.TrailingZeros64(row[first]))
		right = max(right, last*wordBits+bits.Len64(row[last]))
		top, bottom = min(top, y), y+1
	}
	return left, top, right, bottom
}
