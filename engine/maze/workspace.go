package maze

import "github.com/gridsh/gridsh/engine/machine"

// A workspace is the memory of a search, kept from one query to the next. Each part is made when first needed.
type workspace struct {
	flood flood
	phase cellSet
	trees [2]tree
	open  [2]openList
	// The jump graphs, without and with diagonals, and the transposed walls that they scan columns in,
	// are all that depends on the walls.
	graphs  [2]*jumpGraph
	columns *floorPlan
}

// wallChanged brings the workspace up to date after the wall at x, y was built or removed.
func (w *workspace) wallChanged(x, y int) {
	if w.columns != nil {
		w.columns.floor.flip(w.columns.cellAt(y, x))
	}
	for _, g := range w.graphs {
		if g != nil {
			g.forget()
		}
	}
}

// A label is what a search knows of a cell: its cost, whether it is settled, and the move that led to it.
// It is stored inverted, so that fresh memory reads as an infinite cost and a greater label is a better one.
type label uint64

const (
	moveBits   = 3
	settledBit = 1 << moveBits
	costShift  = moveBits + 1
)

func newLabel(c cost, move int) label { return ^label(c<<costShift | settledBit | cost(move)) }

func (l label) cost() cost    { return cost(^l >> costShift) }
func (l label) move() int     { return int(^l & (1<<moveBits - 1)) }
func (l label) settled() bool { return l&settledBit != 0 }

// A tree labels the cells that a search has reached. Clearing it costs as much as the last search, not the map.
type tree struct {
	labels  []label
	touched []cell
}

func (t *tree) reset(span int) *tree {
	if t.labels == nil {
		machine.Claim(8 * int64(span))
		t.labels = make([]label, span)
	}
	for _, c := range t.touched {
		t.labels[c] = 0
	}
	t.touched = t.touched[:0]
	return t
}

func (t *tree) put(c cell, l label) {
	if t.labels[c] == 0 {
		t.touched = append(t.touched, c)
	}
	t.labels[c] = l
}

// climb returns the ends and bends of the way from c back to its root, which is a cell of cost 0.
func (t *tree) climb(c cell, steps *[8]cell) []cell {
	var stops []cell
	for last := -1; t.labels[c].cost() != 0; c -= steps[last] {
		if move := t.labels[c].move(); move != last {
			stops, last = append(stops, c), move
		}
	}
	return append(stops, c)
}
