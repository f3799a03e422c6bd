package plane

import (
	"github.com/gridsh/gridsh/engine/internal/rowstep"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// A kernel steps the square made of four leaves by 1 to kernelReach generations,
// and writes its centre to out. masks spells the rule, for kernels that take any
// B/S rule.
type kernel struct {
	step  func(out, nw, ne, sw, se *leaf, generations int, masks *ruleMasks)
	masks *ruleMasks
	cost  float64 // of a call, in about nanoseconds
}

// ruleMasks holds each word of [simd.RuleMasks] in every lane of a vector.
type ruleMasks = [20][8]uint64

func newKernel(rule life.Rule, vectors simd.Level) kernel {
	if k, ok := vectorKernel(rule, vectors); ok {
		return k
	}
	if rule == life.Conway() {
		return kernel{step: lifePortable, cost: 2900}
	}
	return anyRuleKernel(rule, vectors)
}

// A square is four leaves side by side, a word to a row.
type square [2 * leafSide]uint64

func (s *square) load(nw, ne, sw, se *leaf) {
	for y := range leafSide {
		s[y] = uint64(nw[y]) | uint64(ne[y])<<leafSide
		s[y+leafSide] = uint64(sw[y]) | uint64(se[y])<<leafSide
	}
}

func (s *square) storeCentre(out *leaf) {
	for y := range out {
		out[y] = uint32(s[y+leafSide/2] >> (leafSide / 2))
	}
}

// needed returns the rows that can still affect the centre, when the given
// number of generations remain.
func (s *square) needed(generations int) []uint64 {
	return s[leafSide/2-generations : len(s)-leafSide/2+generations]
}

func add(a, b, c uint64) (ones, twos uint64) { return a ^ b ^ c, a&b | (a^b)&c }

func lifePortable(out, nw, ne, sw, se *leaf, generations int, _ *ruleMasks) {
	var s square
	s.load(nw, ne, sw, se)
	for ; generations > 0; generations-- {
		rows := s.needed(generations)
		above1, above2 := add(rows[0]<<1, rows[0], rows[0]>>1)
		row1, row2 := add(rows[1]<<1, rows[1], rows[1]>>1)
		for y := 2; y < len(rows); y++ {
			below1, below2 := add(rows[y]<<1, rows[y], rows[y]>>1)
			ones, twosA := add(above1, row1, below1)
			twosB, fours := add(above2, row2, below2)
			// The nine cells hold 2 to 5 live ones, and not 2 or 5.
			threeOrFour := (fours ^ (twosA | twosB)) &^ (ones ^ twosA ^ twosB)
			rows[y-1] = threeOrFour & (ones | rows[y-1])
			above1, above2, row1, row2 = row1, row2, below1, below2
		}
	}
	s.storeCentre(out)
}

// anyRuleKernel returns a kernel for any rule at all.
func anyRuleKernel(rule life.Rule, vectors simd.Level) kernel {
	step := rowstep.New(rule.Next, vectors)
	cost := [...]float64{simd.Portable: 25000, simd.AVX2: 12000, simd.AVX512: 1800}[vectors]
	if _, _, ok := rule.Totalistic(); ok {
		cost = 8000
	}
	var s square
	return kernel{cost: cost, step: func(out, nw, ne, sw, se *leaf, generations int, _ *ruleMasks) {
		s.load(nw, ne, sw, se)
		for ; generations > 0; generations-- {
			step(s.needed(generations))
		}
		s.storeCentre(out)
	}}
}
