package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gridsh/gridsh/engine/internal/asmgen/logic"
)

// blockSums is how many sums are in hand at once. It is less than bytestep.MinStride.
const blockSums = 32

func accumulate(u logic.Unit) {
	function("accumulate"+u.Name, "func(sums []int32, weights *uint8, taps []struct{ offset, weight int32 }, carry *int32, addends []*int32)")
	lanes := u.Bytes / 4
	sums, weights, carryAt := base("sums"), scalar("weights"), operand.Mem{Base: scalar("carry")}
	zero, lastLane := zeros(u, 1)[0], repeated(u, uint32(lanes-1))
	carry := u.Load(zero)
	ifCarried := func(label string, body func()) {
		build.TESTQ(carryAt.Base, carryAt.Base)
		build.JZ(operand.LabelRef(label))
		body()
		build.Label(label)
	}
	ifCarried("loaded", func() { build.VPBROADCASTD(carryAt, carry) })
	eachBlock(length("sums"), blockSums, func(index reg.Register) {
		totals := zeros(u, blockSums/lanes)
		eachItem("taps", 8, func(tap operand.Mem) {
			offset, weight := build.GP64(), u.Vector()
			build.MOVLQSX(tap, offset)
			build.VPBROADCASTD(tap.Offset(4), weight)
			for i, total := range totals {
				cells := u.Vector()
				build.VPMOVZXBD(operand.Mem{Base: weights, Disp: i * lanes}.Idx(offset, 1), cells)
				build.VPMADDWD(weight, cells, cells) // a weight fits 16 bits
				build.VPADDD(cells, total, total)
			}
		})
		build.ADDQ(operand.U8(blockSums), weights)
		ifCarried("summed", func() {
			for _, total := range totals {
				prefixSums(u, total, zero)
				last := u.Vector()
				build.VPERMD(total, lastLane, last)
				build.VPADDD(carry, total, total)
				build.VPADDD(last, carry, carry)
			}
		})
		eachItem("addends", 8, func(pointer operand.Mem) {
			addend := operand.Mem{Base: build.GP64()}
			build.MOVQ(pointer, addend.Base)
			for i, total := range totals {
				build.VPADDD(addend.Idx(index, 4).Offset(i*u.Bytes), total, total)
			}
		})
		for i, total := range totals {
			u.Move(total, sums.Idx(index, 4).Offset(i*u.Bytes))
		}
	}, func() { ifCarried("stored", func() { build.VMOVD(carry.AsX(), carryAt) }) })
}

// prefixSums adds to each lane all those before it.
func prefixSums(u logic.Unit, v, zero reg.VecVirtual) {
	moved := u.Vector()
	if u.Ternary {
		for lanes := 1; lanes < 16; lanes *= 2 {
			build.VALIGND(operand.U8(16-lanes), zero, v, moved)
			build.VPADDD(moved, v, v)
		}
		return
	}
	for bytes := 4; bytes < 16; bytes *= 2 {
		build.VPSLLDQ(operand.U8(bytes), v, moved)
		build.VPADDD(moved, v, v)
	}
	build.VPSHUFD(operand.U8(0xff), v, moved)
	build.VPERM2I128(operand.U8(0x08), moved, moved, moved) // the low half moves up
	build.VPADDD(moved, v, v)
}

func judge(u logic.Unit) {
	function("judge"+u.Name, "func(lives, cells []uint8, sums []int32, birth, survival []struct{ low, more uint32 })")
	lives, cells, sums, one := base("lives"), base("cells"), base("sums"), repeated(u, 0x01010101)
	within, zero := withinAVX2, zeros(u, 1)[0]
	if u.Ternary {
		within = withinAVX512
	}
	eachBlock(length("lives"), u.Bytes, func(index reg.Register) {
		var loaded [4]reg.VecVirtual
		for i := range loaded {
			loaded[i] = u.Load(sums.Idx(index, 4).Offset(i * u.Bytes))
		}
		born, survives := within(u, "birth", loaded), within(u, "survival", loaded)
		if u.Ternary {
			dead := build.K()
			build.VPCMPEQB(cells.Idx(index, 1), zero, dead)
			build.VMOVDQU8(born, dead, survives)
		} else {
			dead := u.Vector()
			build.VPCMPEQB(cells.Idx(index, 1), zero, dead)
			build.VPBLENDVB(dead, born, survives, survives)
		}
		u.Move(u.And(one, survives, survives), lives.Idx(index, 1))
	})
}

// withinAVX512 returns a byte of all ones for each sum that is in one of a parameter's intervals.
func withinAVX512(u logic.Unit, name string, sums [4]reg.VecVirtual) reg.VecVirtual {
	found := build.K()
	build.KXORQ(found, found, found)
	eachItem(name, 8, func(interval operand.Mem) {
		var in [4]reg.OpmaskVirtual
		for i, sum := range sums {
			past := u.Vector()
			in[i] = build.K()
			build.VPSUBD_BCST(interval, sum, past)
			build.VPCMPUD_BCST(operand.U8(2), interval.Offset(4), past, in[i]) // less or equal
		}
		build.KUNPCKWD(in[0], in[1], in[0])
		build.KUNPCKWD(in[2], in[3], in[2])
		build.KUNPCKDQ(in[0], in[2], in[0])
		build.KORQ(in[0], found, found)
	})
	bytes := u.Vector()
	build.VPMOVM2B(found, bytes)
	return bytes
}

func withinAVX2(u logic.Unit, name string, sums [4]reg.VecVirtual) reg.VecVirtual {
	found := zeros(u, 1)[0]
	eachItem(name, 8, func(interval operand.Mem) {
		low, more := u.Vector(), u.Vector()
		build.VPBROADCASTD(interval, low)
		build.VPBROADCASTD(interval.Offset(4), more)
		in := func(sum reg.VecVirtual) reg.VecVirtual {
			v := u.Vector()
			build.VPSUBD(low, sum, v)
			build.VPMAXUD(more, v, v)
			build.VPCMPEQD(more, v, v)
			return v
		}
		first := in(sums[0])
		build.VPACKSSDW(in(sums[1]), first, first)
		second := in(sums[2])
		build.VPACKSSDW(in(sums[3]), second, second)
		build.VPACKSSWB(second, first, first)
		u.Or(first, found, found)
	})
	return unscrambled(found)
}
