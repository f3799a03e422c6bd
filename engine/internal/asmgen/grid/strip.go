package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

// A strip is a column of the grid one vector wide. A kernel walks down it, adding
// up each row's cells with their left and right neighbours once, and keeping the
// sums in registers for the three rows that need them. The neighbours that lie in
// the next word come from loading the row again, one word to either side.
//
// Strips at the edge of the grid differ from the rest by an instruction or two
// in that loop, so each kind of strip has a loop of its own.

// The kinds of strip, as bits. They and the offsets below mirror life's kernel_amd64.go.
const (
	westEdge   = 1 << iota // the first lane takes a cell from outside
	eastEdge               // the last lane does, the row ending with the vector
	raggedEdge             // the row ends inside the vector
	frozenEdge             // some columns keep their state
)

// The offsets of the fields of life's strip type.
const (
	steppedOffset    = 0
	eastTargetOffset = 64
	westLeftOffset   = 128
	eastRightOffset  = 192
	eastLeftOffset   = 256
	kindOffset       = 320
	strideOffset     = 328
	westSourceOffset = 336
	eastSourceOffset = 344
)

// blockRows is how many rows of a wide grid are stepped at a time.
const blockRows = 16

// A walker emits the loop for one kind of strip.
type walker struct {
	logic.Unit
	conway bool
	kind   int

	src, dst, stride, rows, strip, rule reg.Register
	ahead, back                         reg.Register // from a row to the same row of the next block, and to the row above
	west, east                          reg.Register // distances to the words that hold the cells outside

	constants map[operand.Mem]operand.Op
	masks     [20]operand.Op
}

func stripFunction(u logic.Unit, conway bool) {
	name, what := "totalisticStrip"+u.Name, "the B/S rule in rule"
	if conway {
		name, what = "conwayStrip"+u.Name, "B3/S23"
	}
	build.TEXT(name, build.NOSPLIT, "func(dst, above *uint64, rows int, s *uint64, rule *uint64)")
	build.Doc(fmt.Sprintf("%s steps one or more rows of a strip by %s.", name, what))
	build.Pragma("noescape")
	w := walker{Unit: u, conway: conway}
	w.dst = build.Load(build.Param("dst"), build.GP64())
	w.src = build.Load(build.Param("above"), build.GP64())
	w.rows = build.Load(build.Param("rows"), build.GP64())
	w.strip = build.Load(build.Param("s"), build.GP64())
	if !conway {
		w.rule = build.Load(build.Param("rule"), build.GP64())
	}
	w.stride, w.back = w.scalar(strideOffset), w.scalar(strideOffset)
	build.NEGQ(w.back)
	w.ahead = w.scalar(strideOffset)
	build.IMUL3Q(operand.U8(blockRows), w.ahead, w.ahead)

	kinds := []int{frozenEdge, westEdge | eastEdge, westEdge | raggedEdge}
	if u != logic.AVX512Half { // which is only for rows of a single strip
		kinds = append([]int{0, westEdge, eastEdge, raggedEdge}, kinds...)
	}
	kind := w.scalar(kindOffset)
	for _, k := range kinds[:len(kinds)-1] {
		build.CMPQ(kind, operand.U8(k))
		build.JEQ(operand.LabelRef(kindName(k)))
	}
	for i := len(kinds) - 1; i >= 0; i-- {
		w.kind, w.constants = kinds[i], map[operand.Mem]operand.Op{}
		w.walk()
	}
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}

func kindName(kind int) string {
	name := ""
	for bit, edge := range []string{"west", "east", "ragged", "frozen"} {
		if kind>>bit&1 != 0 {
			name += edge + "_"
		}
	}
	if name == "" {
		return "inner"
	}
	return name + "edge"
}

func (w *walker) field(offset int) operand.Mem { return operand.Mem{Base: w.strip, Disp: offset} }

func (w *walker) scalar(offset int) reg.Register {
	r := build.GP64()
	build.MOVQ(w.field(offset), r)
	return r
}

// hoist loads a constant ahead of the loop where there are registers to spare.
func (w *walker) hoist(m operand.Mem) {
	w.constants[m] = m
	if w.Ternary {
		w.constants[m] = w.Load(m)
	}
}

func (w *walker) constant(offset int) operand.Op { return w.constants[w.field(offset)] }

func (w *walker) walk() {
	build.Label(kindName(w.kind))
	w.prepare()

	above, row, below := w.NewSum(), w.NewSum(), w.NewSum()
	w.sumRow(operand.Mem{Base: w.src}, above)
	build.ADDQ(w.stride, w.src)
	w.sumRow(operand.Mem{Base: w.src}, row)
	w.Prime(above, row)

	loop := kindName(w.kind) + "_loop"
	build.Label(loop)
	// After three rows the sums are back in the registers they started in.
	for range 2 {
		w.stepRow(above, row, below)
		above, row, below = row, below, above
		build.DECQ(w.rows)
		build.JZ(operand.LabelRef("done"))
	}
	w.stepRow(above, row, below)
	build.DECQ(w.rows)
	build.JNZ(operand.LabelRef(loop))
	build.JMP(operand.LabelRef("done"))
}

// prepare loads what this kind of strip needs. K1 picks the first lane and K2 the last.
func (w *walker) prepare() {
	if w.kind&westEdge != 0 {
		w.west = w.scalar(westSourceOffset)
		w.hoist(w.field(westLeftOffset))
		w.laneMask(0, reg.K1)
	}
	if w.kind&(eastEdge|raggedEdge) != 0 {
		w.east = w.scalar(eastSourceOffset)
	}
	if w.kind&eastEdge != 0 {
		w.hoist(w.field(eastRightOffset))
		w.laneMask(w.Bytes/8-1, reg.K2)
	}
	if w.kind&raggedEdge != 0 {
		w.hoist(w.field(eastLeftOffset))
		w.hoist(w.field(eastTargetOffset))
	}
	if w.kind&(raggedEdge|frozenEdge) != 0 {
		w.hoist(w.field(steppedOffset))
	}
	if !w.conway {
		w.masks = w.RuleMasks(operand.Mem{Base: w.rule})
	}
}

func (w *walker) laneMask(lane int, k reg.Register) {
	if w.Ternary {
		bit := build.GP32()
		build.MOVL(operand.U32(1<<lane), bit)
		build.KMOVB(bit, k)
	}
}

// stepRow writes the successor of the row at src, and moves down.
func (w *walker) stepRow(above, row, below logic.Sum) {
	build.ADDQ(w.stride, w.src)
	w.sumRow(operand.Mem{Base: w.src}, below)
	if w.kind == 0 && w.Ternary { // narrower vectors are slow enough to do without
		w.prefetch()
	}
	total := w.Slide(above, row, below)

	var centre operand.Op = operand.Mem{Base: w.src, Index: w.back, Scale: 1}
	var next reg.VecVirtual
	if w.conway {
		next = w.Life(total, centre)
	} else {
		loaded := w.Load(centre)
		centre = loaded
		next = w.Totalistic(total, loaded, func(i int) operand.Op { return w.masks[i] })
	}
	switch {
	case w.kind&raggedEdge != 0:
		w.And(w.constant(steppedOffset), next, next)
	case w.kind&frozenEdge != 0 && w.Ternary:
		w.Apply(logic.A&logic.B|logic.C&^logic.B, next, w.constant(steppedOffset).(reg.VecVirtual), centre)
	case w.kind&frozenEdge != 0:
		w.Xor(centre, w.And(w.constant(steppedOffset), w.Xor(centre, next, next), next), next)
	}
	w.Move(next, operand.Mem{Base: w.dst})
	build.ADDQ(w.stride, w.dst)
}

// prefetch asks for the strips to the right and for the block below, since the
// processor's own prefetcher does not foresee a walk down short columns.
func (w *walker) prefetch() {
	build.PREFETCHT0(operand.Mem{Base: w.src, Disp: 128})
	build.PREFETCHT0(operand.Mem{Base: w.dst, Disp: 64})
	build.PREFETCHT1(operand.Mem{Base: w.src, Index: w.ahead, Scale: 1})
	build.PREFETCHT1(operand.Mem{Base: w.dst, Index: w.ahead, Scale: 1})
}

// sumRow adds each cell of the vector at row to its left and right neighbours.
func (w *walker) sumRow(row operand.Mem, sum logic.Sum) {
	cells, west, east := w.Load(row), sum.Ones, sum.Twos
	before, after := w.wordsBefore(row), w.wordsAfter(row)
	if w.Ternary {
		build.VPSHLDQ(operand.U8(1), before, cells, west)
		build.VPSHRDQ(operand.U8(1), after, cells, east)
	} else {
		carry := w.Vector()
		build.VPSRLQ(operand.U8(63), w.inRegister(before), carry)
		build.VPADDQ(cells, cells, west)
		w.Or(carry, west, west)
		build.VPSLLQ(operand.U8(63), w.inRegister(after), carry)
		build.VPSRLQ(operand.U8(1), cells, east)
		w.Or(carry, east, east)
	}
	if w.kind&raggedEdge != 0 {
		w.addRaggedOutside(row, east)
	}
	w.Add(west, east, cells)
}

func (w *walker) inRegister(v operand.Op) operand.Op {
	if operand.IsMem(v) {
		return w.Load(v)
	}
	return v
}

// wordsBefore returns the word to the left of each lane. Only top bits matter.
func (w *walker) wordsBefore(row operand.Mem) operand.Op {
	if w.kind&westEdge == 0 {
		return row.Offset(-8)
	}
	outside := w.Broadcast(row.Idx(w.west, 1))
	if w.Ternary {
		words := w.Load(row.Offset(-8))
		build.VPSLLVQ(w.constant(westLeftOffset), outside, reg.K1, words)
		return words
	}
	build.VPSLLVQ(w.constant(westLeftOffset), outside, outside)
	build.VPBLENDD(operand.U8(0b1111_1100), row.Offset(-8), outside, outside)
	return outside
}

// wordsAfter returns the word to the right of each lane. Only bottom bits matter.
func (w *walker) wordsAfter(row operand.Mem) operand.Op {
	if w.kind&eastEdge == 0 {
		return row.Offset(8)
	}
	outside := w.Broadcast(row.Idx(w.east, 1))
	if w.Ternary {
		words := w.Load(row.Offset(8))
		build.VPSRLVQ(w.constant(eastRightOffset), outside, reg.K2, words)
		return words
	}
	build.VPSRLVQ(w.constant(eastRightOffset), outside, outside)
	build.VPBLENDD(operand.U8(0b0011_1111), row.Offset(8), outside, outside)
	return outside
}

// addRaggedOutside gives the last cell of a row its right neighbour. Until now
// that was a bit of the padding, and so is zero.
func (w *walker) addRaggedOutside(row operand.Mem, east reg.VecVirtual) {
	outside := w.Broadcast(row.Idx(w.east, 1))
	if w.Ternary {
		build.VPROLVQ(w.constant(eastLeftOffset), outside, outside)
		w.Apply(logic.A|logic.B&logic.C, east, outside, w.constant(eastTargetOffset))
		return
	}
	build.VPSRLVQ(w.field(eastRightOffset), outside, outside)
	build.VPSLLVQ(w.constant(eastLeftOffset), outside, outside)
	w.Or(w.And(w.constant(eastTargetOffset), outside, outside), east, east)
}
