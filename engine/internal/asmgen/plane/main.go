// Plane writes the kernels of package plane, which says what they must do and
// has the same in plain Go.
//
// A kernel holds 64 rows of 64 cells in n vectors, with row n*l+i in lane l of
// vector i. The rows above and below are then in the same lane of the
// neighbouring vectors, and only the first and the last vector need a shuffle.
package main

//go:generate go run . -pkg plane -out ../../../plane/vector_amd64.s -stubs ../../../plane/vector_amd64.go

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

const (
	side      = 64
	leafSide  = 32
	rowBytes  = 4  // in a leaf
	maskBytes = 64 // a rule's masks are as wide as the widest vector
)

func main() {
	build.ConstraintExpr("amd64")
	for _, u := range []logic.Unit{logic.AVX2, logic.AVX512} {
		kernel(u, "life", func(t logic.Total, centre reg.VecVirtual, _ reg.Register) reg.VecVirtual {
			return u.Life(t, centre)
		})
		kernel(u, "totalistic", func(t logic.Total, centre reg.VecVirtual, masks reg.Register) reg.VecVirtual {
			return u.Totalistic(t, centre, func(i int) operand.Op { return operand.Mem{Base: masks, Disp: i * maskBytes} })
		})
	}
	prefetchSlots()
	build.Generate()
}

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

type rule func(t logic.Total, centre reg.VecVirtual, masks reg.Register) reg.VecVirtual

// A square is the state of a kernel: in registers if there are enough, and
// otherwise on the stack.
type square struct {
	logic.Unit
	rows []operand.Op
	free operand.Mem
}

func kernel(u logic.Unit, name string, next rule) {
	build.TEXT(name+u.Name, attr.NOSPLIT, "func(out, nw, ne, sw, se *[32]uint32, generations int, masks *[20][8]uint64)")
	build.Pragma("noescape")
	s := &square{Unit: u, rows: make([]operand.Op, side*8/u.Bytes)}
	if !u.Ternary {
		base := build.GP64()
		build.LEAQ(build.AllocLocal((len(s.rows)+5)*u.Bytes).Offset(u.Bytes-1), base)
		build.ANDQ(operand.I8(-u.Bytes), base)
		s.free = operand.Mem{Base: base}
	}
	s.load([2]reg.Register{argument("nw"), argument("sw")}, [2]reg.Register{argument("ne"), argument("se")})
	generations, masks := argument("generations"), argument("masks")
	build.Label("generation")
	s.step(next, masks)
	build.DECQ(generations)
	build.JNZ(operand.LabelRef("generation"))
	s.storeCentre(argument("out"))
	build.VZEROUPPER()
	build.RET()
}

// keep puts a vector where it can stay for long.
func (s *square) keep(v reg.VecVirtual) operand.Op {
	if s.Ternary {
		return v
	}
	place := s.free
	s.free = s.free.Offset(s.Bytes)
	s.Move(v, place)
	return place
}

// apply returns a new register holding the result of an instruction.
func (s *square) apply(instruction func(...operand.Op), operands ...operand.Op) reg.VecVirtual {
	v := s.Vector()
	instruction(append(operands, v)...)
	return v
}

func (s *square) load(west, east [2]reg.Register) {
	n := len(s.rows)
	// gather fills each 16 bytes of a vector with four rows from a column of leaves.
	gather := func(column [2]reg.Register, first int) reg.VecVirtual {
		v := s.Vector()
		for part, row := 0, first; row < side; part, row = part+1, row+2*n {
			from := operand.Mem{Base: column[row/leafSide], Disp: row % leafSide * rowBytes}
			switch {
			case part == 0 && s.Ternary:
				build.VBROADCASTI32X4(from, v)
			case part == 0:
				build.VBROADCASTI128(from, v)
			case s.Ternary:
				build.VINSERTI32X4(operand.U8(part), from, v, v)
			default:
				build.VINSERTI128(operand.U8(part), from, v, v)
			}
		}
		return v
	}
	for i := 0; i < n; i += 4 {
		evenWest, evenEast, oddWest, oddEast := gather(west, i), gather(east, i), gather(west, i+n), gather(east, i+n)
		for j, zip := range []func(...operand.Op){build.VPUNPCKLDQ, build.VPUNPCKHDQ} {
			even, odd := s.apply(zip, evenEast, evenWest), s.apply(zip, oddEast, oddWest)
			s.rows[i+2*j] = s.keep(s.apply(build.VPUNPCKLQDQ, odd, even))
			s.rows[i+2*j+1] = s.keep(s.apply(build.VPUNPCKHQDQ, odd, even))
		}
	}
}

// sum adds each cell of a vector to its left and right neighbours.
func (s *square) sum(i int) logic.Sum {
	cells := s.inRegister(s.rows[i])
	return s.Add(s.apply(build.VPADDQ, cells, cells), s.apply(build.VPSRLQ, operand.U8(1), cells), cells)
}

func (s *square) inRegister(from operand.Op) reg.VecVirtual {
	if v, ok := from.(reg.VecVirtual); ok {
		return v
	}
	return s.Load(from)
}

// rotated gives lane l the sums of lane l+by. What wraps round spoils only the
// top or bottom row, which is spoilt anyway.
func (s *square) rotated(sum logic.Sum, by int) logic.Sum {
	rotate := func(v reg.VecVirtual) reg.VecVirtual {
		if s.Ternary {
			return s.apply(build.VALIGNQ, operand.U8(by&7), v, v)
		}
		return s.apply(build.VPERMQ, operand.U8(by&3|(by+1)&3<<2|(by+2)&3<<4|(by+3)&3<<6), v)
	}
	return logic.Sum{Ones: rotate(sum.Ones), Twos: rotate(sum.Twos)}
}

func (s *square) step(next rule, masks reg.Register) {
	n := len(s.rows)
	last, row := s.sum(n-1), s.sum(0)
	above, beyond := s.rotated(last, -1), s.rotated(row, 1)
	waiting := map[int][2]operand.Op{n - 1: {s.keep(last.Ones), s.keep(last.Twos)}}
	waiting[n] = [2]operand.Op{s.keep(beyond.Ones), s.keep(beyond.Twos)}
	s.Prime(above, row)
	for i := range n {
		var below logic.Sum
		if kept, ok := waiting[i+1]; ok {
			below = logic.Sum{Ones: s.inRegister(kept[0]), Twos: s.inRegister(kept[1])}
		} else {
			below = s.sum(i + 1)
		}
		s.Move(next(s.Slide(above, row, below), s.inRegister(s.rows[i]), masks), s.rows[i])
		above, row = row, below
	}
}

func (s *square) storeCentre(out reg.Register) {
	const margin = (side - leafSide) / 2
	n := len(s.rows)
	for i := 0; i < n; i += 4 {
		var v [4]reg.VecVirtual
		for j := range v {
			v[j] = s.apply(build.VPSRLQ, operand.U8(margin), s.inRegister(s.rows[i+j]))
		}
		for odd, zip := range []func(...operand.Op){build.VPUNPCKLDQ, build.VPUNPCKHDQ} {
			rows := s.apply(build.VPUNPCKLQDQ, s.apply(zip, v[3], v[2]), s.apply(zip, v[1], v[0]))
			for part, row := 0, odd*n+i-margin; row < leafSide; part, row = part+1, row+2*n {
				to := operand.Mem{Base: out, Disp: row * rowBytes}
				switch {
				case row < 0:
				case s.Ternary:
					build.VEXTRACTI32X4(operand.U8(part), rows, to)
				default:
					build.VEXTRACTI128(operand.U8(part), rows, to)
				}
			}
		}
	}
}

func prefetchSlots() {
	build.TEXT("prefetchSlots", attr.NOSPLIT, "func(slots *uint32, mask uint32, hashes []uint64)")
	build.Pragma("noescape")
	build.Doc("prefetchSlots starts to load the slot at which the search for each of one or more hashes begins.")
	slots, mask := argument("slots"), build.Load(build.Param("mask"), build.GP32())
	hashes := build.Load(build.Param("hashes").Base(), build.GP64())
	count := build.Load(build.Param("hashes").Len(), build.GP64())
	build.Label("next")
	at := build.GP64()
	build.MOVL(operand.Mem{Base: hashes}, at.As32())
	build.ANDL(mask, at.As32())
	build.PREFETCHT0(operand.Mem{Base: slots, Index: at, Scale: 4})
	build.ADDQ(operand.U8(8), hashes)
	build.DECQ(count)
	build.JNZ(operand.LabelRef("next"))
	build.RET()
}
