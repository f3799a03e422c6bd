// Package bytehash holds cells of up to 256 states in a quadtree whose equal
// squares are one node, and steps them by HashLife under any rule of range 1.
package bytehash

import (
	"context"
	"math/bits"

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

type node struct {
	quad
	result id     // its middle, 2^(log-1) generations on
	log    uint32 // 0 if the result is not known
}

// A square is a node with its size: 2^level cells a side, centred on the origin.
type square struct {
	id    id
	level int
}

// A Tree holds one pattern, and what has been learnt by stepping it. A method
// that fails leaves the cells as they were.
type Tree struct {
	root   square
	nodes  pool[node]
	leaves pool[leaf]
	charge func(bytes int64) error
	bytes  int64

	ctx   context.Context // of the work in hand
	ticks int

	kernel  bytestep.Kernel
	log     int // of the generations in the leap in hand
	windows [2][]uint8
	work    float64
}

// New returns an empty tree. charge is told of each change in the memory held, and may refuse growth.
func New(charge func(bytes int64) error) *Tree {
	t := &Tree{root: square{0, minLevel}, charge: charge}
	t.nodes.init()
	t.leaves.init()
	return t
}

// Bytes returns the memory that the tree has been charged for.
func (t *Tree) Bytes() int64 { return t.bytes }

// Close gives that memory back.
func (t *Tree) Close() {
	_ = t.charge(-t.bytes) // only growth is refused
	t.bytes = 0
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

func (t *Tree) kids(n id) quad   { return t.nodes.at(n).quad }
func (t *Tree) cells(n id) *leaf { return t.leaves.at(n &^ leafFlag) }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

// join returns the node with the given quarters.
func (t *Tree) join(q quad) id {
	upper, lower := uint64(q.nw)|uint64(q.ne)<<32, uint64(q.sw)|uint64(q.se)<<32
	if upper|lower == 0 {
		return 0
	}
	p, hash := &t.nodes, uint32(mix(upper, lower))
	for i := hash >> p.shift; ; i = (i + 1) & p.mask {
		s := p.slots[i]
		if s.id == 0 {
			return p.add(t, i, hash, &node{quad: q})
		}
		if s.hash == hash && p.at(s.id).quad == q {
			return s.id
		}
	}
}

// leafOf returns the leaf with the given cells.
func (t *Tree) leafOf(c *leaf) id {
	if c[0]|c[1]|c[2]|c[3]|c[4]|c[5]|c[6]|c[7] == 0 {
		return 0
	}
	p := &t.leaves
	hash := uint32(mix(mix(c[0], c[1])+mix(c[2]+1, c[3]+1), mix(c[4], c[5])+mix(c[6]+1, c[7]+1)))
	for i := hash >> p.shift; ; i = (i + 1) & p.mask {
		s := p.slots[i]
		if s.id == 0 {
			return p.add(t, i, hash, c) | leafFlag
		}
		if s.hash == hash && *p.at(s.id) == *c {
			return s.id | leafFlag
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
		t.root.id, t.nodes, t.leaves = root, fresh.nodes, fresh.leaves
	})
}
