// Bytestep writes the inner loops of package bytestep, whose type vectors explains them.
package main

//go:generate go run . -pkg bytestep -out ../../bytestep/loops_amd64.s -stubs ../../bytestep/loops_amd64.go

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

func main() {
	build.ConstraintExpr("amd64")
	for _, u := range []logic.Unit{logic.AVX2, logic.AVX512} {
		lookUp(u)
		gather(u)
		accumulate(u)
		judge(u)
	}
	decay()
	build.Generate()
}

func function(name, signature string) {
	build.TEXT(name, attr.NOSPLIT, signature)
	build.Pragma("noescape")
}

func base(name string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(name).Base(), build.GP64())}
}

func length(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

func scalar(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// eachBlock runs body for every so many of n items, at least once, and then returns from the function.
func eachBlock(n reg.Register, items int, body func(index reg.Register), finish ...func()) {
	index := build.GP64()
	build.XORL(index.As32(), index.As32())
	build.Label("block")
	body(index)
	build.ADDQ(operand.U8(items), index)
	build.CMPQ(index, n)
	build.JLT(operand.LabelRef("block"))
	for _, f := range finish {
		f()
	}
	build.VZEROUPPER()
	build.RET()
}

// eachItem runs body for the items, of the given size, of a slice that is a parameter.
func eachItem(name string, size int, body func(item operand.Mem)) {
	item, left := base(name), length(name)
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef(name + "Done"))
	build.Label(name + "Item")
	body(item)
	build.ADDQ(operand.U32(size), item.Base)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(name + "Item"))
	build.Label(name + "Done")
}

func zeros(u logic.Unit, n int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, n)
	for i := range vectors {
		vectors[i] = u.Vector()
		u.Xor(vectors[i], vectors[i], vectors[i])
	}
	return vectors
}

// repeated returns a vector with a 32-bit word in every lane.
func repeated(u logic.Unit, word uint32) reg.VecVirtual {
	gp, v := build.GP32(), u.Vector()
	build.MOVL(operand.U32(word), gp)
	build.VMOVD(gp, v.AsX())
	build.VPBROADCASTD(v.AsX(), v)
	return v
}

// The layout of a table.
const tableSize, tableOffset, tableBytes = 256, 264, 272

func lookUp(u logic.Unit) {
	function("lookUp"+u.Name, "func(dst, src []uint8, tables *byte, count int)")
	dst, src := base("dst"), base("src")
	var sixteen, bias reg.VecVirtual
	if !u.Ternary {
		sixteen, bias = repeated(u, 0x10101010), repeated(u, 0x70707070)
	}
	eachBlock(length("dst"), 64, func(index reg.Register) {
		at := zeros(u, 64/u.Bytes)
		table, left, input := operand.Mem{Base: scalar("tables")}, scalar("count"), build.GP64()
		build.Label("table")
		build.MOVQ(table.Offset(tableOffset), input)
		build.ADDQ(index, input)
		for i, v := range at {
			build.VPADDB(src.Idx(input, 1).Offset(i*u.Bytes), v, v)
		}
		if u.Ternary {
			permute(u, table, at[0])
		} else {
			shuffle(u, table, at, sixteen, bias)
		}
		build.ADDQ(operand.U32(tableBytes), table.Base)
		build.DECQ(left)
		build.JNZ(operand.LabelRef("table"))
		for i, v := range at {
			u.Move(v, dst.Idx(index, 1).Offset(i*u.Bytes))
		}
	})
}

// permute replaces indices with a table's entries, 128 of which fit one instruction.
func permute(u logic.Unit, table operand.Mem, at reg.VecVirtual) {
	build.CMPQ(table.Offset(tableSize), operand.U32(128))
	build.JGT(operand.LabelRef("large"))
	build.VPERMI2B(table.Offset(64), u.Load(table), at)
	build.JMP(operand.LabelRef("found"))
	build.Label("large")
	upper, high := build.K(), u.Load(table.Offset(128))
	build.VPMOVB2M(at, upper)
	build.VPERMT2B(table.Offset(192), at, high)
	build.VPERMI2B(table.Offset(64), u.Load(table), at)
	build.VMOVDQU8(high, upper, at)
	build.Label("found")
}

// shuffle does the same 16 entries at a time. The bias sets the top bit of any
// index past those, which makes the shuffle give 0.
func shuffle(u logic.Unit, table operand.Mem, at []reg.VecVirtual, sixteen, bias reg.VecVirtual) {
	found, done := zeros(u, len(at)), build.GP64()
	build.XORL(done.As32(), done.As32())
	build.Label("part")
	entries := u.Vector()
	build.VBROADCASTI128(table.Idx(done, 1), entries)
	for i, v := range at {
		some := u.Vector()
		build.VPADDUSB(bias, v, some)
		build.VPSHUFB(some, entries, some)
		u.Or(some, found[i], found[i])
		build.VPSUBB(sixteen, v, v)
	}
	build.ADDQ(operand.U8(16), done)
	build.CMPQ(done, table.Offset(tableSize))
	build.JLT(operand.LabelRef("part"))
	for i, v := range at {
		u.Move(found[i], v)
	}
}

func gather(u logic.Unit) {
	function("gather"+u.Name, "func(dst, src []uint8, inputs []struct{ table *uint16; offset int }, states int)")
	const blockCells = 32
	lanes, dst, src := u.Bytes/4, base("dst"), base("src")
	states, highest, lowHalf := u.Vector(), repeated(u, 1), repeated(u, 0xffff)
	build.VMOVQ(scalar("states"), states.AsX())
	build.VPBROADCASTD(states.AsX(), states)
	build.VPSUBD(highest, states, highest)
	eachBlock(length("dst"), blockCells, func(index reg.Register) {
		at := zeros(u, blockCells/lanes)
		eachItem("inputs", 16, func(input operand.Mem) {
			offset, table := build.GP64(), build.GP64()
			build.MOVQ(input.Offset(8), offset)
			build.ADDQ(index, offset)
			for i, v := range at {
				cells := u.Vector()
				build.VPMOVZXBD(src.Idx(offset, 1).Offset(i*lanes), cells)
				build.VPMINUD(highest, cells, cells)
				build.VPMULLD(states, v, v)
				build.VPADDD(cells, v, v)
			}
			build.MOVQ(input, table)
			build.TESTQ(table, table)
			build.JZ(operand.LabelRef("merged"))
			for _, v := range at {
				u.And(lowHalf, gathered(u, operand.Mem{Base: table, Index: v, Scale: 2}), v)
			}
			build.Label("merged")
		})
		if u.Ternary {
			for i, v := range at {
				build.VPMOVDB(v, dst.Idx(index, 1).Offset(i*lanes))
			}
			return
		}
		build.VPACKUSDW(at[1], at[0], at[0])
		build.VPACKUSDW(at[3], at[2], at[2])
		build.VPACKUSWB(at[2], at[0], at[0])
		u.Move(unscrambled(at[0]), dst.Idx(index, 1))
	})
}

// gathered returns the 32-bit words at a vector of addresses.
func gathered(u logic.Unit, from operand.Mem) reg.VecVirtual {
	words := zeros(u, 1)[0]
	if u.Ternary {
		all := build.K()
		build.KXNORW(all, all, all)
		build.VPGATHERDD(from, all, words)
		return words
	}
	all := u.Vector()
	build.VPCMPEQD(all, all, all)
	build.VPGATHERDD(all, from, words)
	return words
}

// unscrambled mends what packing 32-bit words to bytes gives with AVX2. That works
// within halves, and leaves the groups of four in the order 0 2 4 6 1 3 5 7.
func unscrambled(bytes reg.VecVirtual) reg.VecVirtual {
	order, gp := build.YMM(), build.GP64()
	build.MOVQ(operand.U64(0x07_03_06_02_05_01_04_00), gp)
	build.VMOVQ(gp, order.AsX())
	build.VPMOVZXBD(order.AsX(), order)
	build.VPERMD(bytes, order, bytes)
	return bytes
}

func decay() {
	u := logic.AVX2
	function("decayAVX2", "func(lives, cells []uint8, states int)")
	lives, cells := base("lives"), base("cells")
	one, states := repeated(u, 0x01010101), u.Vector()
	build.VMOVQ(scalar("states"), states.AsX())
	build.VPBROADCASTB(states.AsX(), states)
	eachBlock(length("lives"), u.Bytes, func(index reg.Register) {
		state, next, young, over := u.Load(cells.Idx(index, 1)), u.Vector(), u.Vector(), u.Vector()
		build.VPMINUB(one, state, young)
		build.VPADDB(young, state, next) // 0 stays 0
		build.VPCMPEQB(states, next, over)
		u.AndNot(next, over, next)
		build.VPCMPEQB(young, state, young)
		u.And(lives.Idx(index, 1), young, young)
		build.VPCMPEQB(one, young, young)
		build.VPBLENDVB(young, one, next, next)
		u.Move(next, lives.Idx(index, 1))
	})
}
