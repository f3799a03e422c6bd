package bytehash

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/bytestep"
	"github.com/gridsh/gridsh/engine/internal/slab"
	"github.com/gridsh/gridsh/engine/plane"
)

// nodeCost is about how many nanoseconds it takes to work out one result, apart from the kernel.
const nodeCost = 250

// windowSide is that of the smallest square that has a result.
const windowSide, windowCells = 2 * leafSide, 4 * leafSide * leafSide

// Work returns about how many nanoseconds all leaps so far have needed.
func (t *Tree) Work() float64 { return t.work }

// Leap advances 2^log generations. The kernel must have a reach of 1, leave
// empty space empty, and be the same at every call.
func (t *Tree) Leap(ctx context.Context, kernel bytestep.Kernel, log int) error {
	if t.kernel == nil {
		for i := range t.windows {
			t.windows[i] = make([]uint8, batchSize*windowCells+bytestep.Slack)
		}
	}
	t.kernel, t.log, t.queued = kernel, log, (t.queued+1)|1<<31
	return t.try(ctx, func() {
		// The cells fill at most the middle quarter, so they cannot outgrow the result.
		s := t.padded(t.root, max(t.root.level+2, log+3))
		for len(t.batches) < s.level-leafLevel {
			t.grow(slab.SizeOf[batch]())
			t.batches = append(t.batches, new(batch))
		}
		middle := []id{s.id}
		t.advance(middle, s.level)
		s = t.cropped(square{middle[0], s.level - 1})
		if s.level > plane.MaxLevel {
			check(fmt.Errorf("the pattern would be more than 2^%d cells across", plane.MaxLevel))
		}
		t.root = s
	})
}

// HashLife spends its time waiting for memory, and a processor can wait for many
// addresses at once. So squares are not worked out one by one, but in batches of
// one size, which go through each stage together.
const batchSize = 32

// A batch is the working space for one level.
type batch struct {
	nodes []id // whose results are wanted
	keys  [5 * batchSize]key
	found [5 * batchSize]id
	parts [9 * batchSize]id
}

// advance replaces each of some squares with its middle after the leap's
// generations, or after a quarter of its side if that is fewer.
func (t *Tree) advance(squares []id, level int) {
	log, which := level-2, 0
	if t.log < log {
		log, which = t.log, 1
	}
	b, known := t.batches[level-leafLevel-1], uint32(log+1)
	b.nodes = b.nodes[:0]
	for _, n := range squares {
		mark := &t.nodes.Items[n].logs[which]
		if *mark == known || *mark == t.queued || n == 0 {
			continue
		}
		*mark, b.nodes = t.queued, append(b.nodes, n)
	}
	for nodes := range slices.Chunk(b.nodes, batchSize) {
		for i, result := range t.compute(b, nodes, level, log) {
			node := &t.nodes.Items[nodes[i]]
			node.results[which], node.logs[which] = result, known
		}
	}
	for i, n := range squares {
		squares[i] = t.nodes.Items[n].results[which]
	}
}

// between returns the square that straddles two that are side by side.
func between(west, east key) key {
	return key{west.north>>32 | east.north<<32, west.south>>32 | east.south<<32}
}

// compute returns the results of some nodes, 2^log generations on.
func (t *Tree) compute(b *batch, nodes []id, level, log int) []id {
	check(t.ctx.Err())
	n := len(nodes)
	t.work += nodeCost * float64(n)
	if level == leafLevel+1 {
		t.stepLeaves(nodes, b.found[:], 1<<log)
		return b.found[:n]
	}
	// Nine overlapping squares of half the size are stepped: the quarters, and five that straddle them.
	all := t.nodes.Items
	for i, node := range nodes {
		q := all[node].quad()
		nw, ne, sw, se := all[q.nw].key, all[q.ne].key, all[q.sw].key, all[q.se].key
		west, east := key{nw.south, sw.north}, key{ne.south, se.north}
		k := (*[5]key)(b.keys[5*i:])
		k[0], k[1], k[2], k[3], k[4] = between(nw, ne), west, between(west, east), east, between(sw, se)
	}
	t.findAll(b.keys[:5*n], b.found[:])
	for i, node := range nodes {
		q, f, p := t.kids(node), (*[5]id)(b.found[5*i:]), (*[9]id)(b.parts[9*i:])
		p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8] = q.nw, f[0], q.ne, f[1], f[2], f[3], q.sw, f[4], q.se
	}
	t.advance(b.parts[:9*n], level-1)

	// Their results make four squares, which are stepped in turn or, in a shorter leap, only trimmed.
	for i := range n {
		r := (*[9]id)(b.parts[9*i:])
		for j, first := range [4]int{0, 1, 3, 4} {
			b.keys[4*i+j] = key{pair(r[first], r[first+1]), pair(r[first+3], r[first+4])}
		}
	}
	if log == level-2 {
		t.findAll(b.keys[:4*n], b.parts[:])
		t.advance(b.parts[:4*n], level-1)
	} else {
		for i, k := range b.keys[:4*n] {
			b.parts[i] = t.middle(k.quad())
		}
	}
	for i := range n {
		r := (*[4]id)(b.parts[4*i:])
		b.keys[i] = key{pair(r[0], r[1]), pair(r[2], r[3])}
	}
	t.findAll(b.keys[:n], b.found[:])
	return b.found[:n]
}

// stepLeaves writes the middle of each of some nodes of four leaves after a few
// generations. Each stage is done for all before the next, since a processor
// stalls if it reads as a vector what it has only just written in other pieces.
func (t *Tree) stepLeaves(nodes, results []id, generations int) {
	from, to := t.windows[0], t.windows[1]
	// Each generation loses a ring of cells, and moves the rest up and left by one.
	const ring = windowSide + 1
	start := ring * (leafSide/2 - generations)
	cells := windowCells - 2*start
	for i, node := range nodes {
		q, window := t.kids(node), (*[windowCells]uint8)(from[i*windowCells:])
		nw, ne, sw, se := t.cells(q.nw), t.cells(q.ne), t.cells(q.sw), t.cells(q.se)
		for y := range leafSide {
			upper, lower := window[y*windowSide:], window[(leafSide+y)*windowSide:]
			binary.LittleEndian.PutUint64(upper, nw[y])
			binary.LittleEndian.PutUint64(upper[leafSide:], ne[y])
			binary.LittleEndian.PutUint64(lower, sw[y])
			binary.LittleEndian.PutUint64(lower[leafSide:], se[y])
		}
	}
	for range generations {
		for at := 0; at < len(nodes)*windowCells; at += windowCells {
			t.kernel.Step(t.ctx, to[at:][:cells-2*ring], from[at+start:][:cells], windowSide, false)
		}
		from, to, start, cells = to, from, 0, cells-2*ring
		t.work += float64(len(nodes)*cells) * t.kernel.Cost()
	}
	for i := range nodes {
		var c leaf
		for y := range c {
			c[y] = binary.LittleEndian.Uint64(from[i*windowCells+y*windowSide:])
		}
		results[i] = t.leafOf(&c)
	}
}
