// Package rowstep steps a strip of cells one word wide, under any rule at all.
//
// With AVX-512 the rule is looked up, a row of 64 cells at a time. Each cell gets
// a byte for each of its three rows of neighbours. The upper two make an index
// into a table of 64 bytes, and the lower one picks a bit of the entry. That
// takes seven instructions however intricate the rule. Narrower vectors have no
// such table, and run the rule as a circuit. Without vectors, a B/S rule is
// faster by counting.
package rowstep

import (
	"math/bits"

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
	if birth, survival, ok := counts(next); ok && level == simd.Portable {
		return byCounting(simd.RuleMasks(level, birth, survival))
	}
	return byCircuit(next, level)
}

// Tables returns the four vectors with which AVX-512 looks up a rule.
func Tables(next func(neighbourhood uint16) bool) *[4][64]uint8 {
	tables := new([4][64]uint8)
	offsets, outcomes, picks, lowThree := &tables[0], &tables[1], &tables[2], &tables[3]
	for i := range uint16(64) {
		offsets[i], picks[i], lowThree[i] = uint8(i-1)%64, 1<<(i%8), 7
		for below := range uint16(8) {
			if next(i | below<<6) {
				outcomes[i] |= 1 << below
			}
		}
	}
	return tables
}

func byTable(next func(uint16) bool) Func {
	tables := Tables(next)
	return func(rows []uint64) {
		_ = rows[2]
		lookUpAVX512(rows, tables)
	}
}

func byCircuit(next func(uint16) bool, level simd.Level) Func {
	machine := circuit.Compile(next).NewMachine(level)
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

// counts returns the numbers of neighbours that give birth and survival, a bit
// each, if the number alone decides.
func counts(next func(uint16) bool) (birth, survival uint16, ok bool) {
	const centre = 1 << 4
	var alive, dead [2]uint16
	for n := range uint16(512) {
		outcomes := &dead
		if next(n) {
			outcomes = &alive
		}
		outcomes[n&centre/centre] |= 1 << bits.OnesCount16(n&^centre)
	}
	return alive[0], alive[1], alive[0]&dead[0]|alive[1]&dead[1] == 0
}

func add(a, b, c uint64) (ones, twos uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// byCounting evaluates the polynomial of [simd.RuleMasks] by Horner's scheme.
func byCounting(m [20]uint64) Func {
	return func(rows []uint64) {
		above1, above2 := add(rows[0]<<1, rows[0], rows[0]>>1)
		row1, row2 := add(rows[1]<<1, rows[1], rows[1]>>1)
		for y := 2; y < len(rows); y++ {
			below1, below2 := add(rows[y]<<1, rows[y], rows[y]>>1)
			ones, twosA := add(above1, row1, below1)
			twosB, carried := add(above2, row2, below2)
			c, twos, fours := rows[y-1], twosA^twosB, carried^twosA&twosB
			low := m[0] ^ c&m[1] ^ ones&(m[2]^c&m[3]) ^ twos&(m[4]^c&m[5]^ones&(m[6]^c&m[7]))
			high := m[8] ^ c&m[9] ^ ones&(m[10]^c&m[11]) ^ twos&(m[12]^c&m[13]^ones&(m[14]^c&m[15]))
			rows[y-1] = low ^ fours&high ^ carried&^fours&(m[16]^c&m[17]^ones&m[18])
			above1, above2, row1, row2 = row1, row2, below1, below2
		}
	}
}
