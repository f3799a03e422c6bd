// Folded writes the kernels of package folded, which explains them.
package main

//go:generate go run . -pkg folded -out ../../folded/kernels_amd64.s -stubs ../../folded/kernels_amd64.go

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

func main() {
	build.ConstraintExpr("amd64")
	for _, u := range []logic.Unit{logic.AVX2, logic.AVX512} {
		step(u, true)
		step(u, false)
	}
	fold()
	unfold()
	moveBits()
	build.Generate()
}

func function(name, signature, doc string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Doc(name + " " + doc)
	build.Pragma("noescape")
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// repeat goes back to a label until count has run down, and then returns.
func repeat(label string, count reg.Register) {
	build.DECQ(count)
	build.JNZ(operand.LabelRef(label))
	build.VZEROUPPER()
	build.RET()
}

// everyByte returns a vector that has the low byte of r in each of its own.
func everyByte(r reg.Register) reg.VecVirtual {
	v := build.YMM()
	build.VMOVQ(r, v.AsX())
	build.VPBROADCASTB(v.AsX(), v)
	return v
}

func moveBits() {
	function("moveBitsAVX2", "func(dst, src *byte, vectors, left, right, mask int)",
		"shifts each byte of src left and then right, and copies the bits in mask to dst.")
	u := logic.AVX2
	dst, src, vectors := operand.Mem{Base: param("dst")}, operand.Mem{Base: param("src")}, param("vectors")
	left, right, mask := build.XMM(), build.XMM(), everyByte(param("mask"))
	build.VMOVQ(param("left"), left)
	build.VMOVQ(param("right"), right)
	build.Label("vector")
	moved := u.Load(src)
	build.VPSLLQ(left, moved, moved)
	build.VPSRLQ(right, moved, moved)
	u.Move(u.Select(mask, moved, u.Load(dst)), dst)
	build.ADDQ(operand.U8(32), src.Base)
	build.ADDQ(operand.U8(32), dst.Base)
	repeat("vector", vectors)
}
