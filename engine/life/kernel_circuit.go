package life

import "github.com/gridsh/gridsh/engine/internal/circuit"

// circuitBlock steps any rule, by handing a machine each cell's eight neighbours.
// Rows are packed together first, so that no time goes on their padding.
func circuitBlock(s rowShape, machine *circuit.Machine) blockStepper {
	n := s.blockSize()
	west, centre, east, next := make([]uint64, n), make([]uint64, n), make([]uint64, n), make([]uint64, n)
	var inputs [9][]uint64
	for y := range 3 {
		at := y * s.words
		inputs[3*y], inputs[3*y+1], inputs[3*y+2] = west[at:], centre[at:], east[at:]
	}
	return func(out, rows []uint64) {
		height := len(out) / s.stride
		for y := range height + 2 {
			row, at := rows[y*s.stride:][:s.words], y*s.words
			fromWest, fromEast := s.outside(row[s.before/wordBits], row[s.after/wordBits])
			shiftRow(west[at:], east[at:], row, fromWest, fromEast)
			copy(centre[at:], row)
		}
		machine.Run(next[:height*s.words], &inputs)
		for y := range height {
			copy(out[y*s.stride:], next[y*s.words:][:s.words])
		}
	}
}

// shiftRow writes each cell's left and right neighbour.
func shiftRow(west, east, row []uint64, fromWest, fromEast uint64) {
	west, east = west[:len(row)], east[:len(row)]
	word := row[0]
	for i := 1; i < len(row); i++ {
		next := row[i]
		west[i-1], east[i-1] = word<<1|fromWest, word>>1|next<<(wordBits-1)
		word, fromWest = next, word>>(wordBits-1)
	}
	west[len(row)-1], east[len(row)-1] = word<<1|fromWest, word>>1|fromEast
}
