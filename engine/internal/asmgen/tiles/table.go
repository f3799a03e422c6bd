package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A stacked window is on the stack as 16 words, of which word i holds rows i and
// i+16. They lie in the order in which the unpacking instructions leave them.
type stacked struct{ operand.Mem }

const words = 16

func (s stacked) word(i int) operand.Mem { return s.Offset(i/2%2*64 + i/4*16 + i%2*8) }

// byTable looks up any rule, a word at a time, as package rowstep explains. It
// needs the wide frame.
func byTable(f frame) stepper {
	u := f.unit()
	tables := operand.Mem{Base: parameter("tables")}
	offsets, outcomes, picks, lowThree := u.Load(tables), u.Load(tables.Offset(64)), u.Load(tables.Offset(128)), u.Load(tables.Offset(192))
	// These offsets swap the two rows of a word, which closes the ring.
	turned := u.Vector()
	build.VSHUFI64X2(operand.U8(0b01001110), offsets, offsets, turned)

	generation := func(s stacked) {
		spread := func(i int, offsets reg.VecVirtual) reg.VecVirtual {
			v := u.Vector()
			build.VPMULTISHIFTQB_BCST(s.word(i), offsets, v)
			return v
		}
		above, middle, last := spread(words-1, turned), spread(0, offsets), spread(0, turned)
		for i := range words {
			below, index, alive := last, u.Vector(), build.K()
			if i+1 < words {
				below = spread(i+1, offsets)
			}
			build.VPSLLW(operand.U8(3), middle, index)
			build.VPERMB(outcomes, u.Select(lowThree, above, index), index)
			build.VPERMB(picks, below, above)
			build.VPTESTMB(above, index, alive)
			build.KMOVQ(alive, s.word(i))
			above, middle = middle, below
		}
	}

	return func(windows [][]reg.VecVirtual, label string) {
		// Aligned, so that no vector straddles two cache lines.
		base := build.GP64()
		build.LEAQ(build.AllocLocal(len(windows)*8*words+u.Bytes).Offset(u.Bytes-1), base)
		build.ANDQ(operand.I8(-64), base)
		place := func(i int) stacked { return stacked{operand.Mem{Base: base, Disp: i * 8 * words}} }

		for i, window := range windows {
			low, high := u.Vector(), u.Vector()
			build.VPUNPCKLDQ(window[1], window[0], low)
			build.VPUNPCKHDQ(window[1], window[0], high)
			u.Move(low, place(i).word(0))
			u.Move(high, place(i).word(2))
		}
		repeat(label, func() {
			for i := range windows {
				generation(place(i))
			}
		})
		for i, window := range windows {
			low, high := u.Load(place(i).word(0)), u.Load(place(i).word(2))
			build.VSHUFPS(operand.U8(0b10001000), high, low, window[0])
			build.VSHUFPS(operand.U8(0b11011101), high, low, window[1])
		}
	}
}
