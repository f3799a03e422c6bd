package plane

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// HashLife (Gosper, 1984). Nothing moves faster than one cell a generation, so a
// square of side 2^k decides its own centre, of half that side, for the next
// 2^(k-2) generations. That future is found from the futures of thirteen squares
// of half the size: nine that overlap to cover the square give a 3x3 array half
// way there, and four that overlap to cover the array go the rest of the way.
// Each answer is kept in its node, so a square that recurs, anywhere and at any
// time, costs one look-up.
//
// A leap of any number of generations is one pass over the tree. A square takes
// the part of the number that is below its own reach. If the top bit of that part
// is set the nine go half way, and if not they are only cut down to their
// centres; the four then take the lower bits. So in one leap a square is asked for
// at most two futures: its full reach, and that part.
//
// Look-ups are cache misses, and cost as much as stepping thousands of cells with
// vector instructions. So the recursion stops early, at 64x64 cells, and the
// look-ups of each stage are announced to the cache together before any is made.
//
// An answer is stored only when it is complete, so abandoning the recursion
// leaves nothing wrong behind. The trail names the squares it was working on;
// the collector keeps those and their futures, and the next attempt runs down
// the same path to where the last one stopped.

const (
	kernelLevel = leafLevel + 1
	kernelReach = 1 << (kernelLevel - 2) // the most generations that the kernel takes
)

// A stride names a number of generations within one forest. Below kernelReach it
// is that number; the others are given out as they are needed.
type stride uint16

// A strideKey spells a number as its top bit and the rest.
type strideKey struct {
	bit  int
	rest stride
}

// A ruleTag says under which of a forest's rules a future was found: one more
// than its index in the list.
type ruleTag uint8

const maxRules = 255

type hashLife struct {
	vectors simd.Level
	rules   []life.Rule
	kernels []kernel
	strides map[strideKey]stride

	// The leap in progress.
	leaping bool
	rule    ruleTag
	kernel  kernel
	scratch leaf
	stages  []stage // by level

	nodesComputed, leavesComputed int // finished
	leavesCut                     int
	computedBefore                int // nodes and leaves, at the last collection
}

// A stage is the state of a leap at one level.
type stage struct {
	part  stride // what squares of this level take of the leap
	trail [13]id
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
			f.rules, f.kernels = nil, nil
		}
		i = len(f.rules)
		f.rules, f.kernels = append(f.rules, rule), append(f.kernels, newKernel(rule, f.vectors))
	}
	f.rule, f.kernel = ruleTag(i+1), f.kernels[i]
}

func (f *forest) forgetFutures() {
	for i := range f.nodes.used {
		n := &f.nodes.Items[i]
		*n = node{quad: n.quad, count: n.count}
	}
	clear(f.strides)
}

// plan shares out a number of generations among the levels up to top.
func (f *forest) plan(generations *big.Int, top int) {
	if f.strides == nil {
		f.strides = map[strideKey]stride{}
	} else if kernelReach+len(f.strides)+generations.BitLen() > math.MaxUint16 {
		f.forgetFutures()
	}
	f.stages = append(f.stages[:0], make([]stage, top+1)...)
	part := stride(generations.Bits()[0] % kernelReach)
	for level := kernelLevel; level <= top; level++ {
		if key := (strideKey{level - 3, part}); level > kernelLevel && generations.Bit(key.bit) != 0 {
			if part = f.strides[key]; part == 0 {
				part = stride(kernelReach + len(f.strides))
				f.strides[key] = part
			}
		}
		f.stages[level].part = part
	}
}

// leap advances a body's tree by one or more generations, or leaves it as it was.
func (f *forest) leap(ctx context.Context, b *body, rule life.Rule, generations *big.Int) error {
	// The cells must start in the middle quarter, if they are to stay in the
	// middle half however fast they spread.
	top := max(b.level+2, generations.BitLen()+3)
	f.useRule(rule)
	f.plan(generations, top)
	f.leaping = true
	before := f.size()
	err := f.try(ctx, func() {
		var next [1]id
		f.partFutures(next[:], []id{f.padded(b.tree, top).root}, top)
		b.setTree(f.cropped(tree{next[0], top - 1}))
	})
	f.leaping, f.stages = false, f.stages[:0]
	// Short leaps leave mostly garbage, and gain little from a long memory.
	if generations.BitLen() > kernelLevel {
		b.remembered += max(0, f.size()-before)
	}
	return err
}

// fullFutures finds the centres of squares of one level, as far ahead as they reach.
func (f *forest) fullFutures(out, squares []id, level int) {
	for i, n := range squares {
		node := &f.nodes.Items[n]
		if node.fullRule != f.rule && n != 0 {
			future := f.compute(node.quad, level, true)
			node = &f.nodes.Items[n]
			node.full, node.fullRule = future, f.rule
		}
		out[i] = node.full
	}
}

// partFutures finds the centres of squares of one level, after their part of the leap.
func (f *forest) partFutures(out, squares []id, level int) {
	by := f.stages[level].part
	for i, n := range squares {
		node := &f.nodes.Items[n]
		if (node.partRule != f.rule || node.partBy != by) && n != 0 {
			future := f.compute(node.quad, level, false)
			node = &f.nodes.Items[n]
			node.part, node.partRule, node.partBy = future, f.rule, by
		}
		out[i] = node.part
	}
}

func (f *forest) compute(q quad, level int, full bool) id {
	if level == kernelLevel {
		generations := kernelReach
		if !full {
			generations = int(f.stages[level].part)
		}
		f.kernel.step(&f.scratch, f.cells(q.nw), f.cells(q.ne), f.cells(q.sw), f.cells(q.se), generations, f.kernel.masks)
		n := f.leafOf(&f.scratch)
		f.leavesComputed++
		return n
	}
	f.tick()
	items := f.nodes.Items
	nw, ne, sw, se := items[q.nw].pack(), items[q.ne].pack(), items[q.sw].pack(), items[q.se].pack()
	north, south := between(nw, ne), between(sw, se)
	var quads [9]packed // filled in place, for a literal would be copied
	quads[0], quads[1], quads[2], quads[3] = nw, ne, sw, se
	quads[4], quads[8] = north, south
	quads[5] = packed{nw.south, sw.north}       // west
	quads[6] = packed{north.south, south.north} // centre
	quads[7] = packed{ne.south, se.north}       // east
	// If the top bit is all there is, the four take it, for they are fewer.
	trail, rest := &f.stages[level].trail, f.stages[level-1].part
	var r [9]id
	if full || rest != 0 && rest != f.stages[level].part {
		trail[0], trail[1], trail[2], trail[3] = q.nw, q.ne, q.sw, q.se
		f.joinAll(trail[4:9], quads[4:])
		f.fullFutures(r[:], trail[:9], level-1)
	} else {
		for i := range quads {
			r[i] = f.centre(quads[i].unpack(), level-1)
		}
	}
	west, east := pair(r[5], r[6]), pair(r[6], r[7])
	quads[0], quads[1] = packed{pair(r[0], r[4]), west}, packed{pair(r[4], r[1]), east}
	quads[2], quads[3] = packed{west, pair(r[2], r[8])}, packed{east, pair(r[8], r[3])}
	f.joinAll(trail[9:], quads[:4])
	if full || rest == 0 {
		f.fullFutures(r[:4], trail[9:], level-1)
	} else {
		f.partFutures(r[:4], trail[9:], level-1)
	}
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
		f.leavesCut++
		return f.leafWindow(q, leafSide/2, leafSide/2)
	}
	return f.join(quad{f.kids(q.nw).se, f.kids(q.ne).sw, f.kids(q.sw).ne, f.kids(q.se).nw})
}

// joinAll joins up to five quads, overlapping their cache misses.
func (f *forest) joinAll(out []id, quads []packed) {
	var hashes [5]uint64
	for i, q := range quads {
		hashes[i] = q.hash()
	}
	prefetchSlots(&f.nodes.slots.Items[0], f.nodes.mask, hashes[:len(quads)])
	for i, q := range quads {
		out[i] = f.joinHashed(q, hashes[i])
	}
}
