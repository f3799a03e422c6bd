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
	outside := uint64(stateIndex(copied))
	words, sum := wordsFor(k.width), k.machine == nil
	for at := 0; at < len(rows); at += k.stride {
		row := rows[at : at+words]
		west := row[uint(before)/wordBits] >> (uint(before) % wordBits) & outside
		east := row[uint(after)/wordBits] >> (uint(after) % wordBits) & outside << (uint(k.width-1) % wordBits)
		gatherRow(k.first[at:], k.second[at:], row, west, east, sum)
	}
}

// gatherRow does one row. fromWest and fromEast are the cells outside it, each
// at the position of the cell that it neighbours.
func gatherRow(first, second, row []uint64, fromWest, fromEast uint64, sum bool) {
	first, second = first[:len(row)], second[:len(row)]
	for i, word := range row {
		west, east := word<<1|fromWest, word>>1
		if i+1 < len(row) {
			east |= row[i+1] << (wordBits - 1)
		} else {
			east |= fromEast
		}
		if sum {
			west, east = add3(west, east, word)
		}
		first[i], second[i] = west, east
		fromWest = word >> (wordBits - 1)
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
