package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

// ageBlockWords is how many words the function takes at a time.
const ageBlockWords = 16

// age writes the vector twin of life's agePortable.
func age(u logic.Unit) {
	build.TEXT("age"+u.Name, attr.NOSPLIT, "func(next, cells *uint64, words int, planes []*uint64, oldest int)")
	build.Doc("age" + u.Name + " is agePortable for one or more blocks of sixteen words.")
	build.Pragma("noescape")
	param := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	planes := operand.Mem{Base: build.Load(build.Param("planes").Base(), build.GP64())}
	count := build.Load(build.Param("planes").Len(), build.GP64())
	next, cells, words, oldest, at, flags := param("next"), param("cells"), param("words"), param("oldest"), build.GP64(), build.GP64()
	build.MOVQ(planes, flags)
	build.ADDQ(oldest, oldest) // so that its bits match the planes
	build.XORL(at.As32(), at.As32())
	vector := func(base reg.Register, i int) operand.Mem {
		return operand.Mem{Base: base, Disp: i * u.Bytes}.Idx(at, 8)
	}
	eachDigit := func(label string, body func(k, digit reg.Register)) {
		k, digit := build.GP64(), build.GP64()
		build.MOVQ(operand.U32(1), k)
		build.JMP(operand.LabelRef(label + "Next"))
		build.Label(label)
		build.MOVQ(planes.Idx(k, 8), digit)
		body(k, digit)
		build.INCQ(k)
		build.Label(label + "Next")
		build.CMPQ(k, count)
		build.JLT(operand.LabelRef(label))
	}

	build.Label("block")
	n := 8 * ageBlockWords / u.Bytes
	dying, ending, carry := make([]reg.VecVirtual, n), make([]reg.VecVirtual, n), make([]reg.VecVirtual, n)
	for i := range n {
		dying[i] = u.Load(vector(flags, i))
		ending[i], carry[i] = u.Load(dying[i]), u.Load(dying[i])
	}
	eachDigit("compare", func(k, digit reg.Register) {
		build.BTQ(k, oldest)
		build.JCC(operand.LabelRef("compared"))
		for i := range n {
			u.And(vector(digit, i), ending[i], ending[i])
		}
		build.Label("compared")
	})
	eachDigit("add", func(_, digit reg.Register) {
		for i := range n {
			old, sum := u.Load(vector(digit, i)), u.Vector()
			u.Move(u.AndNot(u.Xor(old, carry[i], sum), ending[i], sum), vector(digit, i))
			u.And(old, carry[i], carry[i])
		}
	})
	for i := range n {
		lives := u.Load(vector(next, i))
		dies := u.AndNot(vector(cells, i), lives, carry[i])
		u.Move(u.AndNot(lives, dying[i], lives), vector(next, i))
		u.Move(u.Or(u.AndNot(dying[i], ending[i], dying[i]), dies, dies), vector(flags, i))
	}
	build.ADDQ(operand.U8(ageBlockWords), at)
	build.CMPQ(at, words)
	build.JLT(operand.LabelRef("block"))
	build.VZEROUPPER()
	build.RET()
}
