// Package cellset handles a two-state pattern as a list of its live cells, for the code that studies it.
package cellset

import (
	"slices"

	"github.com/gridsh/gridsh/engine/internal/lattice"
	"github.com/gridsh/gridsh/engine/internal/tiles"
)

type point = tiles.Point

// Plus returns p + q.
func Plus(p, q point) point { return point{X: p.X + q.X, Y: p.Y + q.Y} }

// Minus returns p - q.
func Minus(p, q point) point { return point{X: p.X - q.X, Y: p.Y - q.Y} }

// Bounds returns the box around cells, of which there must be some.
func Bounds(cells []point) tiles.Box {
	box := tiles.Box{Min: cells[0], Max: cells[0]}
	for _, c := range cells[1:] {
		box = box.Union(tiles.Box{Min: c, Max: c})
	}
	return box
}

// Move shifts cells in place, and returns them.
func Move(cells []point, by point) []point {
	for i, c := range cells {
		cells[i] = Plus(c, by)
	}
	return cells
}

// Sorted puts cells in reading order, and returns them.
func Sorted(cells []point) []point {
	// Comparing a million cells would keep Ctrl-C waiting, so a large list that is compact is sorted by counting.
	const fewestCounted = 1 << 12
	if n := int64(len(cells)); n >= fewestCounted {
		box := Bounds(cells)
		if size := Minus(box.Max, box.Min); max(uint64(size.X), uint64(size.Y)) < uint64(n) {
			byColumn := make([]point, n)
			distribute(byColumn, cells, size.X, func(c point) int64 { return c.X - box.Min.X })
			distribute(cells, byColumn, size.Y, func(c point) int64 { return c.Y - box.Min.Y })
			return cells
		}
	}
	slices.SortFunc(cells, point.Compare)
	return cells
}

// distribute copies cells in the order of a key from 0 to most, and keeps the order of those with one key.
func distribute(to, from []point, most int64, key func(point) int64) {
	starts := make([]int32, most+2)
	for _, c := range from {
		starts[key(c)+1]++
	}
	for i := range most {
		starts[i+1] += starts[i]
	}
	for _, c := range from {
		start := &starts[key(c)]
		to[*start] = c
		*start++
	}
}

// Image returns, in reading order, the cells to which a map takes these.
func Image(cells []point, m lattice.Map) []point {
	image := make([]point, len(cells))
	for i, c := range cells {
		image[i].X, image[i].Y = m.Apply(c.X, c.Y)
	}
	return Sorted(image)
}

// Translation reports whether b is a moved, and by how much. Both are sorted, and a is not empty.
func Translation(a, b []point) (by point, ok bool) {
	if len(a) != len(b) {
		return point{}, false
	}
	by = Minus(b[0], a[0])
	return by, slices.EqualFunc(a, b, func(p, q point) bool { return Plus(p, by) == q })
}

// Fingerprint hashes the cells moved by an offset. Their order does not matter,
// and the fingerprints of disjoint sets add up to that of their union.
func Fingerprint(cells []point, offset point) (sum uint64) {
	for _, c := range cells {
		h := uint64(c.X+offset.X)*0x9e3779b97f4a7c15 + uint64(c.Y+offset.Y)*0xd1342543de82ef95 + 1
		h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>29) * 0x94d049bb133111eb
		sum += h ^ h>>32
	}
	return sum
}
