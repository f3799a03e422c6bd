package life

// A wordKernel is the frame of the kernels that are written in Go, and so work
// for any rule on any machine.
//
// They take a block of rows small enough for the first-level cache. First they
// gather each cell's left and right neighbours, which is the only part that
// cares where rows end. Then the block is one flat run of words, in which the
// row above is a fixed distance back. Last, the frame trims the edges.
type wordKernel struct {
	rowShape
	frozen bool
	block  blockStepper
}

// A blockStepper writes to out the successors of all but the first and last of
// rows. It may spoil the unused bits of a row's last word, but no further word.
type blockStepper func(out, rows []uint64)

// A rowShape says where rows lie in a block, and which cells stand in for those outside.
type rowShape struct {
	words, stride int
	blockRows     int
	before, after uint   // columns
	lastBit       uint   // the last column's place in its word
	copied        uint64 // 1, or 0 if the outside is dead
}

const blockWords = 768

func newWordKernel(shape *bitmap, border Border, newBlock func(rowShape) blockStepper) *wordKernel {
	before, after, copied := border.outside(shape.width)
	s := rowShape{
		words:     wordsFor(shape.width),
		stride:    shape.stride,
		blockRows: min(max(8, blockWords/wordsFor(shape.width)), shape.height),
		before:    uint(before),
		after:     uint(after),
		lastBit:   uint(shape.width-1) % wordBits,
		copied:    uint64(stateIndex(copied)),
	}
	return &wordKernel{s, border.frozen(), newBlock(s)}
}

// blockSize returns the most words of cells in a block, with the rows above and below it.
func (s *rowShape) blockSize() int { return (s.blockRows + 2) * s.words }

// outside picks the cells outside a row from the words that hold them, and
// moves each to the place of the cell that it neighbours.
func (s *rowShape) outside(before, after uint64) (fromWest, fromEast uint64) {
	return before >> (s.before % wordBits) & s.copied, after >> (s.after % wordBits) & s.copied << (s.lastBit % wordBits)
}

func (k *wordKernel) step(dst *bitmap, dstY int, src *bitmap, srcY, n int) {
	for n > 0 {
		rows := min(n, k.blockRows)
		out, in := dst.rows(dstY, dstY+rows), src.rows(srcY-1, srcY+rows+1)
		k.block(out, in)
		if k.lastBit < wordBits-1 {
			k.clearPadding(out, dst.lastMask())
		}
		if k.frozen {
			k.restoreSides(out, in[k.stride:])
		}
		dstY, srcY, n = dstY+rows, srcY+rows, n-rows
	}
}

// clearPadding kills what was born beyond the end of each row.
func (k *wordKernel) clearPadding(out []uint64, lastMask uint64) {
	for at := 0; at < len(out); at += k.stride {
		out[at+k.words-1] &= lastMask
	}
}

// restoreSides puts back the first and last columns.
func (k *wordKernel) restoreSides(out, old []uint64) {
	lastColumn := uint64(1) << k.lastBit
	for first := 0; first < len(out); first += k.stride {
		last := first + k.words - 1
		out[first] ^= (out[first] ^ old[first]) & 1
		out[last] ^= (out[last] ^ old[last]) & lastColumn
	}
}
