package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A herald turns a tile's changes into its place in the next queue and signals
// to its neighbours. Changes are unpredictable, so it does that with no branch.
type herald struct {
	kept, signals, lists           reg.Register
	nibbles, sides, middles, links operand.Mem
}

func newHerald(lists operand.Mem) *herald {
	const bands = 1 | 1<<16 | 1<<32 // the top edge, the whole tile and the bottom edge
	h := &herald{
		kept: parameter("queue"), signals: parameter("signals"), lists: build.GP64(),
		nibbles: local(0b1111 * bands), sides: local(0b1001 * bands), middles: local(0b0010 * bands),
		links: local(0b1011 * bands &^ (0b0010 << 16)),
	}
	build.LEAQ(lists, h.lists)
	return h
}

// foldIn sets r |= r >> n.
func foldIn(r reg.GPVirtual, n uint8) {
	t := build.GP64()
	build.MOVQ(r, t)
	build.SHRQ(operand.U8(n), t)
	build.ORQ(t, r)
}

// announce takes what frame.store returned. A row has four bits there, and the
// first and last of them cover exactly the cells that a neighbour can see.
func (h *herald) announce(id, tile, upper, lower reg.GPVirtual) {
	// Put four rows' worth of each band side by side, and fold each to one row.
	bands := build.GP64()
	build.MOVWQZX(upper.As16(), bands)
	build.ORQ(lower, upper)
	foldIn(upper, 32)
	foldIn(upper, 16)
	build.SHLL(operand.U8(16), upper.As32())
	build.ORQ(upper, bands)
	build.SHRL(operand.U8(16), lower.As32())
	build.SHLQ(operand.U8(32), lower)
	build.ORQ(lower, bands)
	foldIn(bands, 8)
	foldIn(bands, 4)

	// Replace the two middle bits of each by whether any of the four is set.
	changed := build.GP64()
	build.ANDQ(h.nibbles, bands)
	build.MOVQ(h.nibbles, changed)
	build.ADDQ(bands, changed)
	build.SHRQ(operand.U8(3), changed)
	build.ANDQ(h.middles, changed)
	build.ANDQ(h.sides, bands)
	build.ORQ(changed, bands)

	build.SHRL(operand.U8(17), changed.As32())
	build.MOVL(changed.As32(), operand.Mem{Base: tile, Disp: queuedOffset})
	build.MOVL(id.As32(), operand.Mem{Base: h.kept})
	build.LEAQ(operand.Mem{Base: h.kept, Index: changed, Scale: 4}, h.kept)

	// These are named, so that they are among the 16 that AVX2 can address.
	sender, signals := reg.Y0, reg.Y1
	build.PEXTQ(h.links, bands, bands)
	build.SHLL(operand.U8(3), id.As32())
	build.VMOVD(id.As32(), reg.X0)
	build.VPBROADCASTD(reg.X0, sender)
	build.VPMOVZXBD(operand.Mem{Base: h.lists, Index: bands, Scale: 8}, signals)
	build.VPADDD(sender, signals, signals)
	build.VMOVDQU(signals, operand.Mem{Base: h.signals})
	build.POPCNTQ(bands, bands)
	build.LEAQ(operand.Mem{Base: h.signals, Index: bands, Scale: 4}, h.signals)
}

// finish returns the lengths of the two lists.
func (h *herald) finish() {
	length := func(end reg.Register, start, result string) {
		build.SUBQ(parameter(start), end)
		build.SHRQ(operand.U8(2), end)
		build.Store(end, build.Return(result))
	}
	length(h.kept, "queue", "changed")
	length(h.signals, "signals", "sent")
}
