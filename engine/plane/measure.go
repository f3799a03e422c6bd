package plane

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// Population returns the number of live cells.
func (p *Pattern) Population() *big.Int {
	f := p.enter()
	defer f.leave()
	if p.stale {
		return new(big.Int).SetUint64(p.runner.WatchedPopulation())
	}
	if p.population == nil {
		p.population = f.countExactly(p.root, map[id]*big.Int{})
	}
	return new(big.Int).Set(p.population)
}

// Empty reports whether no cell is alive.
func (p *Pattern) Empty() bool { return p.Population().Sign() == 0 }

const manyCells = math.MaxUint32

// count returns the population of a square, or manyCells if it is no less.
func (f *forest) count(n id) uint32 {
	if n&leafFlag != 0 {
		return countLeaf(f.cells(n))
	}
	node := &f.nodes.Items[n]
	if node.count == 0 && n != 0 {
		var sum uint64
		for _, kid := range node.list() {
			sum += uint64(f.count(kid))
		}
		node.count = uint32(min(sum, manyCells))
	}
	return node.count
}

func (f *forest) countExactly(n id, known map[id]*big.Int) *big.Int {
	if count := f.count(n); count < manyCells {
		return big.NewInt(int64(count))
	}
	if known[n] == nil {
		sum := new(big.Int)
		for _, kid := range f.kids(n).list() {
			sum.Add(sum, f.countExactly(kid, known))
		}
		known[n] = sum
	}
	return known[n]
}

// A Box is a rectangle of cells.
type Box struct{ X, Y, Width, Height *big.Int }

// Int64 returns the box in machine integers. It fails if one of
// them, or a coordinate of one of its cells, does not fit.
func (b Box) Int64() (x, y, width, height int64, err error) {
	if !b.X.IsInt64() || !b.Y.IsInt64() || !b.Width.IsInt64() || !b.Height.IsInt64() {
		return 0, 0, 0, 0, errTooFar
	}
	x, y, width, height = b.X.Int64(), b.Y.Int64(), b.Width.Int64(), b.Height.Int64()
	if x > math.MaxInt64-max(width-1, 0) || y > math.MaxInt64-max(height-1, 0) {
		return 0, 0, 0, 0, errTooFar
	}
	return x, y, width, height, nil
}

// Bounds returns the smallest box that holds the live cells; ok is false if
// there are none.
func (p *Pattern) Bounds() (box Box, ok bool) {
	f := p.enter()
	defer f.leave()
	if p.stale {
		if b, ok := p.runner.Bounds(); ok {
			return Box{big.NewInt(b.Min.X), big.NewInt(b.Min.Y), big.NewInt(b.Max.X - b.Min.X + 1), big.NewInt(b.Max.Y - b.Min.Y + 1)}, true
		}
	} else if p.root != 0 {
		return f.bounds(p.tree), true
	}
	return Box{}, false
}

func (f *forest) bounds(t tree) Box {
	span := func(axis Axis) (first, length *big.Int) {
		first, length = f.edge(t, axis, 0), f.edge(t, axis, 1)
		length.Sub(length, first).Add(length, big.NewInt(1))
		return first.Sub(first, powerOfTwo(t.level-1)), length
	}
	var b Box
	b.X, b.Width = span(X)
	b.Y, b.Height = span(Y)
	return b
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).SetBit(new(big.Int), exponent, 1) }

// edge returns the least (end 0) or greatest (end 1) coordinate of a live cell,
// counted from the corner of a tree that is not empty. It finds one bit a level,
// keeping only the distinct squares that touch the edge.
func (f *forest) edge(t tree, axis Axis, end uint) *big.Int {
	coordinate := new(big.Int)
	front, next := append(make([]id, 0, 16), t.root), make([]id, 0, 16)
	halves := [2][2][2]int{X: {{0, 2}, {1, 3}}, Y: {{0, 1}, {2, 3}}}[axis]
	for level := t.level; level > leafLevel; level-- {
		for _, half := range [2]uint{end, 1 - end} {
			for _, n := range front {
				kids := f.kids(n).list()
				for _, i := range halves[half] {
					if kids[i] != 0 {
						next = append(next, kids[i])
					}
				}
			}
			if len(next) > 0 {
				coordinate.SetBit(coordinate, level-1, half)
				break
			}
		}
		slices.Sort(next)
		front, next = slices.Compact(next), front[:0]
	}
	var lines [2]uint32
	for _, n := range front {
		columns, rows := occupied(f.cells(n))
		lines[X] |= columns
		lines[Y] |= rows
	}
	within := [2]int{bits.TrailingZeros32(lines[axis]), bits.Len32(lines[axis]) - 1}[end]
	return coordinate.Add(coordinate, big.NewInt(int64(within)))
}
