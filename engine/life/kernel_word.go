package life

import (
	"github.com/gridsh/gridsh/engine/internal/circuit"
	"github.com/gridsh/gridsh/engine/internal/simd"
)

// A wordKernel is the kernel in plain Go, for any rule and any machine.
//
// It works on a block of rows small enough for the first-level cache. First it
// gathers each cell's left and right neighbours, which is the only part that
// cares where rows end. Then the block is one flat run of words, in which the
// row above is simply stride words back.
type wordKernel struct {
	border Border
	width  int
	stride int

	// For a B/S rule these hold the two digits of each cell's sum with its left
	// and right neighbours; for any other rule, those neighbours themselves.
	first, second []uint64

	conway  bool
	masks   [20]uint64
	machine *circuit.Machine // nil for a B/S rule
}

const blockWords = 768

func newWordKernel(level simd.Level, rule Rule, border Border, shape *bitmap) *wordKernel {
	k := &wordKernel{border: border, width: shape.width, stride: shape.stride, conway: rule == Conway()}
	rows := min(max(8, blockWords/shape.stride), shape.height) + 2
	k.first, k.second = make([]uint64, rows*k.stride), make([]uint64, rows*k.stride)
	if birth, survival, ok := rule.Totalistic(); ok {
		k.masks = simd.RuleMasks(simd.Portable, birth, survival)
	} else {
		k.machine = circuit.Compile(rule.Next).NewMachineFor(level)
	}
	return k
}

func (k *wordKernel) step(dst *bitmap, dstY int, src *bitmap, srcY, n int) {
	for n > 0 {
		rows := min(n, len(k.first)/k.stride-2)
		out, in := dst.rows(dstY, dstY+rows), src.rows(srcY-1, srcY+rows+1)
		k.gather(in)
		switch {
		case k.machine != nil:
			k.runCircuit(out, in)
		case k.conway:
			conwayWords(out, in[k.stride:], k.first, k.second, k.stride)
		default:
			totalisticWords(out, in[k.stride:], k.first, k.second, k.stride, &k.masks)
		}
		k.trim(out, in[k.stride:], dst.lastMask())
		dstY, srcY, n = dstY+rows, srcY+rows, n-rows
	}
}

// gather fills k.first and k.second for the given rows.
func (k *wordKernel) gather(rows []uint64) {
	before, after, copied := k.border.outside(k.width)
	ends := rowEnds{uint(before), uint(after), uint(k.width-1) % wordBits, uint64(stateIndex(copied))}
	words := wordsFor(k.width)
	if k.machine == nil && words == 1 {
		sumNarrowRows(k.first, k.second, rows, ends)
		return
	}
	for at := 0; at < len(rows); at += k.stride {
		row := rows[at : at+words]
		fromWest, fromEast := ends.outside(row[before/wordBits], row[after/wordBits])
		if k.machine == nil {
			sumRow(k.first[at:], k.second[at:], row, fromWest, fromEast)
		} else {
			shiftRow(k.first[at:], k.second[at:], row, fromWest, fromEast)
		}
	}
}

// rowEnds says which cells of a row stand in for those outside it.
type rowEnds struct {
	before, after uint   // columns
	lastBit       uint   // the last column's place in its word
	copied        uint64 // 1, or 0 if the outside is dead
}

// outside picks the two cells from the words that hold them, and moves each to
// the place of the cell that it neighbours.
func (e rowEnds) outside(before, after uint64) (fromWest, fromEast uint64) {
	return before >> (e.before % wordBits) & e.copied, after >> (e.after % wordBits) & e.copied << (e.lastBit % wordBits)
}

// shiftRow writes each cell's left and right neighbour.
func shiftRow(west, east, row []uint64, fromWest, fromEast uint64) {
	word, rest := row[0], row[1:]
	west, east = west[:len(row)], east[:len(row)]
	for i, next := range rest {
		west[i], east[i] = word<<1|fromWest, word>>1|next<<(wordBits-1)
		word, fromWest = next, word>>(wordBits-1)
	}
	west[len(rest)], east[len(rest)] = word<<1|fromWest, word>>1|fromEast
}

// sumRow writes each cell's sum with its left and right neighbours.
func sumRow(ones, twos, row []uint64, fromWest, fromEast uint64) {
	word, rest := row[0], row[1:]
	ones, twos = ones[:len(row)], twos[:len(row)]
	for i, next := range rest {
		ones[i], twos[i] = add3(word<<1|fromWest, word>>1|next<<(wordBits-1), word)
		word, fromWest = next, word>>(wordBits-1)
	}
	ones[len(rest)], twos[len(rest)] = add3(word<<1|fromWest, word>>1|fromEast, word)
}

// sumNarrowRows is sumRow for many rows of one word each.
func sumNarrowRows(ones, twos, rows []uint64, ends rowEnds) {
	ones, twos = ones[:len(rows)], twos[:len(rows)]
	for i, word := range rows {
		fromWest, fromEast := ends.outside(word, word)
		ones[i], twos[i] = add3(word<<1|fromWest, word>>1|fromEast, word)
	}
}

// trim clears what was born beyond the end of each row, and restores the first
// and last column if they are frozen.
func (k *wordKernel) trim(out, old []uint64, lastMask uint64) {
	last, frozen := wordsFor(k.width)-1, k.border.frozen()
	if !frozen && k.width == k.stride*wordBits {
		return
	}
	lastColumn := lastMask ^ lastMask>>1
	for at := 0; at < len(out); at += k.stride {
		out[at+last] &= lastMask
		if last+1 < k.stride {
			clear(out[at+last+1 : at+k.stride])
		}
		if frozen {
			out[at] ^= (out[at] ^ old[at]) & 1
			out[at+last] ^= (out[at+last] ^ old[at+last]) & lastColumn
		}
	}
}

func (k *wordKernel) runCircuit(out, rows []uint64) {
	var inputs [9][]uint64
	for y := range 3 {
		at := y * k.stride
		inputs[3*y], inputs[3*y+1], inputs[3*y+2] = k.first[at:], rows[at:], k.second[at:]
	}
	k.machine.Run(out, &inputs)
}

// add3 is a full adder on 64 columns at once.
func add3(a, b, c uint64) (ones, twos uint64) {
	differ := a ^ b
	return differ ^ c, a&b | differ&c
}

// threeRows returns n words from each of three rows that lie stride apart.
func threeRows(words []uint64, stride, n int) (above, row, below []uint64) {
	return words[:n], words[stride:][:n], words[2*stride:][:n]
}

// conwayWords applies B3/S23: alive where a 3x3 block holds 3, or 4 with a live centre.
func conwayWords(out, centre, ones, twos []uint64, stride int) {
	centre = centre[:len(out)]
	a1, b1, c1 := threeRows(ones, stride, len(out))
	a2, b2, c2 := threeRows(twos, stride, len(out))
	for i := range out {
		one, twoA := add3(a1[i], b1[i], c1[i])
		twoB, four := add3(a2[i], b2[i], c2[i])
		twoToFive := four ^ (twoA | twoB)
		out[i] = twoToFive &^ (one ^ twoA ^ twoB) & (one | centre[i])
	}
}

// totalisticWords applies any B/S rule, as the polynomial of simd.RuleMasks.
func totalisticWords(out, centre, ones, twos []uint64, stride int, m *[20]uint64) {
	centre = centre[:len(out)]
	a1, b1, c1 := threeRows(ones, stride, len(out))
	a2, b2, c2 := threeRows(twos, stride, len(out))
	for i, c := range centre {
		one, twoA := add3(a1[i], b1[i], c1[i])
		twoB, fourA := add3(a2[i], b2[i], c2[i])
		two, fourB := twoA^twoB, twoA&twoB
		low := m[0] ^ c&m[1] ^ one&(m[2]^c&m[3]) ^ two&(m[4]^c&m[5]^one&(m[6]^c&m[7]))
		high := m[8] ^ c&m[9] ^ one&(m[10]^c&m[11]) ^ two&(m[12]^c&m[13]^one&(m[14]^c&m[15]))
		out[i] = low ^ (fourA^fourB)&high ^ fourA&fourB&(m[16]^c&m[17]^one&m[18])
	}
}
