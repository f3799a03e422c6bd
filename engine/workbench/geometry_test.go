package workbench

import (
	"maps"
	"math/big"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/engine/world"
)

type states map[point]uint8

func randomWorld(t *testing.T, source *random.Source, rule *world.Rule) (world.Pattern, states) {
	cells := states{}
	for _, c := range scatter(source, 30, 10+source.Uint64N(100)) {
		cells[c] = 1 + uint8(source.Uint64N(uint64(rule.States()-1)))
	}
	return must(world.Build(t.Context(), plane.NewStore(), rule, life.Topology{}, func(add world.Sink) error {
		for c, state := range cells {
			if err := add(c.X, c.Y, 1, state); err != nil {
				return err
			}
		}
		return nil
	})).(world.Pattern), cells
}

func checkCells(t *testing.T, what string, p world.Pattern, want states) {
	t.Helper()
	got := states{}
	err := p.Runs(t.Context(), func(x, y, length int64, state uint8) error {
		for i := range length {
			got[point{X: x + i, Y: y}] = state
		}
		return nil
	})
	if err != nil || !maps.Equal(got, want) {
		t.Fatalf("%s: got %v (%v), want %v", what, got, err, want)
	}
}

func TestGeometryAgreesWithMovingEachCell(t *testing.T) {
	source, ctx := testseed.Source(t), t.Context()
	draw := func(reach int64) int64 { return int64(source.Uint64N(uint64(2*reach+1))) - reach }
	for i := range 90 {
		rule := must(world.ParseRule([]string{"Life", "345/2/7"}[i%2]))
		p, cells := randomWorld(t, source, rule)

		xx, xy, yx, yy := draw(1), draw(1), draw(1), draw(1+int64(i%3/2))
		if xx*yy != xy*yx {
			want := states{}
			for c, state := range cells {
				want[point{X: xx*c.X + xy*c.Y, Y: yx*c.X + yy*c.Y}] = state
			}
			checkCells(t, "transformed", must(Transformed(ctx, p, xx, xy, yx, yy)), want)
		}

		x, y, width, height := draw(20), draw(20), 20+draw(20), 20+draw(20)
		inside := maps.Clone(cells)
		maps.DeleteFunc(inside, func(c point, _ uint8) bool { return c.X < x || c.Y < y || c.X >= x+width || c.Y >= y+height })
		box := plane.Box{X: big.NewInt(x), Y: big.NewInt(y), Width: big.NewInt(width), Height: big.NewInt(height)}
		checkCells(t, "cropped", must(Cropped(ctx, p, box)), inside)

		q, others := randomWorld(t, source, rule)
		for c, state := range cells {
			others[c] = state
			if q.State(c.X, c.Y) != 0 {
				delete(others, c)
			}
		}
		checkCells(t, "xor", must(Xor(ctx, p, q)), others)

		bounds, _ := p.Bounds()
		prime, sum := big.NewInt(hashPrime), new(big.Int)
		for c, state := range cells {
			term := new(big.Int).Exp(big.NewInt(columnBase), big.NewInt(c.X-bounds.X.Int64()), prime)
			term.Mul(term, new(big.Int).Exp(big.NewInt(rowBase), big.NewInt(c.Y-bounds.Y.Int64()), prime))
			sum.Add(sum, term.Mul(term, big.NewInt(int64(state))))
		}
		far := must(p.Moved(ctx, new(big.Int).Lsh(big.NewInt(draw(9)), uint(i)), big.NewInt(draw(1000))))
		if got := must(Hash(ctx, far)); got != sum.Mod(sum, prime).Uint64() || !prime.ProbablyPrime(0) {
			t.Fatalf("the hash is %d, and not %d", got, sum)
		}

		if n := int64(i / 2 % 4); rule.States() == 2 {
			near := states{}
			for c := range cells {
				for j := range (2*n + 1) * (2*n + 1) {
					near[point{X: c.X + j%(2*n+1) - n, Y: c.Y + j/(2*n+1) - n}] = 1
				}
			}
			checkCells(t, "grown", must(Grown(ctx, p, n)), near)
		}
	}
}

func TestOrientationsAreDistinct(t *testing.T) {
	for name, want := range map[string]int{"block": 1, "blinker": 2, "boat": 4, "glider": 8} {
		if got := must(Orientations(t.Context(), world.FromPattern(named(t, name, 5, -3)))); len(got) != want {
			t.Errorf("a %s has %d orientations", name, len(got))
		}
	}
	domino := world.FromPattern(build(t, "B2/S34H", []point{{X: 0}, {X: 1}}))
	if got := must(Orientations(t.Context(), domino)); len(got) != 3 {
		t.Errorf("on the hexagonal lattice, a domino has %d orientations", len(got))
	}
}
