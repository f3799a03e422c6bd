package plane

import (
	"errors"
	"fmt"
	"math/bits"
)

// MaxLevel bounds the size of a pattern: it must lie within a square of
// 2^MaxLevel cells a side, centred on the origin.
const MaxLevel = 1 << 14

// errTooFar is the error of work that needs 64-bit coordinates, when a pattern
// reaches beyond them.
var errTooFar = errors.New("the pattern reaches beyond 64-bit coordinates")

func tooLarge() error {
	return fmt.Errorf("the pattern would be more than 2^%d cells across", MaxLevel)
}

// A tree is a square centred on the origin: its south-east quarter starts at
// (0, 0). A pattern's tree is the smallest that holds its cells, so that equal
// patterns have equal trees.
type tree struct {
	root  id
	level int
}

const minLevel = leafLevel + 1

func emptyTree() tree { return tree{level: minLevel} }

// padded returns the same cells in a tree of at least the given level.
func (f *forest) padded(t tree, level int) tree {
	for ; t.level < level; t.level++ {
		t.root = f.join(f.surround(f.kids(t.root)))
	}
	return t
}

// surround returns the quarters of a square twice the size, with q in its middle.
func (f *forest) surround(q quad) quad {
	return quad{f.join(quad{se: q.nw}), f.join(quad{sw: q.ne}), f.join(quad{ne: q.sw}), f.join(quad{nw: q.se})}
}

// cropped returns the smallest tree with the same cells.
func (f *forest) cropped(t tree) tree {
	if t.root == 0 {
		return emptyTree()
	}
	for ; t.level > minLevel; t.level-- {
		q := f.kids(t.root)
		nw, ne, sw, se := f.kids(q.nw), f.kids(q.ne), f.kids(q.sw), f.kids(q.se)
		if nw.nw|nw.ne|nw.sw|ne.nw|ne.ne|ne.se|sw.nw|sw.sw|sw.se|se.ne|se.sw|se.se != 0 {
			break
		}
		t.root = f.join(quad{nw.se, ne.sw, sw.ne, se.nw})
	}
	if t.level > MaxLevel {
		panic(abandon{tooLarge()})
	}
	return t
}

// levelFor returns the level of the smallest tree that holds the cell (x, y).
func levelFor(x, y int64) int {
	return max(minLevel, 1+bits.Len64(uint64((x^x>>63)|(y^y>>63))))
}

// side says in which half of its ancestor at the given level a coordinate lies,
// within a tree whose root has the level top.
func side(coordinate int64, level, top int) int {
	if level == top {
		return int(1 + coordinate>>63)
	}
	return int(coordinate >> (level - 1) & 1)
}

func quarter(x, y int64, level, top int) int { return side(x, level, top) + 2*side(y, level, top) }

func (f *forest) alive(t tree, x, y int64) bool {
	if levelFor(x, y) > t.level {
		return false
	}
	n := t.root
	for level := t.level; level > leafLevel; level-- {
		n = f.kids(n).list()[quarter(x, y, level, t.level)]
	}
	return f.cells(n)[y&(leafSide-1)]>>(x&(leafSide-1))&1 != 0
}

// toggled returns t with the cell at (x, y) changed.
func (f *forest) toggled(t tree, x, y int64) tree {
	t = f.padded(t, levelFor(x, y))
	var toggle func(n id, level int) id
	toggle = func(n id, level int) id {
		if level == leafLevel {
			cells := *f.cells(n)
			cells[y&(leafSide-1)] ^= 1 << (x & (leafSide - 1))
			return f.leafOf(&cells)
		}
		kids, i := f.kids(n).list(), quarter(x, y, level, t.level)
		kids[i] = toggle(kids[i], level-1)
		return f.join(quadOf(kids))
	}
	return f.cropped(tree{toggle(t.root, t.level), t.level})
}

// A block is a leaf and the position of its top left cell.
type block struct {
	x, y int64
	leaf id
}

// assemble returns the tree made of blocks at distinct positions, which it reorders.
func (f *forest) assemble(blocks []block) tree {
	top := minLevel
	for _, b := range blocks {
		top = max(top, levelFor(b.x, b.y))
	}
	return f.cropped(tree{f.assembleSquare(blocks, top, top), top})
}

func (f *forest) assembleSquare(blocks []block, level, top int) id {
	if len(blocks) == 0 {
		return 0
	}
	if level == leafLevel {
		return blocks[0].leaf
	}
	f.tick()
	west := func(b *block) bool { return side(b.x, level, top) == 0 }
	north, south := partition(blocks, func(b *block) bool { return side(b.y, level, top) == 0 })
	nw, ne := partition(north, west)
	sw, se := partition(south, west)
	return f.join(quad{
		f.assembleSquare(nw, level-1, top), f.assembleSquare(ne, level-1, top),
		f.assembleSquare(sw, level-1, top), f.assembleSquare(se, level-1, top),
	})
}

func partition(blocks []block, first func(*block) bool) (yes, no []block) {
	n := 0
	for i := range blocks {
		if first(&blocks[i]) {
			blocks[n], blocks[i] = blocks[i], blocks[n]
			n++
		}
	}
	return blocks[:n], blocks[n:]
}
