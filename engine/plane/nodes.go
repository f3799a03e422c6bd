package plane

import (
	"context"
	"fmt"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/life"
)

// A Node is a square of 2^Level cells a side, as macrocell files list them. In a
// list, nodes are numbered from 1, children come before their parents, and the
// last is the root, whose south-east quarter starts at (0, 0).
type Node struct {
	Level    int
	Cells    uint64 // at level 3, the smallest: bit 8y+x
	Children [4]int // above it: north-west, north-east, south-west, south-east; 0 is empty
}

const smallestNode = 3

// A NodeError says which node of a list is malformed.
type NodeError struct {
	Number int
	Err    error
}

// Error names the node and the fault.
func (e *NodeError) Error() string { return fmt.Sprintf("node %d: %v", e.Number, e.Err) }

// Unwrap returns the fault.
func (e *NodeError) Unwrap() error { return e.Err }

// FromNodes returns the pattern that a list of nodes describes. A malformed list
// gives a [*NodeError].
func (s *Store) FromNodes(ctx context.Context, rule life.Rule, nodes []Node) (*Pattern, error) {
	for i, n := range nodes {
		if err := checkNode(n, nodes[:i]); err != nil {
			return nil, &NodeError{i + 1, err}
		}
	}
	p, err := s.empty(rule)
	if err != nil || len(nodes) == 0 {
		return p, err
	}
	if err := p.change(ctx, func(f *forest, _ tree) tree { return f.fromNodes(nodes) }); err != nil {
		return nil, err
	}
	return p, nil
}

func checkNode(n Node, earlier []Node) error {
	if n.Level < smallestNode || n.Level > MaxLevel {
		return fmt.Errorf("its level is %d; want %d to %d", n.Level, smallestNode, MaxLevel)
	}
	for _, child := range n.Children {
		switch {
		case child == 0:
		case child < 0 || child > len(earlier):
			return fmt.Errorf("it refers to node %d, which does not come before it", child)
		case earlier[child-1].Level != n.Level-1:
			return fmt.Errorf("it has level %d, but its child %d has level %d", n.Level, child, earlier[child-1].Level)
		}
	}
	return nil
}

func (f *forest) fromNodes(nodes []Node) tree {
	var paint func(cells *leaf, number, x, y int)
	paint = func(cells *leaf, number, x, y int) {
		if number == 0 {
			return
		}
		n := &nodes[number-1]
		if n.Level == smallestNode {
			for row := range 8 {
				cells[y+row] |= uint32(uint8(n.Cells>>(8*row))) << x
			}
			return
		}
		for i, child := range n.Children {
			paint(cells, child, x+i%2<<(n.Level-1), y+i/2<<(n.Level-1))
		}
	}
	top := nodes[len(nodes)-1].Level
	if top <= leafLevel {
		var cells leaf
		corner := leafSide/2 - 1<<(top-1)
		paint(&cells, len(nodes), corner, corner)
		n, half := f.leafOf(&cells), uint(leafSide/2)
		return f.cropped(tree{f.join(quad{
			f.leafWindow(quad{se: n}, half, half), f.leafWindow(quad{sw: n}, half, half),
			f.leafWindow(quad{ne: n}, half, half), f.leafWindow(quad{nw: n}, half, half),
		}), minLevel})
	}
	ids := make([]id, len(nodes)+1)
	for i, n := range nodes {
		f.tick()
		if c := n.Children; n.Level > leafLevel {
			ids[i+1] = f.join(quad{ids[c[0]], ids[c[1]], ids[c[2]], ids[c[3]]})
		} else if n.Level == leafLevel {
			var cells leaf
			paint(&cells, i+1, 0, 0)
			ids[i+1] = f.leafOf(&cells)
		}
	}
	return f.cropped(tree{ids[len(nodes)], top})
}

// Nodes calls visit with each distinct node of p that has a live cell, in the
// order of a list. It stops at the first error.
func (p *Pattern) Nodes(ctx context.Context, visit func(Node) error) error {
	f := p.enter()
	defer f.leave()
	w := nodeWalk{f: f, visit: visit, limit: max(Budget(), memory.DefaultBudget()), large: map[id]int{}, small: map[Node]int{}}
	return f.attempt(ctx, func() {
		t := f.treeOf(p.body)
		w.square(t.root, t.level)
	})
}

// A nodeWalk numbers the nodes that it has visited.
type nodeWalk struct {
	f     *forest
	visit func(Node) error
	count int
	limit int64
	large map[id]int
	small map[Node]int // leaves and their parts
}

func (w *nodeWalk) emit(n Node) int {
	if err := w.visit(n); err != nil {
		panic(abandon{err})
	}
	w.f.tick()
	// The walk cannot be started again, so it cannot wait for a collection. Its
	// maps are held to a limit of their own.
	const entryBytes = 96
	if w.count++; int64(w.count)*entryBytes > w.limit {
		panic(abandon{memory.OverBudget()})
	}
	return w.count
}

func (w *nodeWalk) square(n id, level int) int {
	number, ok := w.large[n]
	if ok || n == 0 {
		return number
	}
	if level == leafLevel {
		cells := *w.f.cells(n)
		number = w.part(&cells, 0, 0, level)
	} else {
		out := Node{Level: level}
		for i, kid := range w.f.kids(n).list() {
			out.Children[i] = w.square(kid, level-1)
		}
		number = w.emit(out)
	}
	w.large[n] = number
	return number
}

func (w *nodeWalk) part(cells *leaf, x, y, level int) int {
	out := Node{Level: level}
	if level == smallestNode {
		for row := range 8 {
			out.Cells |= uint64(uint8(cells[y+row]>>x)) << (8 * row)
		}
	} else {
		for i := range out.Children {
			out.Children[i] = w.part(cells, x+i%2<<(level-1), y+i/2<<(level-1), level-1)
		}
	}
	if out == (Node{Level: level}) {
		return 0
	}
	if level == leafLevel {
		return w.emit(out) // square has seen to it that this is new
	}
	if w.small[out] == 0 {
		w.small[out] = w.emit(out)
	}
	return w.small[out]
}
