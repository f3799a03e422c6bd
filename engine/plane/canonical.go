package plane

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"math/bits"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/lattice"
)

// Canonical returns a copy of p with its top left corner at (0, 0), in an
// orientation that depends only on its shape: the result is the same for all the
// orientations of p that its rule cannot tell apart, wherever they lie. Where
// the rule allows, it is no taller than wide.
func (p *Pattern) Canonical(ctx context.Context) (*Pattern, error) {
	// Each symmetry is one of the square's, applied to p or to a sheared copy of it.
	var best *Pattern
	for _, shear := range lattice.Shears {
		var turns []symmetry
		for s := range allSymmetries {
			if slices.Contains(lattice.Symmetries(p.rule), s.matrix().After(shear)) {
				turns = append(turns, s)
			}
		}
		if turns == nil {
			continue
		}
		base, err := p.sheared(ctx, shear)
		if err != nil {
			return nil, err
		}
		rival := best
		best, err = base.derive(ctx, func(f *forest, t tree) tree {
			first := f.firstOrientation(t, turns)
			if rival != nil && f.comesFirst(rival.tree, first) {
				return rival.tree
			}
			return first
		})
		if err != nil {
			return nil, err
		}
	}
	return best, nil
}

// matrix returns where the symmetry takes each cell.
func (s symmetry) matrix() lattice.Map {
	m := lattice.Identity
	if s&swapAxes != 0 {
		m = lattice.Transpose
	}
	if s&flipX != 0 {
		m.XX, m.XY = -m.XX, -m.XY
	}
	if s&flipY != 0 {
		m.YX, m.YY = -m.YX, -m.YY
	}
	return m
}

// A shear suits no quadtree, and so goes cell by cell. These bound its work and its coordinates.
const (
	maxShearedCells = 1 << 24
	maxShearedBits  = 60
)

// sheared returns a pattern of the shape that m gives to p, lying anywhere.
func (p *Pattern) sheared(ctx context.Context, m lattice.Map) (*Pattern, error) {
	if m == lattice.Identity || p.Empty() {
		return p, nil
	}
	box, _ := p.Bounds()
	if p.Population().Cmp(big.NewInt(maxShearedCells)) > 0 || max(box.Width.BitLen(), box.Height.BitLen()) > maxShearedBits {
		return nil, errors.New("the pattern is too large to turn on a hexagonal lattice; the limits are 2^24 cells, and 2^60 across")
	}
	near, err := p.Moved(ctx, new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y))
	if err != nil {
		return nil, err
	}
	// A store cannot build one pattern while it lists another.
	builder := NewStore().NewBuilder(ctx)
	err = near.Runs(ctx, func(left, row, length int64) (err error) {
		for i := int64(0); i < length && err == nil; i++ {
			x, y := m.Apply(left+i, row)
			err = builder.Add(x, y, 1)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	q, err := builder.Pattern(p.rule)
	if err != nil {
		return nil, err
	}
	q.copyLabels(p)
	return q.CopyTo(ctx, p.store)
}

// firstOrientation returns the turn of t that comes first, moved to the origin.
func (f *forest) firstOrientation(t tree, turns []symmetry) tree {
	if t.root == 0 {
		return t
	}
	box, zero := f.bounds(t), new(big.Int)
	shape := box.Width.Cmp(box.Height)
	leavesTall := func(s symmetry) bool { return s&swapAxes != 0 && shape > 0 || s&swapAxes == 0 && shape < 0 }
	if wide := slices.DeleteFunc(slices.Clone(turns), leavesTall); len(wide) > 0 {
		turns = wide
	}
	var best tree
	for _, s := range turns {
		// The candidates have the same bounds, and so the same level.
		candidate := f.movedTo(f.turned(t, s), zero, zero)
		if best.root == 0 || f.precedes(candidate.root, best.root) {
			best = candidate
		}
	}
	return best
}

// comesFirst orders trees that start at the origin: by height, then width, then cells.
func (f *forest) comesFirst(a, b tree) bool {
	if a.root == 0 {
		return false
	}
	boxA, boxB := f.bounds(a), f.bounds(b)
	order := cmp.Or(boxA.Height.Cmp(boxB.Height), boxA.Width.Cmp(boxB.Width))
	return order < 0 || order == 0 && f.precedes(a.root, b.root)
}

// precedes orders squares of one size by the first cell in which they differ,
// taking quarters in reading order down to the leaves, and then cells in reading
// order. The square in which that cell is alive comes first.
func (f *forest) precedes(m, n id) bool {
	if m == n || m == 0 || n == 0 {
		return m != n && n == 0
	}
	if m&leafFlag != 0 {
		return slices.CompareFunc(f.cells(m)[:], f.cells(n)[:], func(a, b uint32) int {
			return cmp.Compare(bits.Reverse32(a), bits.Reverse32(b))
		}) > 0
	}
	u, v := f.kids(m).list(), f.kids(n).list()
	i := 0
	for u[i] == v[i] {
		i++
	}
	return f.precedes(u[i], v[i])
}
