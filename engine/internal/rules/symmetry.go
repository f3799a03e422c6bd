package rules

import (
	"slices"

	"github.com/gridsh/gridsh/engine/internal/lattice"
)

// Ignores reports whether a rule behaves the same after one of the square's turns
// and reflections. A table may turn its states along with its cells, as it does
// with arrows, so nothing is known of one, and the answer is true.
func Ignores(r *Rule, m lattice.Map) bool {
	switch t := r.transition; {
	case t.Life != nil:
		return slices.Contains(lattice.Symmetries(*t.Life), m)
	case r.underneath != nil:
		return slices.Contains(lattice.Symmetries(*r.underneath), m)
	case t.Ranged != nil:
		return t.Ranged.ignores(m)
	}
	return true
}

func (r *Ranged) ignores(m lattice.Map) bool {
	side := 2*r.Reach + 1
	weights, moved := make([]int32, side*side), make([]int32, side*side)
	for _, s := range r.Spans {
		for x := s.X0; x < s.X1; x++ {
			toX, toY := m.Apply(int64(x), int64(s.Y))
			weights[(s.Y+r.Reach)*side+x+r.Reach] = int32(s.Weight)
			moved[(int(toY)+r.Reach)*side+int(toX)+r.Reach] = int32(s.Weight)
		}
	}
	return slices.Equal(weights, moved)
}
