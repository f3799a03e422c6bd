package life

import "github.com/gridsh/gridsh/engine/internal/simd"

// A vectorKernel steps a B/S rule in assembly, one strip at a time. A strip is
// a column one vector wide. So that the strip to the left is still in the
// first-level cache, the rows are taken a block at a time.
type vectorKernel struct {
	rule               *simd.RuleVectors
	first, inner, last *strip

	stepStrip func(dst, above *uint64, rows int, s, rule *uint64)
	lanes     int // words in a strip
	strips    int
	blockRows int
}

type vector [8]uint64

// A strip tells the assembly how to treat one column of vectors. The layout and
// the kinds are mirrored in engine/internal/asmgen/grid.
//
// The cell outside each end of a row is some cell inside it. The assembly loads
// the word that holds that cell and shifts it into place; a shift of 64 or an
// empty target leaves the outside dead.
type strip struct {
	stepped    vector // the columns that take their next state
	eastTarget vector // at a ragged edge, the last column
	westLeft   vector // shifts the west cell to the top of its word
	eastRight  vector // shifts the east cell to the bottom of its word...
	eastLeft   vector // ...and from there to a ragged edge; AVX-512 rotates once instead

	kind                   int
	stride                 int    // these three are in bytes
	westSource, eastSource int    // from the strip to the words that hold the two cells
	_                      [4]int // fills the cache line
}

const (
	westEdge   = 1 << iota // the first lane takes a cell from outside
	eastEdge               // the last lane does, the row ending with the vector
	raggedEdge             // the row ends inside the vector
	frozenEdge             // some columns keep their state
)

// A block is a third of the first-level cache, but never so short that adding up
// the rows above and below it is much of the work.
const blockBytes, minBlockRows = 16 << 10, 16

func newVectorKernel(level simd.Level, rule Rule, border Border, shape *bitmap) kernel {
	k := &vectorKernel{lanes: vectorWords(shape.width, level)}
	k.strips = (wordsFor(shape.width) + k.lanes - 1) / k.lanes
	k.blockRows = max(minBlockRows, blockBytes/(8*shape.stride))

	conway, totalistic := conwayStripAVX2, totalisticStripAVX2
	if k.lanes == 8 {
		conway, totalistic = conwayStripAVX512, totalisticStripAVX512
	} else if level == simd.AVX512 {
		conway, totalistic = conwayStripAVX512Half, totalisticStripAVX512Half
	}
	k.stepStrip = totalistic
	if rule == Conway() {
		k.stepStrip = conway
	}
	birth, survival, _ := rule.Totalistic()
	k.rule = &simd.Aligned[simd.RuleVectors](1)[0]
	k.rule.Set(level, birth, survival)

	strips := simd.Aligned[strip](3)
	k.first, k.inner, k.last = &strips[0], &strips[1], &strips[2]
	k.inner.stride = 8 * shape.stride
	k.first.describe(0, k.lanes, level, border, shape)
	k.last.describe((k.strips-1)*k.lanes, k.lanes, level, border, shape)
	return k
}

func repeated(n int) (v vector) {
	for i := range v {
		v[i] = uint64(n)
	}
	return v
}

// describe fills in the strip at one or both ends of a row, which starts at the given word.
func (s *strip) describe(word, lanes int, level simd.Level, border Border, shape *bitmap) {
	s.stride = 8 * shape.stride
	start, end, last := word*wordBits, (word+lanes)*wordBits, shape.width-1
	for x := start; x < min(end, shape.width); x++ {
		if !border.frozen() || x != 0 && x != last {
			s.stepped[x/wordBits-word] |= 1 << (x % wordBits)
		}
	}
	if border.frozen() {
		s.kind = frozenEdge
		return
	}

	west, east, copied := border.outside(shape.width)
	s.westSource, s.eastSource = 8*(west/wordBits-word), 8*(east/wordBits-word)
	s.westLeft, s.eastRight = repeated(wordBits), repeated(wordBits)
	if copied {
		s.westLeft, s.eastRight = repeated(wordBits-1-west%wordBits), repeated(east%wordBits)
	}
	if start == 0 {
		s.kind = westEdge
	}
	if end == shape.width {
		s.kind |= eastEdge
	} else if end > shape.width {
		s.kind |= raggedEdge
		s.eastTarget[last/wordBits-word] = uint64(stateIndex(copied)) << (last % wordBits)
		s.eastLeft = repeated(last % wordBits)
		if level == simd.AVX512 {
			s.eastLeft = repeated((last - east) % wordBits)
		}
	}
}

func (k *vectorKernel) step(dst *bitmap, dstY int, src *bitmap, srcY, n int) {
	rule := &k.rule[0][0]
	for n > 0 {
		rows := min(n, k.blockRows)
		out, in := dst.rows(dstY, dstY+rows), src.rows(srcY-1, srcY+rows+1)
		k.stepStrip(&out[0], &in[0], rows, &k.first.stepped[0], rule)
		last := (k.strips - 1) * k.lanes
		for at := k.lanes; at < last; at += k.lanes {
			k.stepStrip(&out[at], &in[at], rows, &k.inner.stepped[0], rule)
		}
		if last > 0 {
			k.stepStrip(&out[last], &in[last], rows, &k.last.stepped[0], rule)
		}
		dstY, srcY, n = dstY+rows, srcY+rows, n-rows
	}
}

// countBits returns the number of set bits in words.
func countBits(level simd.Level, words []uint64) int64 {
	// The runtime cannot interrupt assembly, so one call takes a bounded amount.
	const blockWords, mostBlocks = 16, 1 << 12
	var n int64
	for level != simd.Portable && len(words) >= blockWords {
		blocks := min(len(words)/blockWords, mostBlocks)
		if level == simd.AVX512 {
			n += countBlocksAVX512(&words[0], blocks)
		} else {
			n += countBlocksAVX2(&words[0], blocks)
		}
		words = words[blocks*blockWords:]
	}
	return n + countBitsPortable(words)
}

// age is agePortable, with vectors where there are any.
func age(level simd.Level, next, cells []uint64, planes []*uint64, oldest int) {
	const blockWords = 16
	whole := len(next) / blockWords * blockWords
	switch {
	case level == simd.Portable || whole == 0:
		whole = 0
	case level == simd.AVX512:
		ageAVX512(&next[0], &cells[0], whole, planes, oldest)
	default:
		ageAVX2(&next[0], &cells[0], whole, planes, oldest)
	}
	if whole < len(next) {
		agePortable(next, cells, planes, oldest, whole)
	}
}
