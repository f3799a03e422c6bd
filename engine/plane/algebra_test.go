package plane

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/life"
)

func TestSetOperations(t *testing.T) {
	ctx, s, other := t.Context(), NewStore(), NewStore()
	rapid.Check(t, func(t *rapid.T) {
		a, b := clumps(t), clumps(t)
		maps.Copy(b, shifted(a, rapid.Int64Range(0, 1).Draw(t, "overlap"), 0))
		p := build(s, life.Conway(), a)
		q := build(rapid.SampledFrom([]*Store{s, other}).Draw(t, "store"), life.Conway(), b)
		where := func(keep func(inA, inB bool) bool) cells {
			out := maps.Clone(a)
			maps.Copy(out, b)
			maps.DeleteFunc(out, func(c point, _ bool) bool { return !keep(a[c], b[c]) })
			return out
		}
		wantCells(t, must(p.Union(ctx, q)), where(func(a, b bool) bool { return a || b }))
		wantCells(t, must(p.Difference(ctx, q)), where(func(a, b bool) bool { return a && !b }))
		wantCells(t, must(q.Intersection(ctx, p)), where(func(a, b bool) bool { return a && b }))
		if p.Equal(q) != maps.Equal(a, b) || !p.Equal(must(p.CopyTo(ctx, other))) {
			t.Fatalf("Equal is wrong")
		}
		dx, dy := coordinate(t), coordinate(t)
		check(t, p.Place(ctx, q, num(dx), num(dy)))
		maps.Copy(a, shifted(b, dx, dy))
		wantCells(t, p, a)
	})
}

func TestSetOperationsNeedOneRuleAndStartAfresh(t *testing.T) {
	s := NewStore()
	p := conway(s, glider)
	check(t, p.Step(t.Context(), num(4)))
	if got := must(p.Union(t.Context(), p)).Generation(); got.Sign() != 0 {
		t.Errorf("the union is at generation %v", got)
	}
	_, err := p.Union(t.Context(), must(s.empty(must(life.ParseRule("B36/S23")))))
	if want := "the patterns have different rules, B3/S23 and B36/S23"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestTransforms(t *testing.T) {
	ctx, s := t.Context(), NewStore()
	rapid.Check(t, func(t *rapid.T) {
		live := clumps(t)
		p := build(s, life.Conway(), live)
		dx, dy := coordinate(t), coordinate(t)
		moved := must(p.Moved(ctx, num(dx), num(dy)))
		wantCells(t, moved, shifted(live, dx, dy))

		left, top, right, bottom := extent(live)
		wantCells(t, must(p.Flipped(ctx, X)), mapped(live, func(x, y int64) (int64, int64) { return left + right - x, y }))
		wantCells(t, must(p.Flipped(ctx, Y)), mapped(live, func(x, y int64) (int64, int64) { return x, top + bottom - y }))
		canonical := must(must(moved.Flipped(ctx, X)).Canonical(ctx))
		for degrees := -360; degrees <= 0; degrees += 90 {
			q := must(p.Rotated(ctx, degrees))
			wantCells(t, q, live)
			if !must(q.Canonical(ctx)).Equal(canonical) {
				t.Fatalf("the canonical form differs after %d degrees", degrees)
			}
			left, top, _, bottom := extent(live)
			live = mapped(live, func(x, y int64) (int64, int64) { return left + bottom - y, top + x - left })
		}
	})
}

func TestCanonicalFormIsFixed(t *testing.T) {
	p := must(conway(NewStore(), glider).Canonical(t.Context()))
	wantCells(t, p, drawn("OOO O.. .O."))
	if _, err := p.Rotated(t.Context(), 45); err == nil {
		t.Error("rotated by 45 degrees")
	}
}

func TestAlgebraOnVastPatterns(t *testing.T) {
	ctx, p := t.Context(), vast(NewStore(), 200)
	far := new(big.Int).Add(powerOfTwo(300), num(12345))
	there := must(p.Moved(ctx, far, num(-77)))
	if back := must(there.Moved(ctx, new(big.Int).Neg(far), num(77))); there.Equal(p) || !back.Equal(p) {
		t.Error("moving there and back changed the pattern")
	}
	overlap := must(p.Intersection(ctx, must(p.Moved(ctx, num(1), num(1)))))
	if got, want := overlap.Population(), powerOfTwo(2*195); got.Cmp(want) != 0 {
		t.Errorf("the overlap has %v cells, want %v", got, want)
	}
	if !must(p.Rotated(ctx, 90)).Equal(p) {
		t.Error("a square array of blocks is not symmetric")
	}
	if _, err := p.Moved(ctx, powerOfTwo(MaxLevel), num(0)); err == nil {
		t.Error("moved beyond the largest level")
	}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := p.Moved(cancelled, num(1), num(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled move gave %v", err)
	}
}
