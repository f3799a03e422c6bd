package census

import (
	"slices"

	"github.com/gridsh/gridsh/engine/internal/lattice"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
)

type point = tiles.Point

func plus(p, q point) point        { return point{X: p.X + q.X, Y: p.Y + q.Y} }
func minus(p, q point) point       { return point{X: p.X - q.X, Y: p.Y - q.Y} }
func times(p point, n int64) point { return point{X: p.X * n, Y: p.Y * n} }

// bounds returns the box around cells, of which there must be some.
func bounds(cells []point) tiles.Box {
	box := tiles.Box{Min: cells[0], Max: cells[0]}
	for _, c := range cells[1:] {
		box = box.Union(tiles.Box{Min: c, Max: c})
	}
	return box
}

// move shifts cells in place, and returns them.
func move(cells []point, by point) []point {
	for i, c := range cells {
		cells[i] = plus(c, by)
	}
	return cells
}

// sorted puts cells in reading order, and returns them.
func sorted(cells []point) []point {
	slices.SortFunc(cells, point.Compare)
	return cells
}

// translation reports whether b is a moved, and by how much. Both are sorted, and a is not empty.
func translation(a, b []point) (by point, ok bool) {
	if len(a) != len(b) {
		return point{}, false
	}
	by = minus(b[0], a[0])
	return by, slices.EqualFunc(a, b, func(p, q point) bool { return plus(p, by) == q })
}

// fingerprint hashes the cells moved by an offset. Their order does not matter,
// and the fingerprints of disjoint sets add up to that of their union.
func fingerprint(cells []point, offset point) (sum uint64) {
	for _, c := range cells {
		h := uint64(c.X+offset.X)*0x9e3779b97f4a7c15 + uint64(c.Y+offset.Y)*0xd1342543de82ef95 + 1
		h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>29) * 0x94d049bb133111eb
		sum += h ^ h>>32
	}
	return sum
}

// orientations calls visit with cells in each orientation that the rule cannot tell apart.
func orientations(rule life.Rule, cells []point, visit func([]point)) {
	turned := make([]point, len(cells))
	for _, m := range lattice.Symmetries(rule) {
		for i, c := range cells {
			turned[i].X, turned[i].Y = m.Apply(c.X, c.Y)
		}
		visit(turned)
	}
}

// add brings cells to life, moved by an offset.
func add(u *tiles.Universe, cells []point, offset point) error {
	for _, c := range cells {
		if err := u.Add(c.X+offset.X, c.Y+offset.Y, []uint32{1}); err != nil {
			return err
		}
	}
	return nil
}
