// Tiles writes the kernels of package tiles, which says what they must do and
// has the same in plain Go.
package main

//go:generate go run . -pkg tiles -out ../../tiles/vector_amd64.s -stubs ../../tiles/vector_amd64.go

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

// The layout of a tile.
const (
	side, margin = 24, 4
	rowBytes     = 4
	tileShift    = 8 // a tile is 256 bytes
	oddShift     = 7 // and its odd buffer starts half way
	linksOffset  = side * rowBytes
	queuedOffset = 240
)

// The order of a tile's links.
const (
	northWest = iota
	north
	northEast
	west
	east
	southWest
	south
	southEast
)

func main() {
	build.ConstraintExpr("amd64")
	lists := directionLists()
	for _, f := range []frame{wide{logic.AVX512}, narrow{logic.AVX2}} {
		kernel(f, "conway", lists)
		kernel(f, "totalistic", lists)
	}
	build.Generate()
}

// directionLists tabulates, for each set of directions, its members as bytes.
func directionLists() operand.Mem {
	table := build.GLOBL("directionLists", attr.RODATA|attr.NOPTR)
	for set := range 256 {
		var list uint64
		for d := southEast; d >= 0; d-- {
			if set>>d&1 != 0 {
				list = list<<8 | uint64(d)
			}
		}
		build.DATA(8*set, operand.U64(list))
	}
	return table
}

func parameter(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// local returns a place on the stack that holds a constant, to spare registers.
func local(value uint64) operand.Mem {
	m, r := build.AllocLocal(8), build.GP64()
	build.MOVQ(operand.U64(value), r)
	build.MOVQ(r, m)
	return m
}

func kernel(f frame, rule string, lists operand.Mem) {
	u := f.unit()
	build.TEXT(rule+u.Name, 0, "func(tiles, queue *uint32, n int, signals *uint32, parity, stride int, masks *[20]uint64) (changed, sent int)")
	build.Pragma("noescape")
	next := func(t logic.Total, cell reg.VecVirtual) reg.VecVirtual { return u.Life(t, cell) }
	if rule != "conway" {
		masks := spreadMasks(u)
		next = func(t logic.Total, cell reg.VecVirtual) reg.VecVirtual {
			return u.Totalistic(t, cell, func(i int) operand.Op { return masks[i] })
		}
	}
	interior := u.Broadcast(local((1<<side - 1) << margin * (1<<32 + 1)))
	herald := newHerald(lists)

	from, parity := parameter("tiles"), parameter("parity")
	build.SHLQ(operand.U8(oddShift), parity)
	build.ADDQ(parity, from)
	queue, end := parameter("queue"), parameter("n")
	build.LEAQ(operand.Mem{Base: queue, Index: end, Scale: 4}, end)

	build.Label("tile")
	id, present, start := build.GP64(), build.GP64(), build.GP64()
	build.MOVL(operand.Mem{Base: queue}, id.As32())
	build.MOVQ(id, present)
	build.SHLQ(operand.U8(tileShift), present)
	build.Load(build.Param("tiles"), start)
	build.ADDQ(present, start)
	build.ADDQ(from, present)
	window := gather(f, present, func(direction int) reg.Register {
		r := build.GP64()
		build.MOVL(operand.Mem{Base: start, Disp: linksOffset + 4*direction}, r.As32())
		build.SHLQ(operand.U8(tileShift), r)
		build.ADDQ(from, r)
		return r
	})

	generations := parameter("stride")
	build.Label("generation")
	step(f, window, next)
	build.DECQ(generations)
	build.JNZ(operand.LabelRef("generation"))

	// The other buffer is at start + (start + 128 - present).
	future := build.GP64()
	build.LEAQ(operand.Mem{Base: start, Index: start, Scale: 1, Disp: 1 << oddShift}, future)
	build.SUBQ(present, future)
	upper, lower := f.store(window, interior, present, future)
	herald.announce(id, start, upper, lower)

	build.ADDQ(operand.U8(4), queue)
	build.CMPQ(queue, end)
	build.JB(operand.LabelRef("tile"))
	herald.finish()
	build.VZEROUPPER()
	build.RET()
}

// spreadMasks broadcasts the rule's masks: into registers if there are enough,
// and otherwise onto the stack.
func spreadMasks(u logic.Unit) (masks [20]operand.Op) {
	table := parameter("masks")
	for i := range masks {
		masks[i] = u.Broadcast(operand.Mem{Base: table, Disp: 8 * i})
		if !u.Ternary || i >= 14 {
			spilt := build.AllocLocal(u.Bytes)
			u.Move(masks[i], spilt)
			masks[i] = spilt
		}
	}
	return masks
}

// gather loads the window of the tile whose cells are at present.
func gather(f frame, present reg.Register, beside func(direction int) reg.Register) []reg.VecVirtual {
	u := f.unit()
	window := f.load(beside(north), present, beside(south))
	for i, v := range f.load(beside(northWest), beside(west), beside(southWest)) {
		build.VPSRLD(operand.U8(side), v, v)
		u.Or(v, window[i], window[i])
	}
	for i, v := range f.load(beside(northEast), beside(east), beside(southEast)) {
		build.VPSLLD(operand.U8(side), v, v)
		u.Or(v, window[i], window[i])
	}
	return window
}

// step advances the window by one generation. Rows are summed first, because
// moving between rows costs more than moving along one.
func step(f frame, window []reg.VecVirtual, next func(logic.Total, reg.VecVirtual) reg.VecVirtual) {
	u := f.unit()
	across := func(v reg.VecVirtual) logic.Sum {
		left, right := u.Vector(), u.Vector()
		build.VPSLLD(operand.U8(1), v, left)
		build.VPSRLD(operand.U8(1), v, right)
		return u.Add(left, right, v)
	}
	var results []reg.VecVirtual
	for i, cells := range window {
		above, below := f.adjacent(window, i)
		column := u.Add(above, below, cells)
		ones, twos := across(column.Ones), across(column.Twos)
		total := logic.Total{Ones: ones.Ones, TwosA: ones.Twos, TwosB: twos.Ones, Fours: twos.Twos}
		results = append(results, next(total, cells))
	}
	for i, v := range results {
		u.Move(v, window[i])
	}
}
