package life

import (
	"context"
	"image"
	"math"
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/random"
)

// In each generation a lottery gives every cell a number from 0 to 1, and picks
// the cells whose number is below a probability. No generator runs from cell to
// cell. Each binary digit of 32 cells in a row is a hash of three keys: that of the
// digit, that of the row and that of the 32 columns. Each kind of key comes from
// its own stream of the seed and the generation, so a cell's number does not depend
// on the grid's size, on the probability, or on the order of the work.
//
// Digits are compared from the top, and only while some cell is undecided.

// A lottery flips cells of a generation that has just been worked out.
type lottery struct {
	stream uint64 // the first of its three
	always uint64 // all ones if any cell may be picked, and 0 if only those that have changed
	digits []digit

	area  image.Rectangle // the cells that may be picked
	level simd.Level
	// columns holds three rows of words: the columns of area, and two keys for each half word.
	columns []uint64
}

// A digit is one binary digit of the probability. The assembly knows its layout.
type digit struct {
	key  uint32
	ones uint32 // all ones if the digit is 1
}

// The streams of a lottery.
const (
	digitStream = iota
	rowStream
	columnStream
	streamsPerLottery
)

// newLottery makes the nth lottery of a grid. It resolves p to 2^-64.
func newLottery(g *Grid, n uint64, p float64, always uint64) *lottery {
	l := &lottery{stream: n * streamsPerLottery, always: always, area: image.Rect(0, 0, g.Width(), g.Height()), level: g.level}
	if g.topology.Border.frozen() {
		l.area = l.area.Inset(1)
	}
	threshold := uint64(math.MaxUint64)
	if p < 1 {
		threshold = uint64(math.Ldexp(p, wordBits))
	}
	if threshold == 0 || l.area.Empty() {
		return l
	}
	l.digits = make([]digit, wordBits-bits.TrailingZeros64(threshold))
	for i := range l.digits {
		l.digits[i].ones = -uint32(threshold << i >> (wordBits - 1))
	}
	words := wordsFor(g.Width())
	if g.cells.stride == 1 {
		l.level = simd.Portable
	}
	if l.level != simd.Portable {
		lanes := vectorWords(g.Width(), l.level)
		words = (words + lanes - 1) / lanes * lanes
		if lanes == 4 {
			l.level = simd.AVX2
		}
	}
	l.columns = simd.Aligned[uint64](3 * words)
	free := newBitmap(g.Width(), 1, words)
	free.setRun(l.area.Min.X, l.area.Max.X, 0)
	copy(l.columns, free.row(0))
	return l
}

// hold flips the cells of next that the lottery picks in the generation that has the given key.
func (l *lottery) hold(ctx context.Context, next, old *bitmap, key uint64) error {
	if len(l.digits) == 0 {
		return nil
	}
	digitKeys := *random.Stream(key, l.stream+digitStream)
	for i := range l.digits {
		l.digits[i].key = uint32(digitKeys.Uint64())
	}
	columnKeys, words := *random.Stream(key, l.stream+columnStream), len(l.columns)/3
	for i := range wordsFor(next.width) {
		l.columns[words+i], l.columns[2*words+i] = columnKeys.Uint64(), columnKeys.Uint64()
	}
	const wordsPerCheck = 1 << 16
	rowKeys, unchecked := *random.Stream(key, l.stream+rowStream), 0
	for y := range l.area.Max.Y {
		row, at := rowKeys.Uint64(), next.offset(y)
		if y >= l.area.Min.Y {
			l.draw(next.words[at:at+words], old.words[at:at+words], uint32(row), uint32(row>>32))
		}
		if unchecked += words; unchecked >= wordsPerCheck {
			if err := ctx.Err(); err != nil {
				return err
			}
			unchecked = 0
		}
	}
	return nil
}

// drawPortable holds the lottery for one row.
func (l *lottery) drawPortable(next, old []uint64, rowA, rowB uint32) {
	words := len(next)
	free, keysA, keysB := l.columns[:words], l.columns[words:2*words], l.columns[2*words:]
	for i, cells := range next {
		lowA, highA := uint32(keysA[i])+rowA, uint32(keysA[i]>>32)+rowA
		lowB, highB := uint32(keysB[i])^rowB, uint32(keysB[i]>>32)^rowB
		undecided := (cells ^ old[i] | l.always) & free[i]
		for _, d := range l.digits {
			if undecided == 0 {
				break
			}
			drawn := uint64(mix(lowA^d.key, lowB)) | uint64(mix(highA^d.key, highB))<<32
			ones := uint64(int32(d.ones))
			decided := (drawn ^ ones) & undecided
			cells, undecided = cells^decided&ones, undecided^decided
		}
		next[i] = cells
	}
}

// mix hashes two keys that are random already, with the multipliers of MurmurHash3's last step.
func mix(a, b uint32) uint32 {
	a *= 0x85ebca6b
	a = (a ^ a>>16 + b) * 0xc2b2ae35
	return a ^ a>>16
}
