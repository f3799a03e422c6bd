// Command circuit writes the vector interpreters of compiled rules.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

//go:generate go run . -out ../../circuit/selections_amd64.s -stubs ../../circuit/selections_amd64.go -pkg circuit

// A register of the machine is 32 words, and an instruction four 32-bit register numbers.
const (
	chunkShift       = 8
	instructionBytes = 16
)

func main() {
	interpreter(logic.AVX2)
	interpreter(logic.AVX512)
	build.Generate()
}

func interpreter(u logic.Unit) {
	name := "selections" + u.Name
	build.TEXT(name, build.NOSPLIT, "func(registers *uint64, code *uint32, instructions int)")
	build.Doc(name + " runs one or more instructions on whole registers.")
	build.Pragma("noescape")
	registers := build.Load(build.Param("registers"), build.GP64())
	code := build.Load(build.Param("code"), build.GP64())
	instructions := build.Load(build.Param("instructions"), build.GP64())

	build.Label("loop")
	address := func(field int) operand.Mem {
		r := build.GP64()
		build.MOVL(operand.Mem{Base: code, Disp: 4 * field}, r.As32())
		build.SHLQ(operand.U8(chunkShift), r)
		build.ADDQ(registers, r)
		return operand.Mem{Base: r}
	}
	to, by, ifSet, ifClear := address(0), address(1), address(2), address(3)
	for at := 0; at < 1<<chunkShift; at += u.Bytes {
		u.Move(u.Select(u.Load(by.Offset(at)), ifSet.Offset(at), u.Load(ifClear.Offset(at))), to.Offset(at))
	}
	build.ADDQ(operand.U8(instructionBytes), code)
	build.DECQ(instructions)
	build.JNZ(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
}
