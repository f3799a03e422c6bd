// Rowstep writes the kernel of package rowstep, which explains it.
package main

//go:generate go run . -pkg rowstep -out ../../rowstep/lookup_amd64.s -stubs ../../rowstep/lookup_amd64.go

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

func main() {
	build.ConstraintExpr("amd64")
	build.TEXT("lookUpAVX512", attr.NOSPLIT, "func(rows []uint64, tables *[4][64]uint8)")
	build.Pragma("noescape")
	u := logic.AVX512
	row := operand.Mem{Base: build.Load(build.Param("rows").Base(), build.GP64())}
	left := build.Load(build.Param("rows").Len(), build.GP64())
	tables := operand.Mem{Base: build.Load(build.Param("tables"), build.GP64())}
	offsets, outcomes, bits, lowThree := u.Load(tables), u.Load(tables.Offset(64)), u.Load(tables.Offset(128)), u.Load(tables.Offset(192))

	// spread gives each cell of a row a byte that starts with its three bits.
	spread := func(ahead int) reg.VecVirtual {
		v := u.Vector()
		build.VPMULTISHIFTQB_BCST(row.Offset(8*ahead), offsets, v)
		return v
	}
	above, middle := spread(0), spread(1)
	build.SUBQ(operand.U8(2), left)
	build.Label("row")
	below, index, alive := spread(2), u.Vector(), build.K()
	build.VPSLLW(operand.U8(3), middle, index)
	build.VPERMB(outcomes, u.Select(lowThree, above, index), index)
	build.VPERMB(bits, below, above)
	build.VPTESTMB(above, index, alive)
	build.KMOVQ(alive, row.Offset(8))
	u.Move(middle, above)
	u.Move(below, middle)
	build.ADDQ(operand.U8(8), row.Base)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("row"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
