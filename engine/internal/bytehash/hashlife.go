package bytehash

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/gridsh/gridsh/engine/internal/bytestep"
	"github.com/gridsh/gridsh/engine/plane"
)

// nodeCost is about how many nanoseconds it takes to work out one result, apart from the kernel.
const nodeCost = 120

// windowSide is that of the smallest square that has a result.
const windowSide = 2 * leafSide

// Work returns about how many nanoseconds all leaps so far have needed.
func (t *Tree) Work() float64 { return t.work }

// Leap advances 2^log generations. The kernel must have a reach of 1, leave
// empty space empty, and be the same at every call.
func (t *Tree) Leap(ctx context.Context, kernel bytestep.Kernel, log int) error {
	if t.kernel == nil {
		for i := range t.windows {
			t.windows[i] = make([]uint8, windowSide*windowSide+2*bytestep.Slack)
		}
	}
	t.kernel, t.log = kernel, log
	return t.try(ctx, func() {
		// The cells fill at most the middle quarter, so they cannot outgrow the result.
		s := t.padded(t.root, max(t.root.level+2, log+3))
		s = t.cropped(square{t.result(s.id, s.level), s.level - 1})
		if s.level > plane.MaxLevel {
			check(fmt.Errorf("the pattern would be more than 2^%d cells across", plane.MaxLevel))
		}
		t.root = s
	})
}

// result returns the middle of a square after the leap's generations, or after a
// quarter of its side if that is fewer.
func (t *Tree) result(n id, level int) id {
	if n == 0 {
		return 0
	}
	node, log := t.nodes.at(n), min(t.log, level-2)
	if node.log != uint32(log+1) {
		node.result, node.log = t.compute(node.quad, level, log), uint32(log+1)
	}
	return node.result
}

func (t *Tree) compute(q quad, level, log int) id {
	t.tick()
	t.work += nodeCost
	if level == leafLevel+1 {
		return t.stepLeaves(q, 1<<log)
	}
	// Nine overlapping squares of half the size are stepped, and then four made from their results.
	nw, ne, sw, se := t.kids(q.nw), t.kids(q.ne), t.kids(q.sw), t.kids(q.se)
	r := [9]id{
		q.nw, t.join(quad{nw.ne, ne.nw, nw.se, ne.sw}), q.ne,
		t.join(quad{nw.sw, nw.se, sw.nw, sw.ne}), t.join(quad{nw.se, ne.sw, sw.ne, se.nw}), t.join(quad{ne.sw, ne.se, se.nw, se.ne}),
		q.sw, t.join(quad{sw.ne, se.nw, sw.se, se.sw}), q.se,
	}
	for i, n := range r {
		r[i] = t.result(n, level-1)
	}
	nw, ne = quad{r[0], r[1], r[3], r[4]}, quad{r[1], r[2], r[4], r[5]}
	sw, se = quad{r[3], r[4], r[6], r[7]}, quad{r[4], r[5], r[7], r[8]}
	if log < level-2 {
		return t.join(quad{t.middle(nw), t.middle(ne), t.middle(sw), t.middle(se)})
	}
	q = quad{t.join(nw), t.join(ne), t.join(sw), t.join(se)}
	return t.join(quad{t.result(q.nw, level-1), t.result(q.ne, level-1), t.result(q.sw, level-1), t.result(q.se, level-1)})
}

// stepLeaves returns the middle of four leaves after a few generations.
func (t *Tree) stepLeaves(q quad, generations int) id {
	from, to := t.windows[0], t.windows[1]
	for i, n := range q.list() {
		quarter := from[i/2*leafSide*windowSide+i%2*leafSide:]
		for y, row := range t.cells(n) {
			binary.LittleEndian.PutUint64(quarter[y*windowSide:], row)
		}
	}
	// Each generation loses a ring of cells, and moves the rest up and left by one.
	const ring = windowSide + 1
	cells := windowSide*windowSide - 2*ring*(leafSide/2-generations)
	source := from[ring*(leafSide/2-generations):]
	for range generations {
		t.kernel.Step(to[:cells-2*ring], source[:cells], windowSide, false)
		from, to, source, cells = to, from, to, cells-2*ring
	}
	t.work += float64(generations) * windowSide * windowSide * 2 / 3 * t.kernel.Cost()
	var c leaf
	for y := range c {
		c[y] = binary.LittleEndian.Uint64(source[y*windowSide:])
	}
	return t.leafOf(&c)
}
