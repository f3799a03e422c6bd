// Package logic emits the bit-sliced arithmetic that every Life kernel needs.
// Each bit of a vector is one cell, and a number is held as one vector per
// binary digit. Where the cells come from is left to the caller.
package logic

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A Unit is an instruction set at one vector width.
type Unit struct {
	Name    string // suffix for the names of functions
	Bytes   int    // width of a vector
	Ternary bool   // has the AVX-512 instructions, VPTERNLOG above all
}

// The units that kernels are written for.
var (
	AVX2       = Unit{"AVX2", 32, false}
	AVX512     = Unit{"AVX512", 64, true}
	AVX512Half = Unit{"AVX512Half", 32, true}
)

// The truth tables of the three operands of Unit.Apply. Any expression in them,
// such as A&B|^C, is the truth table of that expression.
const (
	A Table = 0xf0
	B Table = 0xcc
	C Table = 0xaa
)

// A Table is the truth table of a function of three bits.
type Table uint8

// Vector returns a new register.
func (u Unit) Vector() reg.VecVirtual {
	if u.Bytes == 64 {
		return build.ZMM()
	}
	return build.YMM()
}

// Move copies a vector between registers or to or from memory of any alignment.
func (u Unit) Move(from, to operand.Op) {
	if u.Ternary {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

// Load returns a new register holding a copy of a register or of memory.
func (u Unit) Load(from operand.Op) reg.VecVirtual {
	v := u.Vector()
	u.Move(from, v)
	return v
}

// Broadcast returns a new register with the 64-bit word at from in every lane.
func (u Unit) Broadcast(from operand.Mem) reg.VecVirtual {
	v := u.Vector()
	build.VPBROADCASTQ(from, v)
	return v
}

// And sets to = a & b and returns it. As in Or, Xor and AndNot, only a may be in memory.
func (u Unit) And(a, b operand.Op, to reg.VecVirtual) reg.VecVirtual {
	return u.binary(build.VPAND, build.VPANDQ, a, b, to)
}

// Or sets to = a | b and returns it.
func (u Unit) Or(a, b operand.Op, to reg.VecVirtual) reg.VecVirtual {
	return u.binary(build.VPOR, build.VPORQ, a, b, to)
}

// Xor sets to = a ^ b and returns it.
func (u Unit) Xor(a, b operand.Op, to reg.VecVirtual) reg.VecVirtual {
	return u.binary(build.VPXOR, build.VPXORQ, a, b, to)
}

// AndNot sets to = a &^ b and returns it.
func (u Unit) AndNot(a, b operand.Op, to reg.VecVirtual) reg.VecVirtual {
	return u.binary(build.VPANDN, build.VPANDNQ, a, b, to)
}

func (u Unit) binary(vex func(a, b, to operand.Op), evex func(...operand.Op), a, b operand.Op, to reg.VecVirtual) reg.VecVirtual {
	if u.Ternary {
		evex(a, b, to)
	} else {
		vex(a, b, to)
	}
	return to
}

// Apply overwrites a with f(a, b, c) and returns it. It needs a Ternary unit.
// c may be in memory.
func (u Unit) Apply(f Table, a, b reg.VecVirtual, c operand.Op) reg.VecVirtual {
	build.VPTERNLOGQ(operand.U8(f), c, b, a)
	return a
}

// Select overwrites ifClear with ifSet where mask is set, and returns it.
// Either mask or ifSet may be in memory.
func (u Unit) Select(mask, ifSet operand.Op, ifClear reg.VecVirtual) reg.VecVirtual {
	if !u.Ternary {
		change := u.Xor(ifSet, ifClear, u.Vector())
		return u.Xor(u.And(mask, change, change), ifClear, ifClear)
	}
	if m, ok := mask.(reg.VecVirtual); ok {
		return u.Apply(B&C|^B&A, ifClear, m, ifSet)
	}
	return u.Apply(C&B|^C&A, ifClear, ifSet.(reg.VecVirtual), mask)
}
