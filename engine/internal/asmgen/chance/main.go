// Command chance writes the vector twins of life's drawPortable.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

//go:generate go run . -out ../../../life/draw_amd64.s -stubs ../../../life/draw_amd64.go -pkg life

// These mirror life's lottery.go.
const (
	firstMultiplier, secondMultiplier = 0x85ebca6b, 0xc2b2ae35
	digitBytes                        = 8
	// sureDigits are compared without asking whether any cell is undecided, which is hard to predict.
	sureDigits = 10
)

func main() {
	draw(logic.AVX2)
	draw(logic.AVX512)
	build.Generate()
}

// repeated returns a vector with the 32 bits at from in every lane.
func repeated(u logic.Unit, from operand.Op) reg.VecVirtual {
	v := u.Vector()
	build.VPBROADCASTD(from, v)
	return v
}

func constant(u logic.Unit, n uint32) reg.VecVirtual {
	scalar := build.GP32()
	build.MOVL(operand.U32(n), scalar)
	return spread(u, scalar)
}

// spread is repeated for a general register.
func spread(u logic.Unit, scalar reg.Register) reg.VecVirtual {
	low := build.XMM()
	build.VMOVD(scalar, low)
	return repeated(u, low)
}

func draw(u logic.Unit) {
	name := "draw" + u.Name
	build.TEXT(name, build.NOSPLIT, "func(next, old, columns *uint64, words int, rowA, rowB, always uint32, digits *uint32, count int)")
	build.Doc(name + " is drawPortable for a whole number of vectors.")
	build.Pragma("noescape")
	param := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	next, old, free, words, digits, count := param("next"), param("old"), param("columns"), param("words"), param("digits"), param("count")
	rowA, rowB := spread(u, build.Load(build.Param("rowA"), build.GP32())), spread(u, build.Load(build.Param("rowB"), build.GP32()))
	always := spread(u, build.Load(build.Param("always"), build.GP32()))
	first, second := constant(u, firstMultiplier), constant(u, secondMultiplier)
	at, digit, keysA, keysB := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	build.LEAQ(operand.Mem{Base: free}.Idx(words, 8), keysA)
	build.LEAQ(operand.Mem{Base: keysA}.Idx(words, 8), keysB)
	build.XORL(at.As32(), at.As32())
	vector := func(base reg.Register) operand.Mem { return operand.Mem{Base: base}.Idx(at, 8) }

	build.Label("vector")
	cells, undecided, a, b := u.Load(vector(next)), u.Vector(), u.Vector(), u.Vector()
	u.And(vector(free), u.Or(always, u.Xor(vector(old), cells, undecided), undecided), undecided)
	build.VPADDD(vector(keysA), rowA, a)
	u.Xor(vector(keysB), rowB, b)
	build.XORL(digit.As32(), digit.As32())

	build.Label("digit")
	entry := operand.Mem{Base: digits}.Idx(digit, digitBytes)
	drawn, ones, high := repeated(u, entry), repeated(u, entry.Offset(4)), u.Vector()
	build.VPMULLD(first, u.Xor(a, drawn, drawn), drawn)
	build.VPSRLD(operand.U8(16), drawn, high)
	build.VPADDD(b, u.Xor(high, drawn, drawn), drawn)
	build.VPMULLD(second, drawn, drawn)
	build.VPSRLD(operand.U8(16), drawn, high)
	if u.Ternary {
		differs := u.Apply(logic.A^logic.B^logic.C, drawn, high, ones)
		u.Apply(logic.A^logic.B&logic.C, cells, u.And(ones, differs, ones), undecided)
		u.AndNot(undecided, differs, undecided)
	} else {
		decided := u.And(undecided, u.Xor(ones, u.Xor(high, drawn, drawn), drawn), drawn)
		u.Xor(decided, undecided, undecided)
		u.Xor(u.And(decided, ones, ones), cells, cells)
	}
	build.INCQ(digit)
	build.CMPQ(digit, count)
	build.JEQ(operand.LabelRef("decided"))
	build.CMPQ(digit, operand.U8(sureDigits))
	build.JLT(operand.LabelRef("digit"))
	if u.Ternary {
		build.VPTESTMD(undecided, undecided, reg.K1)
		build.KORTESTW(reg.K1, reg.K1)
	} else {
		build.VPTEST(undecided, undecided)
	}
	build.JNZ(operand.LabelRef("digit"))

	build.Label("decided")
	u.Move(cells, vector(next))
	build.ADDQ(operand.U8(u.Bytes/8), at)
	build.CMPQ(at, words)
	build.JLT(operand.LabelRef("vector"))
	build.VZEROUPPER()
	build.RET()
}
