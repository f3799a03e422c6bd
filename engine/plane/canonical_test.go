package plane

import (
	"math/big"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/lattice"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
)

// Every orientation must have one canonical form, and that must evolve as the pattern does.
func TestCanonicalUsesTheRulesOwnSymmetries(t *testing.T) {
	source, store := testseed.Source(t), NewStore()
	for text, count := range map[string]int{"B3/S23": 8, "B2/S013V": 8, "B2/S34H": 12, "B245/S3H": 12, "W22": 2, "W110": 1} {
		rule, err := life.ParseRule(text)
		if err != nil || len(lattice.Symmetries(rule)) != count {
			t.Fatalf("%s: %v, with the symmetries %v", text, err, lattice.Symmetries(rule))
		}
		for range 12 {
			cells := make([][2]int64, source.IntN(30))
			for i := range cells {
				cells[i] = [2]int64{int64(source.IntN(8)), int64(source.IntN(6))}
			}
			var first *Pattern
			for _, m := range lattice.Symmetries(rule) {
				builder, offset := store.NewBuilder(t.Context()), int64(source.IntN(100))
				for _, cell := range cells {
					x, y := m.Apply(cell[0], cell[1])
					_ = builder.Add(x+offset, y-offset, 1)
				}
				p, _ := builder.Pattern(rule)
				canonical, err := p.Canonical(t.Context())
				if err != nil {
					t.Fatal(err)
				}
				if first == nil {
					first = canonical.Clone()
				}
				if !canonical.Equal(first) {
					t.Fatalf("%s: two canonical forms:\n%s\n\n%s", text, first, canonical)
				}
				_ = p.Step(t.Context(), big.NewInt(5))
				_ = canonical.Step(t.Context(), big.NewInt(5))
				if p.Population().Cmp(canonical.Population()) != 0 {
					t.Fatalf("%s: the canonical form of %v evolves differently", text, cells)
				}
			}
		}
	}
}
