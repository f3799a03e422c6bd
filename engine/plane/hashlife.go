package plane

import (
	"context"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// HashLife (Gosper, 1984). Nothing moves faster than one cell a generation, so a
// square of side 2^k decides its own centre, of half that side, for the next
// 2^(k-2) generations. That future is found from the futures of thirteen squares
// of half the size: nine that overlap to cover the square give a 3x3 array half
// way there, and four that overlap to cover the array go the rest of the way.
// For a shorter stride the nine are not advanced, only cut down to their centres.
// Each answer is kept in its node, so a square that recurs, anywhere and at any
// time, costs one look-up.
//
// Look-ups are cache misses, and cost as much as stepping thousands of cells with
// vector instructions. So the recursion stops early, at 64x64 cells, and the
// look-ups of each stage are announced to the cache together before any is made.
//
// An answer is stored only when it is complete, so abandoning the recursion
// leaves nothing wrong behind. The trail names the squares it was working on;
// the collector keeps those and their futures, and the next attempt runs down
// the same path to where the last one stopped.

// A stride is a number of generations that HashLife takes in one go: 1 to 16
// stand for themselves, and each value after that for twice the one before.
type stride uint16

const (
	kernelLevel = leafLevel + 1
	kernelReach = 1 << (kernelLevel - 2) // the most generations that the kernel takes
)

// fullStride returns the longest stride for a square of the given level.
func fullStride(level int) stride { return stride(level - kernelLevel + kernelReach) }

// level returns the level of the smallest square that can take the stride.
func (s stride) level() int { return max(int(s), kernelReach) - kernelReach + kernelLevel }

// A ruleTag says under which of a forest's rules a future was found: one more
// than its index in the list.
type ruleTag uint8

const maxRules = 255

type hashLife struct {
	rules   []life.Rule
	kernels []kernel
	vectors simd.Level

	// The leap in progress.
	leaping bool
	rule    ruleTag
	kernel  kernel
	scratch leaf
	by      stride
	trail   [][13]id // by level

	nodesComputed, leavesComputed int // finished
	computedBefore                int // both together, at the last collection
}

// useRule prepares to leap under the given rule.
func (f *forest) useRule(rule life.Rule) {
	if f.rule != 0 && f.rules[f.rule-1] == rule {
		return
	}
	i := slices.Index(f.rules, rule)
	if i < 0 {
		if len(f.rules) == maxRules {
			f.forgetFutures()
		}
		i = len(f.rules)
		f.rules, f.kernels = append(f.rules, rule), append(f.kernels, newKernel(rule, f.vectors))
	}
	f.rule, f.kernel = ruleTag(i+1), f.kernels[i]
}

func (f *forest) forgetFutures() {
	for i := range f.nodes.used {
		n := &f.nodes.items[i]
		*n = node{quad: n.quad, count: n.count}
	}
	f.rules, f.kernels = nil, nil
}

// leap advances a body's tree by one stride, or leaves it as it was.
func (f *forest) leap(ctx context.Context, b *body, rule life.Rule, by stride) error {
	f.useRule(rule)
	f.leaping, f.by = true, by
	before := f.size()
	err := f.try(ctx, func() {
		// The cells must start in the middle quarter, if they are to stay in the
		// middle half however fast they spread.
		t := f.padded(b.tree, max(b.level+2, by.level()+1))
		if more := t.level + 1 - len(f.trail); more > 0 {
			f.trail = append(f.trail, make([][13]id, more)...)
		}
		var next [1]id
		f.futures(next[:], []id{t.root}, t.level)
		b.setTree(f.cropped(tree{next[0], t.level - 1}))
	})
	f.leaping, f.trail = false, f.trail[:0]
	// Short strides leave mostly garbage, and gain little from a long memory.
	if by > kernelReach+1 {
		b.remembered += max(0, f.size()-before)
	}
	return err
}

// futures finds the centres of squares of one level after the stride in hand, or
// after the longest that they can take if that is less.
func (f *forest) futures(out, squares []id, level int) {
	full := f.by >= fullStride(level)
	for i, n := range squares {
		node := &f.nodes.items[n]
		switch {
		case n == 0:
			out[i] = 0
		case full && node.fullRule == f.rule:
			out[i] = node.full
		case full:
			out[i] = f.compute(node.quad, level, true)
			node = &f.nodes.items[n]
			node.full, node.fullRule = out[i], f.rule
		case node.partRule == f.rule && node.partBy == f.by:
			out[i] = node.part
		default:
			out[i] = f.compute(node.quad, level, false)
			node = &f.nodes.items[n]
			node.part, node.partRule, node.partBy = out[i], f.rule, f.by
		}
	}
}

func (f *forest) compute(q quad, level int, full bool) id {
	if level == kernelLevel {
		f.kernel.step(&f.scratch, f.cells(q.nw), f.cells(q.ne), f.cells(q.sw), f.cells(q.se), int(min(f.by, kernelReach)), f.kernel.masks)
		n := f.leafOf(&f.scratch)
		f.leavesComputed++
		return n
	}
	f.tick()
	nw, ne, sw, se := f.kids(q.nw), f.kids(q.ne), f.kids(q.sw), f.kids(q.se)
	quads := [9]quad{
		nw, ne, sw, se,
		{nw.ne, ne.nw, nw.se, ne.sw}, // north
		{nw.sw, nw.se, sw.nw, sw.ne}, // west
		{nw.se, ne.sw, sw.ne, se.nw}, // centre
		{ne.sw, ne.se, se.nw, se.ne}, // east
		{sw.ne, se.nw, sw.se, se.sw}, // south
	}
	trail := &f.trail[level]
	var r [9]id
	if full {
		trail[0], trail[1], trail[2], trail[3] = q.nw, q.ne, q.sw, q.se
		f.joinAll(trail[4:9], quads[4:])
		f.futures(r[:], trail[:9], level-1)
	} else {
		for i, q := range quads {
			r[i] = f.centre(q, level-1)
		}
	}
	f.joinAll(trail[9:], []quad{
		{r[0], r[4], r[5], r[6]}, {r[4], r[1], r[6], r[7]},
		{r[5], r[6], r[2], r[8]}, {r[6], r[7], r[8], r[3]},
	})
	f.futures(r[:4], trail[9:], level-1)
	n := f.join(quad{r[0], r[1], r[2], r[3]})
	f.nodesComputed++
	return n
}

// centre returns the middle of the square of the given level with quarters q.
func (f *forest) centre(q quad, level int) id {
	switch {
	case q.empty():
		return 0
	case level == kernelLevel:
		return f.leafWindow(q, leafSide/2, leafSide/2)
	}
	return f.join(quad{f.kids(q.nw).se, f.kids(q.ne).sw, f.kids(q.sw).ne, f.kids(q.se).nw})
}

// joinAll joins up to five quads, overlapping their cache misses.
func (f *forest) joinAll(out []id, quads []quad) {
	var hashes [5]uint64
	for i, q := range quads {
		hashes[i] = q.hash()
	}
	prefetchSlots(&f.nodes.slots.items[0], f.nodes.mask, hashes[:len(quads)])
	for i, q := range quads {
		if q.empty() {
			out[i] = 0
		} else {
			out[i] = f.joinHashed(q, hashes[i])
		}
	}
}
