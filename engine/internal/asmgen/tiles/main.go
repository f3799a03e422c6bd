// Tiles writes the kernels of package tiles, which says what they must do and
// has the same in plain Go.
package main

//go:generate go run . -pkg tiles -out ../../tiles/vector_amd64.s -stubs ../../tiles/vector_amd64.go

import (
	"strconv"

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
	tileBytes    = 256
	oddShift     = 7 // the odd buffer starts half way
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
	for _, f := range []frame{wide{logic.AVX512}, newNarrow()} {
		kernel(f, "conway", "masks *[20]uint64", conway, lists)
		kernel(f, "totalistic", "masks *[20]uint64", totalistic, lists)
	}
	kernel(wide{logic.AVX512}, "table", "tables *[4][64]uint8", byTable, lists)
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

// A method emits the set-up for one kind of rule, and returns its stepper.
type method func(frame) stepper

// A stepper advances windows by a stride, in a loop that takes the given label.
type stepper func(windows [][]reg.VecVirtual, label string)

// repeat emits a loop that runs once for each generation of the stride.
func repeat(label string, generation func()) {
	left := parameter("stride")
	build.Label(label)
	generation()
	build.DECQ(left)
	build.JNZ(operand.LabelRef(label))
}

// A circuit returns the next state of cells, given those above and below them.
type circuit func(above, cells, below reg.VecVirtual) reg.VecVirtual

func conway(f frame) stepper {
	u := f.unit()
	return byCounting(f, func(above, cells, below reg.VecVirtual) reg.VecVirtual {
		if u.Ternary {
			return u.Life(count(u, above, cells, below), cells)
		}
		column, ends, left := u.NewSum(), u.NewSum(), u.NewSum()
		u.AddInto(column, ends, above, below, cells)
		beside(column.Ones, left.Ones, column.Ones)
		beside(column.Twos, left.Twos, column.Twos)
		return u.LifeOfNeighbours(left, ends, column, cells)
	})
}

func totalistic(f frame) stepper {
	u := f.unit()
	masks := spreadMasks(u)
	return byCounting(f, func(above, cells, below reg.VecVirtual) reg.VecVirtual {
		return u.Totalistic(count(u, above, cells, below), cells, func(i int) operand.Op { return masks[i] })
	})
}

func byCounting(f frame, next circuit) stepper {
	return func(windows [][]reg.VecVirtual, label string) {
		for _, window := range windows {
			f.arrange(window)
		}
		repeat(label, func() {
			for _, window := range windows {
				step(f, window, next)
			}
		})
		for _, window := range windows {
			f.arrange(window)
		}
	}
}

// kernel emits a function whose last parameter, rule, is for its method to read.
func kernel(f frame, name, rule string, prepare method, lists operand.Mem) {
	u := f.unit()
	build.TEXT(name+u.Name, 0, "func(tiles, queue *uint32, n int, signals *uint32, parity, stride int, "+rule+") (changed, sent int)")
	build.Pragma("noescape")
	advance := prepare(f)
	interior := u.Broadcast(local((1<<side - 1) << margin * (1<<32 + 1)))
	herald := newHerald(lists)

	from, parity := parameter("tiles"), parameter("parity")
	build.SHLQ(operand.U8(oddShift), parity)
	build.ADDQ(parity, from)
	queue, end := parameter("queue"), parameter("n")
	build.LEAQ(operand.Mem{Base: queue, Index: end, Scale: 4}, end)

	// One tile is a long chain of operations that wait for each other, so two go
	// together where there are registers for it.
	for together := f.together(); together > 0; together-- {
		label := func(name string) string { return name + strconv.Itoa(together) }
		build.Label(label("tiles"))
		last := build.GP64()
		build.LEAQ(operand.Mem{Base: queue, Disp: 4 * together}, last)
		build.CMPQ(last, end)
		build.JA(operand.LabelRef(label("done")))

		var windows [][]reg.VecVirtual
		for i := range together {
			windows = append(windows, gather(f, locate(queue, i, from), from))
		}
		advance(windows, label("generation"))

		for i, window := range windows {
			t, future := locate(queue, i, from), build.GP64()
			build.LEAQ(operand.Mem{Base: t.start, Index: t.start, Scale: 1, Disp: 1 << oddShift}, future)
			build.SUBQ(t.present, future) // the other buffer, whichever is the present one
			upper, lower := f.store(window, interior, operand.Mem{Base: t.present}, operand.Mem{Base: future})
			herald.announce(t.id, t.start, upper, lower)
		}
		build.ADDQ(operand.U8(uint8(4*together)), queue)
		build.JMP(operand.LabelRef(label("tiles")))
		build.Label(label("done"))
	}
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
		if !u.Ternary || i >= 10 {
			spilt := build.AllocLocal(u.Bytes)
			u.Move(masks[i], spilt)
			masks[i] = spilt
		}
	}
	return masks
}

// A tile is known by its number, its address, and that of its present buffer.
type tile struct{ id, start, present reg.GPVirtual }

// locate finds the tile at place i of the queue. from is tile 0's present buffer.
func locate(queue reg.Register, i int, from reg.Register) tile {
	t := tile{build.GP64(), build.GP64(), build.GP64()}
	build.MOVL(operand.Mem{Base: queue, Disp: 4 * i}, t.id.As32())
	build.IMUL3Q(operand.U32(tileBytes), t.id, t.present)
	build.Load(build.Param("tiles"), t.start)
	build.ADDQ(t.present, t.start)
	build.ADDQ(from, t.present)
	return t
}

// gather loads a tile's window.
func gather(f frame, t tile, from reg.Register) []reg.VecVirtual {
	u := f.unit()
	// A multiplication, unlike a shift, keeps off the ports that vectors use.
	linked := func(direction int) operand.Mem {
		r := build.GP64()
		build.MOVL(operand.Mem{Base: t.start, Disp: linksOffset + 4*direction}, r.As32())
		build.IMUL3Q(operand.U32(tileBytes), r, r)
		return operand.Mem{Base: from, Index: r, Scale: 1}
	}
	window := f.load(linked(north), operand.Mem{Base: t.present}, linked(south))
	left := f.load(linked(northWest), linked(west), linked(southWest))
	right := f.load(linked(northEast), linked(east), linked(southEast))
	for i, v := range window {
		build.VPSRLD(operand.U8(side), left[i], left[i])
		build.VPSLLD(operand.U8(side), right[i], right[i])
		if u.Ternary {
			u.Apply(logic.A|logic.B|logic.C, v, left[i], right[i])
		} else {
			u.Or(u.Or(left[i], right[i], right[i]), v, v)
		}
	}
	return window
}

// step advances the window by one generation.
func step(f frame, window []reg.VecVirtual, next circuit) {
	var results []reg.VecVirtual
	for i, cells := range window {
		above, below := f.adjacent(window, i)
		results = append(results, next(above, cells, below))
	}
	for i, v := range results {
		f.unit().Move(v, window[i])
	}
}

// beside moves each cell's left and right neighbours into its place.
func beside(v, left, right reg.VecVirtual) {
	build.VPSLLD(operand.U8(1), v, left)
	build.VPSRLD(operand.U8(1), v, right)
}

// count adds up the 3x3 blocks. Columns are summed first, because moving between rows costs more than moving along one.
func count(u logic.Unit, above, cells, below reg.VecVirtual) logic.Total {
	column := u.NewSum()
	if u.Ternary {
		column = u.Add(above, below, cells)
	} else {
		u.AddInto(column, u.NewSum(), above, below, cells)
	}
	across := func(v reg.VecVirtual) logic.Sum {
		left, right := u.Vector(), u.Vector()
		beside(v, left, right)
		return u.Add(left, right, v)
	}
	ones, twos := across(column.Ones), across(column.Twos)
	return logic.Total{Ones: ones.Ones, TwosA: ones.Twos, TwosB: twos.Ones, Fours: twos.Twos}
}
