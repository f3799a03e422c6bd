package bytehash

import (
	"context"
	"fmt"

	"github.com/gridsh/gridsh/engine/plane"
)

// This file exchanges cells with lists of plane.Node. In a list of two states
// the smallest nodes have level 3, and a bit for each cell. In one of more they
// have level 1, and four states for children.

// Clear makes every cell 0.
func (t *Tree) Clear() { t.root = square{0, minLevel} }

// CheckNodes returns a *plane.NodeError if a list of so many states is malformed.
func CheckNodes(nodes []plane.Node, states int) error {
	for i, n := range nodes {
		if err := checkNode(n, nodes[:i], states); err != nil {
			return &plane.NodeError{Number: i + 1, Err: err}
		}
	}
	return nil
}

func checkNode(n plane.Node, earlier []plane.Node, states int) error {
	if n.Level < 1 || n.Level > plane.MaxLevel {
		return fmt.Errorf("its level is %d; want 1 to %d", n.Level, plane.MaxLevel)
	}
	for _, child := range n.Children {
		switch {
		case n.Level == 1 && (child < 0 || child >= states):
			return fmt.Errorf("a cell has state %d, but the rule has only 0 to %d", child, states-1)
		case n.Level == 1 || child == 0:
		case child < 0 || child > len(earlier):
			return fmt.Errorf("it refers to node %d, which does not come before it", child)
		case earlier[child-1].Level != n.Level-1:
			return fmt.Errorf("it has level %d, but its child %d has level %d", n.Level, child, earlier[child-1].Level)
		}
	}
	return nil
}

// AddNodes adds to each cell its value in a list of either kind, times a weight.
// No sum may pass 255.
func (t *Tree) AddNodes(ctx context.Context, nodes []plane.Node, weight uint8) error {
	if len(nodes) == 0 {
		return nil
	}
	return t.try(ctx, func() {
		other := t.fromNodes(nodes, uint64(weight))
		own, other := t.padded(t.root, other.level), t.padded(other, t.root.level)
		t.root = t.cropped(square{t.add(own.id, other.id, map[[2]id]id{}), own.level})
	})
}

func (t *Tree) fromNodes(nodes []plane.Node, weight uint64) square {
	var paint func(number, x, y int, set func(x, y int, states uint64))
	paint = func(number, x, y int, set func(x, y int, states uint64)) {
		if number == 0 {
			return
		}
		n := &nodes[number-1]
		for row := 0; n.Cells>>(8*row) != 0; row++ {
			set(x, y+row, Spread(uint8(n.Cells>>(8*row)))*weight)
		}
		for i, child := range n.Children {
			if n.Level == 1 {
				set(x+i%2, y+i/2, uint64(child)*weight)
			} else {
				paint(child, x+i%2<<(n.Level-1), y+i/2<<(n.Level-1), set)
			}
		}
	}
	top := nodes[len(nodes)-1].Level
	if top <= leafLevel { // it lies across the four leaves round the origin
		var quarters [4]leaf
		corner := leafSide - 1<<(top-1)
		paint(len(nodes), corner, corner, func(x, y int, states uint64) {
			for ; states != 0; x, states = x+1, states>>8 {
				quarters[y/leafSide*2+x/leafSide][y%leafSide] |= states & 0xff << (8 * (x % leafSide))
			}
		})
		root := t.join(quad{t.leafOf(&quarters[0]), t.leafOf(&quarters[1]), t.leafOf(&quarters[2]), t.leafOf(&quarters[3])})
		return square{root, leafLevel + 1}
	}
	ids := make([]id, len(nodes)+1)
	var cells leaf
	for i, n := range nodes {
		t.tick()
		if c := n.Children; n.Level > leafLevel {
			ids[i+1] = t.join(quad{ids[c[0]], ids[c[1]], ids[c[2]], ids[c[3]]})
		} else if n.Level == leafLevel {
			cells = leaf{}
			paint(i+1, 0, 0, func(x, y int, states uint64) { cells[y] |= states << (8 * x) })
			ids[i+1] = t.leafOf(&cells)
		}
	}
	return square{ids[len(nodes)], top}
}

// Spread returns eight cells, each 0 or 1, from a bit for each.
func Spread(bits uint8) uint64 {
	return (uint64(bits)*0x0101_0101_0101_0101&0x8040_2010_0804_0201 + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}

func (t *Tree) add(m, n id, known map[[2]id]id) id {
	if m == 0 || n == 0 {
		return m | n
	}
	if m&leafFlag != 0 {
		sum := *t.cells(m)
		for y, row := range t.cells(n) {
			sum[y] += row
		}
		return t.leafOf(&sum)
	}
	sum, ok := known[[2]id{m, n}]
	if !ok {
		t.tick()
		u, v := t.kids(m), t.kids(n)
		sum = t.join(quad{t.add(u.nw, v.nw, known), t.add(u.ne, v.ne, known), t.add(u.sw, v.sw, known), t.add(u.se, v.se, known)})
		known[[2]id{m, n}] = sum
	}
	return sum
}

// A lister numbers the nodes that it has visited.
type lister struct {
	*Tree
	visit   func(plane.Node) error
	count   int
	numbers map[id]int
	small   map[plane.Node]int // the parts of leaves
}

func (l *lister) emit(n plane.Node) int {
	if n == (plane.Node{Level: n.Level}) {
		return 0
	}
	check(l.visit(n))
	l.count++
	return l.count
}

func (l *lister) square(n id, level int, ofLeaf func(*leaf) int) int {
	number, ok := l.numbers[n]
	if ok || n == 0 {
		return number
	}
	l.tick()
	if level == leafLevel {
		number = ofLeaf(l.cells(n))
	} else {
		out := plane.Node{Level: level}
		for i, kid := range l.kids(n).list() {
			out.Children[i] = l.square(kid, level-1, ofLeaf)
		}
		number = l.emit(out)
	}
	l.numbers[n] = number
	return number
}

// part returns the number of a square within a leaf or, at level 0, a cell's state.
func (l *lister) part(cells *leaf, x, y, level int) int {
	if level == 0 {
		return int(uint8(cells[y] >> (8 * x)))
	}
	out := plane.Node{Level: level}
	for i := range out.Children {
		out.Children[i] = l.part(cells, x+i%2<<(level-1), y+i/2<<(level-1), level-1)
	}
	number, ok := l.small[out]
	if !ok {
		number = l.emit(out)
		l.small[out] = number
	}
	return number
}

// Nodes visits the cells as a list of many states.
func (t *Tree) Nodes(ctx context.Context, visit func(plane.Node) error) error {
	l := lister{Tree: t, visit: visit, numbers: map[id]int{}, small: map[plane.Node]int{}}
	return t.try(ctx, func() {
		l.square(t.root.id, t.root.level, func(cells *leaf) int { return l.part(cells, 0, 0, leafLevel) })
	})
}

// BitNodes returns a list of two states. pick is given eight cells, and returns a bit for each.
func (t *Tree) BitNodes(ctx context.Context, pick func(cells uint64) uint64) (nodes []plane.Node, err error) {
	l := lister{Tree: t, numbers: map[id]int{}, visit: func(n plane.Node) error {
		nodes = append(nodes, n)
		return nil
	}}
	err = t.try(ctx, func() {
		l.square(t.root.id, t.root.level, func(cells *leaf) int {
			out := plane.Node{Level: leafLevel}
			for y, row := range cells {
				out.Cells |= pick(row) << (8 * y)
			}
			return l.emit(out)
		})
	})
	return nodes, err
}
