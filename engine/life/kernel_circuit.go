package life

import "github.com/gridsh/gridsh/engine/internal/circuit"

// circuitBlock steps any rule, by handing a machine each cell's eight neighbours.
func circuitBlock(s rowShape, machine *circuit.Machine) blockStepper {
	west, east := make([]uint64, s.blockSize()), make([]uint64, s.blockSize())
	return func(out, rows []uint64) {
		for at := 0; at < len(rows); at += s.stride {
			row := rows[at : at+s.words]
			fromWest, fromEast := s.outside(row[s.before/wordBits], row[s.after/wordBits])
			shiftRow(west[at:], east[at:], row, fromWest, fromEast)
		}
		var inputs [9][]uint64
		for y := range 3 {
			at := y * s.stride
			inputs[3*y], inputs[3*y+1], inputs[3*y+2] = west[at:], rows[at:], east[at:]
		}
		machine.Run(out, &inputs)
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
