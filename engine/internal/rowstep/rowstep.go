// Package rowstep steps a strip of cells one word wide, under any rule at all.
//
// With AVX-512 the rule is looked up, a row of 64 cells at a time. Each cell gets
// a byte for each of its three rows of neighbours. The upper two make an index
// into a table of 64 bytes, and the lower one picks a bit of the entry. That
// takes seven instructions however intricate the rule. Narrower vectors have no
// such table, and run the rule as a circuit.
package rowstep

import (
	"github.com/gridsh/gridsh/engine/internal/circuit"
	"github.com/gridsh/gridsh/engine/internal/simd"
)

// A Func advances three or more rows by one generation, in place. The lowest bit
// of a row is its left cell. The first and last rows are only read, and the first
// and last cells of the others are spoilt. It serves one goroutine at a time.
type Func func(rows []uint64)

// New returns the Func for a rule, given as by life.Rule's Next, on a supported
// vector path.
func New(next func(neighbourhood uint16) bool, level simd.Level) Func {
	if level == simd.AVX512 {
		return byTable(next)
	}
	return byCircuit(next, level)
}

func byTable(next func(uint16) bool) Func {
	tables := new([4][64]uint8)
	offsets, outcomes, bits, lowThree := &tables[0], &tables[1], &tables[2], &tables[3]
	for i := range uint16(64) {
		offsets[i], bits[i], lowThree[i] = uint8(i-1)%64, 1<<(i%8), 7
		for below := range uint16(8) {
			if next(i | below<<6) {
				outcomes[i] |= 1 << below
			}
		}
	}
	return func(rows []uint64) {
		_ = rows[2]
		lookUpAVX512(rows, tables)
	}
}

func byCircuit(next func(uint16) bool, level simd.Level) Func {
	machine := circuit.Compile(next).NewMachineFor(level)
	var scratch []uint64
	var inputs [9][]uint64
	return func(rows []uint64) {
		n := len(rows)
		if len(scratch) < 3*n {
			scratch = make([]uint64, 3*n)
		}
		west, middle, east := scratch[:n], scratch[n:2*n], scratch[2*n:3*n]
		for y, row := range rows {
			west[y], middle[y], east[y] = row<<1, row, row>>1
		}
		for dy := range 3 {
			inputs[3*dy], inputs[3*dy+1], inputs[3*dy+2] = west[dy:], middle[dy:], east[dy:]
		}
		machine.Run(rows[1:n-1], &inputs)
	}
}
