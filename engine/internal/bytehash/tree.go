// Package bytehash holds cells of up to 256 states in a quadtree whose equal
// squares are one node, and steps them by HashLife under any rule of range 1.
package bytehash

import (
	"context"
	"math/bits"
	"runtime"

	"github.com/gridsh/gridsh/engine/internal/bytestep"
)

// An id numbers a node or a leaf. The empty square of any size is 0.
type id uint32

const leafFlag id = 1 << 31

// A leaf is 8x8 cells, a row to a word with the leftmost in the low byte.
type leaf [leafSide]uint64

const (
	leafLevel = 3
	leafSide  = 1 << leafLevel
	minLevel  = leafLevel + 2
)

// A quad is the quarters of a square, in reading order.
type quad struct{ nw, ne, sw, se id }

func (q quad) list() [4]id  { return [4]id{q.nw, q.ne, q.sw, q.se} }
func quadOf(ids [4]id) quad { return quad{ids[0], ids[1], ids[2], ids[3]} }

// A key is a quad with each half in one word, west lowest, which is the quicker to hash and compare.
type key struct{ north, south uint64 }

func pair(west, east id) uint64 { return uint64(west) | uint64(east)<<32 }
func (q quad) key() key         { return key{pair(q.nw, q.ne), pair(q.sw, q.se)} }
func (k key) quad() quad        { return quad{id(k.north), id(k.north >> 32), id(k.south), id(k.south >> 32)} }

// A node fills half a cache line. It keeps two futures of its middle, so that a
// short leap does not throw away the costly one.
type node struct {
	key
	results [2]id     // as far ahead as its size allows, and less far
	logs    [2]uint32 // of the generations ahead, plus one; 0 if unknown
}

// A square is a node with its size: 2^level cells a side, centred on the origin.
type square struct {
	id    id
	level int
}

// A Tree holds one pattern, and what has been learnt by stepping it. A method
// that fails leaves the cells as they were.
type Tree struct {
	root square
	*pools
	charge func(bytes int64) error
	bytes  int64

	ctx     context.Context // of the work in hand
	ticks   int
	touched uint32 // keeps the compiler from dropping reads that only warm the cache

	kernel  bytestep.Kernel
	log     int      // of the generations in the leap in hand
	queued  uint32   // marks the nodes that it is about to work out; an abandoned leap leaves its marks behind
	batches []*batch // by level
	windows [2][]uint8
	work    float64
}

// The pools may lie outside Go's heap, and are freed when their tree is gone. So
// a method that reads them must keep the tree alive, as try does.
type pools struct {
	nodes  pool[node]
	leaves pool[leaf]
}

func (p *pools) free() {
	p.nodes.free()
	p.leaves.free()
}

// New returns an empty tree. charge is told of each change in the memory held, and may refuse growth.
func New(charge func(bytes int64) error) *Tree {
	t := &Tree{root: square{0, minLevel}, pools: new(pools), charge: charge}
	t.nodes.init(func(n *node) uint64 { return n.hash() })
	t.leaves.init((*leaf).hash)
	runtime.AddCleanup(t, (*pools).free, t.pools)
	return t
}

// Bytes returns the memory that the tree has been charged for.
func (t *Tree) Bytes() int64 { return t.bytes }

// Close gives that memory back. The tree must not be used afterwards.
func (t *Tree) Close() {
	_ = t.charge(-t.bytes) // only growth is refused
	t.bytes = 0
	t.free()
}

// abandon is the panic that ends work which has run out of memory or been
// cancelled. That leaves only garbage, so the recursions need check no errors.
type abandon struct{ error }

func (t *Tree) try(ctx context.Context, work func()) (err error) {
	defer func() {
		t.ctx = nil
		switch cause := recover().(type) {
		case nil:
		case abandon:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	t.ctx = ctx
	work()
	return nil
}

func check(err error) {
	if err != nil {
		panic(abandon{err})
	}
}

// tick now and then looks whether the work is cancelled.
func (t *Tree) tick() {
	t.ticks++
	if t.ticks%1024 == 0 {
		check(t.ctx.Err())
	}
}

func (t *Tree) grow(bytes int) {
	check(t.charge(int64(bytes)))
	t.bytes += int64(bytes)
}

func (t *Tree) kids(n id) quad   { return t.nodes.Items[n].quad() }
func (t *Tree) cells(n id) *leaf { return &t.leaves.Items[n&^leafFlag] }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

func (k key) hash() uint64 { return mix(k.north, k.south) }

func (c *leaf) hash() uint64 {
	return mix(mix(c[0], c[1])+mix(c[2]+1, c[3]+1), mix(c[4], c[5])+mix(c[6]+1, c[7]+1))
}

func (c *leaf) equal(d *leaf) bool {
	return (c[0]^d[0])|(c[1]^d[1])|(c[2]^d[2])|(c[3]^d[3])|(c[4]^d[4])|(c[5]^d[5])|(c[6]^d[6])|(c[7]^d[7]) == 0
}

// join returns the node with the given quarters.
func (t *Tree) join(q quad) id { return t.find(q.key()) }

func (t *Tree) find(k key) id {
	if k.north|k.south == 0 {
		return 0
	}
	p, hash := &t.nodes, k.hash()
	for i := uint32(hash) & p.mask; ; i = (i + 1) & p.mask {
		slot := p.slots.Items[i]
		if slot == 0 {
			return p.add(t, i, hash, node{key: k})
		}
		if matches(slot, p.mask, hash) && p.Items[slot&p.mask].key == k {
			return id(slot & p.mask)
		}
	}
}

// findAll is find for each of a batch of keys. It first reads the slots, and then
// the nodes, in loops with no branch to wait for, so that the cache's misses overlap.
func (t *Tree) findAll(keys []key, ids []id) {
	slots, nodes, mask, touched := t.nodes.slots.Items, t.nodes.Items, t.nodes.mask, t.touched
	ids = ids[:len(keys)]
	for i, k := range keys {
		hash := k.hash()
		ids[i] = id(slots[uint32(hash)&mask] ^ uint32(hash>>32)&^mask)
	}
	for i, n := range ids {
		if uint32(n) > mask { // the slot has another hash
			n = 0
		}
		ids[i] = n
		touched += nodes[n].logs[0]
	}
	t.touched = touched
	for i, k := range keys {
		if t.nodes.Items[ids[i]].key != k {
			ids[i] = t.find(k)
		}
	}
}

// leafOf returns the leaf with the given cells.
func (t *Tree) leafOf(c *leaf) id {
	if c[0]|c[1]|c[2]|c[3]|c[4]|c[5]|c[6]|c[7] == 0 {
		return 0
	}
	p, hash := &t.leaves, c.hash()
	for i := uint32(hash) & p.mask; ; i = (i + 1) & p.mask {
		slot := p.slots.Items[i]
		if slot == 0 {
			return p.add(t, i, hash, *c) | leafFlag
		}
		if matches(slot, p.mask, hash) && p.Items[slot&p.mask].equal(c) {
			return id(slot&p.mask) | leafFlag
		}
	}
}

// middle returns the square of half the size at the centre of four quarters.
func (t *Tree) middle(q quad) id {
	if (q.nw|q.ne|q.sw|q.se)&leafFlag == 0 {
		return t.join(quad{t.kids(q.nw).se, t.kids(q.ne).sw, t.kids(q.sw).ne, t.kids(q.se).nw})
	}
	const half, halfBits = leafSide / 2, 4 * leafSide
	nw, ne, sw, se := t.cells(q.nw), t.cells(q.ne), t.cells(q.sw), t.cells(q.se)
	var c leaf
	for y := range half {
		c[y] = nw[half+y]>>halfBits | ne[half+y]<<halfBits
		c[half+y] = sw[y]>>halfBits | se[y]<<halfBits
	}
	return t.leafOf(&c)
}

// padded returns the same cells in a square of at least the given level.
func (t *Tree) padded(s square, level int) square {
	for ; s.level < level; s.level++ {
		q := t.kids(s.id)
		s.id = t.join(quad{t.join(quad{se: q.nw}), t.join(quad{sw: q.ne}), t.join(quad{ne: q.sw}), t.join(quad{nw: q.se})})
	}
	return s
}

// cropped returns the same cells in the smallest square.
func (t *Tree) cropped(s square) square {
	for s.level > minLevel {
		q := t.kids(s.id)
		nw, ne, sw, se := t.kids(q.nw), t.kids(q.ne), t.kids(q.sw), t.kids(q.se)
		if nw.nw|nw.ne|nw.sw|ne.nw|ne.ne|ne.se|sw.nw|sw.sw|sw.se|se.ne|se.sw|se.se != 0 {
			break
		}
		s = square{t.middle(q), s.level - 1}
	}
	return s
}

// Collect forgets all but the present cells. It needs room for a second copy of those.
func (t *Tree) Collect(ctx context.Context) error {
	fresh := New(func(int64) error { return nil })
	defer fresh.Close()
	copies := map[id]id{0: 0}
	var copyOf func(n id) id
	copyOf = func(n id) id {
		c, ok := copies[n]
		switch {
		case ok:
			return c
		case n&leafFlag != 0:
			c = fresh.leafOf(t.cells(n))
		default:
			q := t.kids(n)
			c = fresh.join(quad{copyOf(q.nw), copyOf(q.ne), copyOf(q.sw), copyOf(q.se)})
		}
		t.tick()
		copies[n] = c
		return c
	}
	return t.try(ctx, func() {
		root := copyOf(t.root.id)
		t.grow(int(fresh.bytes - t.bytes))
		t.batches = nil
		t.root.id, *t.pools, *fresh.pools = root, *fresh.pools, *t.pools
	})
}
