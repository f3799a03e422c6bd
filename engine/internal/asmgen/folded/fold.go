package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

// A block is 256 columns of eight rows.
type block [8]reg.VecVirtual

// A folder holds what both directions need.
type folder struct {
	logic.Unit
	sheet      operand.Mem
	rows       [8]operand.Mem
	at, blocks reg.Register
	masks      [3]reg.VecVirtual // the lower half of each 2, 4 and 8 bits
}

func newFolder(name, doc string) *folder {
	function(name, "func(sheet *byte, rows *[8]*uint64, blocks int)", doc)
	f := &folder{Unit: logic.AVX2, sheet: operand.Mem{Base: param("sheet")}, blocks: param("blocks"), at: build.GP64()}
	for i, bits := range []uint32{0x55, 0x33, 0x0f} {
		build.MOVQ(operand.U32(bits), f.at)
		f.masks[i] = everyByte(f.at)
	}
	pointers := operand.Mem{Base: param("rows")}
	for i := range f.rows {
		f.rows[i] = operand.Mem{Base: build.GP64()}.Idx(f.at, 1)
		build.MOVQ(pointers.Offset(8*i), f.rows[i].Base)
	}
	build.XORQ(f.at, f.at)
	build.Label("block")
	return f
}

func (f *folder) finish() {
	build.ADDQ(operand.U8(32), f.at)
	build.ADDQ(operand.U32(256), f.sheet.Base)
	repeat("block", f.blocks)
}

// transpose exchanges bit j of each byte of vector i with bit i of that byte of vector j.
func (f *folder) transpose(b block) {
	for stage, mask := range f.masks {
		distance := 1 << stage
		for i := range b {
			if i&distance != 0 {
				continue
			}
			low, high, differ := b[i], b[i+distance], f.Vector()
			build.VPSRLQ(operand.U8(distance), low, differ)
			f.And(mask, f.Xor(high, differ, differ), differ)
			f.Xor(differ, high, high)
			build.VPSLLQ(operand.U8(distance), differ, differ)
			f.Xor(differ, low, low)
		}
	}
}

// shuffle makes perfect shuffles of the 128 bytes in the lower halves of the vectors, and of those in the upper.
// Three of them interleave the eight vectors, and four more undo that.
func (f *folder) shuffle(b block, times int) block {
	spare := f.Vector()
	for range times {
		var next block
		for i := range 4 {
			build.VPUNPCKHBW(b[i+4], b[i], spare)
			build.VPUNPCKLBW(b[i+4], b[i], b[i])
			next[2*i], next[2*i+1], spare = b[i], spare, b[i+4]
		}
		b = next
	}
	return b
}

func fold() {
	f := newFolder("foldAVX2", "makes a byte of each column of eight rows, 256 columns at a time.")
	var b block
	for i := range b {
		b[i] = f.Load(f.rows[i])
	}
	f.transpose(b)
	for i, v := range f.shuffle(b, 3) {
		build.VMOVDQU(v.AsX(), f.sheet.Offset(16*i))
		build.VEXTRACTI128(operand.U8(1), v, f.sheet.Offset(128+16*i))
	}
	f.finish()
}

func unfold() {
	f := newFolder("unfoldAVX2", "is the inverse of foldAVX2.")
	var b block
	for i := range b {
		b[i] = f.Vector()
		build.VMOVDQU(f.sheet.Offset(16*i), b[i].AsX())
		build.VINSERTI128(operand.U8(1), f.sheet.Offset(128+16*i), b[i], b[i])
	}
	b = f.shuffle(b, 4)
	f.transpose(b)
	for i, v := range b {
		f.Move(v, f.rows[i])
	}
	f.finish()
}
