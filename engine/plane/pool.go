package plane

import (
	"math/bits"
	"unsafe"

	"github.com/gridsh/gridsh/engine/internal/slab"
)

// An id names a square of cells within one forest. 0 is the empty square of
// every size. Any other id has one size, 2^level cells a side, which its user
// keeps track of. Children are always older than their parents.
type id uint32

const (
	leafFlag  id = 1 << 31 // set in the ids of leaves
	leafLevel    = 5
	leafSide     = 1 << leafLevel
)

// A quad is the four quarters of a square, in reading order.
type quad struct{ nw, ne, sw, se id }

func (q quad) list() [4]id { return [4]id{q.nw, q.ne, q.sw, q.se} }

func quadOf(list [4]id) quad { return quad{list[0], list[1], list[2], list[3]} }

func (q quad) empty() bool { return q.nw|q.ne|q.sw|q.se == 0 }

// A packed quad has the two quarters of each half in one word, west lowest. A
// quad that is written by quarters and then read by halves stalls the processor,
// so look-ups are made with these.
type packed struct{ north, south uint64 }

func pair(west, east id) uint64 { return uint64(west) | uint64(east)<<32 }

func (q *quad) pack() packed { return packed{pair(q.nw, q.ne), pair(q.sw, q.se)} }

func (p packed) unpack() quad {
	return quad{id(p.north), id(p.north >> 32), id(p.south), id(p.south >> 32)}
}

// between returns the square that straddles two that are side by side.
func between(west, east packed) packed {
	return packed{west.north>>32 | east.north<<32, west.south>>32 | east.south<<32}
}

// A node is a square larger than a leaf, with what is remembered about it. It
// fills half a cache line. Two futures are kept so that stepping by mixed
// amounts does not throw away the costly one.
type node struct {
	quad
	full     id     // the centre as far ahead as this size allows
	part     id     // the centre after partBy
	count    uint32 // live cells, saturating at manyCells; 0 until counted
	partBy   stride
	fullRule ruleTag // 0 while full is unknown
	partRule ruleTag
}

// A pool holds each distinct item once, and finds it by open addressing. A slot
// holds an item's index in the bits under mask, and part of its hash in the
// others, so a probe seldom reads an item that is not the one sought.
type pool[T any] struct {
	slab.Slab[T]
	used    int // items[0] is the empty square
	slots   slab.Slab[uint32]
	mask    uint32
	cleared int // slots that have been emptied since the table was last whole
	indexed int // items below this are in slots; filling them can be interrupted
}

const (
	minPoolItems = 32
	maxPoolItems = 1 << 30
)

// slotsFor keeps the table at most five eighths full.
func slotsFor(items int) int { return 1 << bits.Len(uint(items*8/5-1)) }

func (p *pool[T]) bytes() int64 {
	return int64(len(p.Items)*slab.SizeOf[T]() + 4*len(p.slots.Items))
}

// setCapacity makes room for exactly n items, if the budget and the system
// allow. The pool must be indexed again before the next look-up.
func (p *pool[T]) setCapacity(f *forest, n int) bool {
	slots := slotsFor(n)
	more := int64(n*slab.SizeOf[T]()+4*slots) - p.bytes()
	if n > maxPoolItems || !f.reserve(more) {
		return false
	}
	before := p.bytes() + more
	defer func() { f.account.Charge(p.bytes() - before) }()
	if slots != len(p.slots.Items) {
		if !resizeSlab(&p.slots, slots, f.overdraw) {
			return false
		}
		p.mask, p.indexed, p.cleared = uint32(slots-1), 0, 0
	}
	return resizeSlab(&p.Slab, n, f.overdraw)
}

func resizeSlab[T any](s *slab.Slab[T], n int, must bool) bool {
	ok := s.Resize(n)
	if !ok && must {
		s.MoveToHeap(n)
	}
	return ok || must
}

// grow makes room for more items, or abandons the work in hand.
func (p *pool[T]) grow(f *forest) {
	n := len(p.Items)
	more := n / 4
	if n*slab.SizeOf[T]() < 1<<20 {
		more = n
	}
	// Fill the table before paying for one twice its size.
	if room := len(p.slots.Items)*5/8 - n; room > 0 {
		more = min(more, room)
	}
	for !p.setCapacity(f, n+more) {
		if more /= 2; more <= n/32 {
			panic(abandon{errFull})
		}
	}
	f.index()
}

// index enters in the table the items that are not yet there.
func (p *pool[T]) index(f *forest, hash func(*T) uint64) {
	slots := p.slots.Items
	for p.cleared < len(slots) {
		f.tick()
		end := min(p.cleared+4096, len(slots))
		clear(slots[p.cleared:end])
		p.cleared = end
	}
	p.indexed = max(p.indexed, 1)
	// Working in batches lets the cache misses of a batch overlap.
	var hashes [32]uint64
	for p.indexed < p.used {
		batch := hashes[:min(len(hashes), p.used-p.indexed)]
		for i := range batch {
			batch[i] = hash(&p.Items[p.indexed+i])
		}
		prefetchSlots(&slots[0], p.mask, batch)
		for _, h := range batch {
			at := uint32(h) & p.mask
			for slots[at] != 0 {
				at = (at + 1) & p.mask
			}
			slots[at] = uint32(h>>32)&^p.mask | uint32(p.indexed)
			p.indexed++
		}
		f.tick()
	}
}

func (p *pool[T]) free() {
	p.Free()
	p.slots.Free()
}

func (f *forest) index() {
	if f.nodes.indexed < f.nodes.used {
		f.nodes.index(f, func(n *node) uint64 { return n.pack().hash() })
	}
	if f.leaves.indexed < f.leaves.used {
		f.leaves.index(f, hashLeaf)
	}
}

// mix folds the 128-bit product of two words, each first offset by a constant.
func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return hi ^ lo
}

func (p packed) hash() uint64 {
	return bits.RotateLeft64(mix(p.north, p.south)*0xbf58476d1ce4e5b9, 28)
}

func hashLeaf(l *leaf) uint64 {
	w := (*[leafSide / 2]uint64)(unsafe.Pointer(l))
	a := mix(mix(w[0], w[1]), mix(w[2], w[3]))
	b := mix(mix(w[4], w[5]), mix(w[6], w[7]))
	c := mix(mix(w[8], w[9]), mix(w[10], w[11]))
	d := mix(mix(w[12], w[13]), mix(w[14], w[15]))
	return mix(mix(a, b), mix(c, d))
}

// kids returns the quarters of a square that is larger than a leaf.
func (f *forest) kids(n id) quad { return f.nodes.Items[n].quad }

// cells returns the cells of a leaf, valid until the next leaf is made.
func (f *forest) cells(n id) *leaf { return &f.leaves.Items[n&^leafFlag] }

// join returns the square with the given quarters.
func (f *forest) join(q quad) id {
	p := packed{pair(q.nw, q.ne), pair(q.sw, q.se)}
	return f.joinHashed(p, p.hash())
}

func (f *forest) joinHashed(q packed, hash uint64) id {
	if q.north|q.south == 0 {
		return 0
	}
	p := &f.nodes
	tag := uint32(hash>>32) &^ p.mask
	at := uint32(hash) & p.mask
	for ; p.slots.Items[at] != 0; at = (at + 1) & p.mask {
		if n := p.slots.Items[at] ^ tag; n <= p.mask && p.Items[n].pack() == q {
			return id(n)
		}
	}
	n := p.used
	if n == len(p.Items) {
		p.grow(f)
		return f.joinHashed(q, hash)
	}
	// Written in place, for a node made on the stack would be copied with a stall.
	made := &p.Items[n]
	*made = node{}
	made.nw, made.ne, made.sw, made.se = id(q.north), id(q.north>>32), id(q.south), id(q.south>>32)
	p.slots.Items[at] = tag | uint32(n)
	p.used, p.indexed = n+1, n+1
	return id(n)
}

// leafOf returns the leaf with the given cells.
func (f *forest) leafOf(cells *leaf) id {
	if *cells == (leaf{}) {
		return 0
	}
	return f.leafHashed(cells, hashLeaf(cells))
}

func (f *forest) leafHashed(cells *leaf, hash uint64) id {
	p := &f.leaves
	tag := uint32(hash>>32) &^ p.mask
	at := uint32(hash) & p.mask
	for ; p.slots.Items[at] != 0; at = (at + 1) & p.mask {
		if n := p.slots.Items[at] ^ tag; n <= p.mask && p.Items[n] == *cells {
			return id(n) | leafFlag
		}
	}
	n := p.used
	if n == len(p.Items) {
		p.grow(f)
		return f.leafHashed(cells, hash)
	}
	p.Items[n] = *cells
	p.slots.Items[at] = tag | uint32(n)
	p.used, p.indexed = n+1, n+1
	return id(n) | leafFlag
}
