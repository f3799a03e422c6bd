// Bytetiles writes the loop of package bytetiles that its type mergeFunc explains.
package main

//go:generate go run . -pkg bytetiles -out ../../bytetiles/rows_amd64.s -stubs ../../bytetiles/rows_amd64.go

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

func main() {
	build.ConstraintExpr("amd64")
	merge(logic.AVX2, rowAVX2)
	merge(logic.AVX512, rowAVX512)
	build.Generate()
}

// A rowMerger emits the merging of one row, and returns bits for its changed and its live cells.
type rowMerger func(row, from operand.Mem) (changed, alive reg.GPVirtual)

func merge(u logic.Unit, prepare func(mask reg.Register) rowMerger) {
	build.TEXT("merge"+u.Name, attr.NOSPLIT,
		"func(rows [][64]uint8, live *uint64, from *uint8, stride int, mask uint64) (columns, changedRows uint64, growth int)")
	build.Pragma("noescape")
	param := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	zero := func() reg.GPVirtual {
		r := build.GP64()
		build.XORL(r.As32(), r.As32())
		return r
	}
	mergeRow := prepare(param("mask"))
	row := operand.Mem{Base: build.Load(build.Param("rows").Base(), build.GP64())}
	count := build.Load(build.Param("rows").Len(), build.GP64())
	from, stride, y := operand.Mem{Base: param("from")}, param("stride"), zero()
	live := operand.Mem{Base: param("live")}.Idx(y, 8)
	columns, changedRows, growth := zero(), zero(), zero()

	build.Label("row")
	changed, alive := mergeRow(row, from)
	build.ORQ(changed, columns)
	build.NEGQ(changed) // sets the carry unless it is 0
	build.SBBQ(changed, changed)
	build.NEGQ(changed)
	build.SHLXQ(y, changed, changed)
	build.ORQ(changed, changedRows)
	build.POPCNTQ(live, changed)
	build.SUBQ(changed, growth)
	build.MOVQ(alive, live)
	build.POPCNTQ(alive, alive)
	build.ADDQ(alive, growth)
	build.ADDQ(operand.U8(64), row.Base)
	build.ADDQ(stride, from.Base)
	build.INCQ(y)
	build.CMPQ(y, count)
	build.JLT(operand.LabelRef("row"))

	build.Store(columns, build.Return("columns"))
	build.Store(changedRows, build.Return("changedRows"))
	build.Store(growth, build.Return("growth"))
	build.VZEROUPPER()
	build.RET()
}

func rowAVX512(mask reg.Register) rowMerger {
	u, columns := logic.AVX512, build.K()
	build.KMOVQ(mask, columns)
	return func(row, from operand.Mem) (changed, alive reg.GPVirtual) {
		old, next, bits := u.Load(row), u.Vector(), build.K()
		changed, alive = build.GP64(), build.GP64()
		build.VPBLENDMB(from, old, columns, next)
		u.Move(next, row)
		build.VPCMPB(operand.U8(4), old, next, bits) // not equal
		build.KMOVQ(bits, changed)
		build.VPTESTMB(next, next, bits)
		build.KMOVQ(bits, alive)
		return changed, alive
	}
}

func rowAVX2(mask reg.Register) rowMerger {
	u := logic.AVX2
	// Each bit of the mask becomes the top bit of a byte.
	var columns [2]reg.VecVirtual
	tops, spread := build.GP64(), build.AllocLocal(64)
	build.MOVQ(operand.U64(0x8080_8080_8080_8080), tops)
	for i := range 8 {
		bytes := build.GP64()
		build.PDEPQ(tops, mask, bytes)
		build.MOVQ(bytes, spread.Offset(8*i))
		build.SHRQ(operand.U8(8), mask)
	}
	for half := range columns {
		columns[half] = u.Load(spread.Offset(32 * half))
	}
	zero := u.Vector()
	u.Xor(zero, zero, zero)
	return func(row, from operand.Mem) (changed, alive reg.GPVirtual) {
		var old, next [2]reg.VecVirtual
		for half := range columns {
			old[half], next[half] = u.Load(row.Offset(32*half)), u.Vector()
			build.VPBLENDVB(columns[half], from.Offset(32*half), old[half], next[half])
			u.Move(next[half], row.Offset(32*half))
		}
		differing := func(other [2]reg.VecVirtual) reg.GPVirtual {
			bits, same := [2]reg.GPVirtual{build.GP64(), build.GP64()}, u.Vector()
			for half := range bits {
				build.VPCMPEQB(other[half], next[half], same)
				build.VPMOVMSKB(same, bits[half].As32())
			}
			build.SHLQ(operand.U8(32), bits[1])
			build.ORQ(bits[1], bits[0])
			build.NOTQ(bits[0])
			return bits[0]
		}
		return differing(old), differing([2]reg.VecVirtual{zero, zero})
	}
}
