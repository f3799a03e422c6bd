package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

// countFunction emits a function that counts the set bits in blocks of sixteen
// words. setUp runs once, and returns what counts one block into 64-bit lanes.
func countFunction(u logic.Unit, setUp func() func(block operand.Mem) reg.VecVirtual) {
	name := "countBlocks" + u.Name
	build.TEXT(name, build.NOSPLIT, "func(words *uint64, blocks int) int64")
	build.Doc(name + " counts the set bits in one or more blocks of sixteen words.")
	build.Pragma("noescape")
	words := build.Load(build.Param("words"), build.GP64())
	blocks := build.Load(build.Param("blocks"), build.GP64())
	total := zeros(u)
	countBlock := setUp()

	build.Label("loop")
	build.VPADDQ(countBlock(operand.Mem{Base: words}), total, total)
	build.ADDQ(operand.U32(128), words)
	build.DECQ(blocks)
	build.JNZ(operand.LabelRef("loop"))

	upper := build.YMM()
	if u.Bytes == 64 {
		build.VEXTRACTI64X4(operand.U8(1), total, upper)
		build.VPADDQ(upper, total.AsY(), total.AsY())
	}
	build.VEXTRACTI128(operand.U8(1), total.AsY(), upper.AsX())
	build.VPADDQ(upper.AsX(), total.AsX(), total.AsX())
	build.VPSRLDQ(operand.U8(8), total.AsX(), upper.AsX())
	build.VPADDQ(upper.AsX(), total.AsX(), total.AsX())
	result := build.GP64()
	build.VMOVQ(total.AsX(), result)
	build.VZEROUPPER()
	build.Store(result, build.ReturnIndex(0))
	build.RET()
}

func zeros(u logic.Unit) reg.VecVirtual {
	v := u.Vector()
	return u.Xor(v, v, v)
}

func countAVX512() {
	u := logic.AVX512
	countFunction(u, func() func(operand.Mem) reg.VecVirtual {
		return func(block operand.Mem) reg.VecVirtual {
			low, high := u.Vector(), u.Vector()
			build.VPOPCNTQ(block, low)
			build.VPOPCNTQ(block.Offset(64), high)
			build.VPADDQ(high, low, low)
			return low
		}
	})
}

// countAVX2 has no instruction for it, and looks up each half of each byte in a table.
func countAVX2() {
	u := logic.AVX2
	tables := build.GLOBL("nibbleTables", build.RODATA|build.NOPTR)
	for i, word := range []uint64{0x03020201_02010100, 0x04030302_03020201, 0x0f0f0f0f_0f0f0f0f} {
		build.DATA(8*i, operand.U64(word))
	}
	countFunction(u, func() func(operand.Mem) reg.VecVirtual {
		counts, lowNibbles, zero := u.Vector(), u.Broadcast(tables.Offset(16)), zeros(u)
		build.VBROADCASTI128(tables, counts)
		return func(block operand.Mem) reg.VecVirtual {
			bytes := zeros(u)
			for offset := 0; offset < 128; offset += u.Bytes {
				low, high := u.Load(block.Offset(offset)), u.Vector()
				build.VPSRLQ(operand.U8(4), low, high)
				for _, nibbles := range []reg.VecVirtual{low, high} {
					build.VPSHUFB(u.And(lowNibbles, nibbles, nibbles), counts, nibbles)
					build.VPADDB(nibbles, bytes, bytes)
				}
			}
			build.VPSADBW(zero, bytes, bytes)
			return bytes
		}
	})
}
