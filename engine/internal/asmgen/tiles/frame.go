package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

// A frame is a way to hold a window's ring of 32 rows in registers: the tile's
// own 24, then the 4 below it, then the 4 above it.
type frame interface {
	unit() logic.Unit
	// together returns how many windows to step at once.
	together() int
	// load reads the ring from the buffers of three tiles in a column.
	load(above, middle, below operand.Mem) []reg.VecVirtual
	// arrange turns what load gave into the form that is stepped, or that back again.
	arrange(window []reg.VecVirtual)
	// adjacent returns, for each row in register i, the rows before and after it. Those of a ternary unit may be overwritten.
	adjacent(window []reg.VecVirtual, i int) (above, below reg.VecVirtual)
	// store writes the interior to future, and returns a bit for each byte that
	// differs from present: 64 for the upper 16 rows, and 32 for the lower 8.
	store(window []reg.VecVirtual, interior reg.VecVirtual, present, future operand.Mem) (upper, lower reg.GPVirtual)
}

func row(buffer operand.Mem, y int) operand.Mem { return buffer.Offset(y * rowBytes) }

// wide holds the ring in order, in two 512-bit registers.
type wide struct{ logic.Unit }

func (w wide) unit() logic.Unit { return w.Unit }
func (wide) together() int      { return 2 }

func (w wide) load(above, middle, below operand.Mem) []reg.VecVirtual {
	first, second := w.Load(row(middle, 0)), w.Vector()
	build.VBROADCASTI32X8(row(middle, 16), second)
	build.VINSERTI32X4(operand.U8(2), row(below, 0), second, second)
	build.VINSERTI32X4(operand.U8(3), row(above, side-margin), second, second)
	return []reg.VecVirtual{first, second}
}

func (wide) arrange([]reg.VecVirtual) {}

func (w wide) adjacent(window []reg.VecVirtual, i int) (above, below reg.VecVirtual) {
	above, below = w.Vector(), w.Vector()
	build.VALIGND(operand.U8(15), window[1-i], window[i], above)
	build.VALIGND(operand.U8(1), window[i], window[1-i], below)
	return above, below
}

func (w wide) store(window []reg.VecVirtual, interior reg.VecVirtual, present, future operand.Mem) (upper, lower reg.GPVirtual) {
	const notEqual = operand.U8(4)
	upper, lower = build.GP64(), build.GP64()
	first, second, k := window[0], window[1].AsY(), build.K()
	w.And(interior, first, first)
	build.VPANDD(interior.AsY(), second, second)
	build.VPCMPB(notEqual, row(present, 0), first, k)
	build.KMOVQ(k, upper)
	build.VPCMPB(notEqual, row(present, 16), second, k)
	build.KMOVD(k, lower.As32())
	w.Move(first, row(future, 0))
	w.Move(second, row(future, 16))
	return upper, lower
}

// narrow holds the ring in four 256-bit registers. As loaded, register i has 4 rows from 4i and 4 from 4i+16. As
// stepped, it has every fourth row from i, so that most rows' neighbours are in the same lane of another register.
type narrow struct {
	logic.Unit
	lanes operand.Mem // 7, then 0 to 7, then 0
}

func newNarrow() narrow {
	lanes := build.GLOBL("laneRing", attr.RODATA|attr.NOPTR)
	for i := range 10 {
		build.DATA(4*i, operand.U32((i+7)%8))
	}
	return narrow{logic.AVX2, lanes}
}

func (n narrow) unit() logic.Unit { return n.Unit }
func (narrow) together() int      { return 1 }

func (n narrow) load(above, middle, below operand.Mem) (window []reg.VecVirtual) {
	for i, high := range []operand.Mem{row(middle, 16), row(middle, 20), row(below, 0), row(above, side-margin)} {
		v := n.Vector()
		build.VBROADCASTI128(row(middle, 4*i), v)
		build.VINSERTI128(operand.U8(1), high, v, v)
		window = append(window, v)
	}
	return window
}

// halves returns a register made of halves of a and b, chosen as by VPERM2I128.
func (n narrow) halves(choice uint8, a, b reg.VecVirtual) reg.VecVirtual {
	v := n.Vector()
	build.VPERM2I128(operand.U8(choice), b, a, v)
	return v
}

// arrange transposes the 4x4 rows in each half of the registers.
func (n narrow) arrange(window []reg.VecVirtual) {
	for range 2 {
		var next []reg.VecVirtual
		for i := range 2 {
			high := n.Vector()
			build.VPUNPCKHDQ(window[i+2], window[i], high)
			build.VPUNPCKLDQ(window[i+2], window[i], window[i])
			next = append(next, window[i], high)
		}
		copy(window, next)
	}
}

func (n narrow) adjacent(window []reg.VecVirtual, i int) (above, below reg.VecVirtual) {
	turned := func(v reg.VecVirtual, by int) reg.VecVirtual {
		result := n.Load(n.lanes.Offset(4 + 4*by))
		build.VPERMD(v, result, result)
		return result
	}
	switch i {
	case 0:
		return turned(window[3], -1), window[1]
	case 3:
		return window[2], turned(window[0], 1)
	}
	return window[i-1], window[i+1]
}

func (n narrow) store(window []reg.VecVirtual, interior reg.VecVirtual, present, future operand.Mem) (upper, lower reg.GPVirtual) {
	eightRows := func(y int, v reg.VecVirtual) reg.GPVirtual {
		differs := build.GP64()
		n.And(interior, v, v)
		n.Move(v, row(future, y))
		build.VPCMPEQB(row(present, y), v, v)
		build.VPMOVMSKB(v, differs.As32())
		build.NOTL(differs.As32())
		return differs
	}
	upper = eightRows(8, n.halves(0x20, window[2], window[3]))
	build.SHLQ(operand.U8(32), upper)
	build.ORQ(eightRows(0, n.halves(0x20, window[0], window[1])), upper)
	return upper, eightRows(16, n.halves(0x31, window[0], window[1]))
}
