package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

// A row is what a walk down a strip keeps in registers of each of three rows.
type row struct {
	three logic.Sum // of each cell and its left and right neighbours
	sides logic.Sum // of those two alone, where the circuit needs it
}

// A walker emits a function that walks down one strip after another. A strip is one vector wide.
type walker struct {
	logic.Unit
	conway                 bool
	src, dst, stride, back reg.Register
	masks                  [20]operand.Op
}

func step(u logic.Unit, conway bool) {
	name, what := "totalistic", "the B/S rule in rule"
	if conway {
		name, what = "conway", "B3/S23"
	}
	function(name+u.Name, "func(dst, above *byte, stride, rows, strips int, rule *uint64)", "steps rows of a sheet by "+what+".")
	w := walker{Unit: u, conway: conway, src: build.GP64(), dst: build.GP64(), stride: param("stride"), back: param("stride")}
	dst, above, rows, strips, left := param("dst"), param("above"), param("rows"), param("strips"), build.GP64()
	build.NEGQ(w.back)
	if !conway {
		w.masks = u.RuleMasks(operand.Mem{Base: param("rule")})
	}

	build.Label("strip")
	build.MOVQ(above, w.src)
	build.MOVQ(dst, w.dst)
	build.MOVQ(rows, left)
	var r [3]row
	for i := range r {
		r[i] = row{u.NewSum(), u.NewSum()}
	}
	w.sumRow(r[0])
	build.ADDQ(w.stride, w.src)
	w.sumRow(r[1])
	if !w.usesSides() {
		w.Prime(r[0].three, r[1].three)
	}
	build.Label("rows")
	for i := range r { // after three rows the sums are back in the registers they started in
		w.stepRow(r[i], r[(i+1)%3], r[(i+2)%3])
		build.DECQ(left)
		if i < 2 {
			build.JZ(operand.LabelRef("next"))
		}
	}
	build.JNZ(operand.LabelRef("rows"))
	build.Label("next")
	build.ADDQ(operand.U8(u.Bytes), above)
	build.ADDQ(operand.U8(u.Bytes), dst)
	repeat("strip", strips)
}

func (w *walker) usesSides() bool { return w.conway && !w.Ternary }

func (w *walker) sumRow(r row) {
	cells := operand.Mem{Base: w.src}
	w.Move(cells.Offset(-1), r.three.Ones)
	w.Move(cells.Offset(1), r.three.Twos)
	if w.usesSides() {
		w.AddInto(r.three, r.sides, r.three.Ones, r.three.Twos, w.Load(cells))
	} else {
		w.Add(r.three.Ones, r.three.Twos, w.Load(cells))
	}
}

// stepRow writes the successor of the row at src, and moves down.
func (w *walker) stepRow(above, middle, below row) {
	build.ADDQ(w.stride, w.src)
	w.sumRow(below)
	centre := operand.Mem{Base: w.src, Index: w.back, Scale: 1}
	var next reg.VecVirtual
	switch {
	case w.usesSides():
		next = w.LifeOfNeighbours(above.three, middle.sides, below.three, centre)
	case w.conway:
		next = w.Life(w.Slide(above.three, middle.three, below.three), centre)
	default:
		total := w.Slide(above.three, middle.three, below.three)
		next = w.Totalistic(total, w.Load(centre), func(i int) operand.Op { return w.masks[i] })
	}
	w.Move(next, operand.Mem{Base: w.dst})
	build.ADDQ(w.stride, w.dst)
}
