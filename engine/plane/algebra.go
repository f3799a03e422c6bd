package plane

import (
	"context"
	"fmt"
	"math/big"
)

// Union returns the cells that are alive in p or in q. Like Difference and
// Intersection it needs both to have one rule, and its result is at generation 0.
func (p *Pattern) Union(ctx context.Context, q *Pattern) (*Pattern, error) {
	return p.combined(ctx, q, union)
}

// Difference returns the cells that are alive in p but not in q.
func (p *Pattern) Difference(ctx context.Context, q *Pattern) (*Pattern, error) {
	return p.combined(ctx, q, difference)
}

// Intersection returns the cells that are alive in both p and q.
func (p *Pattern) Intersection(ctx context.Context, q *Pattern) (*Pattern, error) {
	return p.combined(ctx, q, intersection)
}

func (p *Pattern) combined(ctx context.Context, q *Pattern, op setOperation) (*Pattern, error) {
	if p.rule != q.rule {
		return nil, fmt.Errorf("the patterns have different rules, %s and %s", p.rule, q.rule)
	}
	q, err := q.within(ctx, p.store)
	if err != nil {
		return nil, err
	}
	out, err := p.derive(ctx, func(f *forest, t tree) tree { return f.combine(t, f.treeOf(q.body), op) })
	if err != nil {
		return nil, err
	}
	out.generation.SetInt64(0)
	return out, nil
}

// Place adds to p the live cells of q, moved by (x, y), whatever the rule of q.
func (p *Pattern) Place(ctx context.Context, q *Pattern, x, y *big.Int) error {
	q, err := q.within(ctx, p.store)
	if err != nil {
		return err
	}
	return p.change(ctx, func(f *forest, t tree) tree {
		return f.combine(t, f.moved(f.treeOf(q.body), x, y), union)
	})
}

type setOperation uint8

const (
	union setOperation = iota
	difference
	intersection
)

// keeps says whether the operation keeps the cells that are alive only in its
// first operand, only in its second, and in both.
func (op setOperation) keeps() (first, second, both bool) {
	return op != intersection, op == union, op != difference
}

func (f *forest) combine(a, b tree, op setOperation) tree {
	a, b = f.padded(a, b.level), f.padded(b, a.level)
	first, second, both := op.keeps()
	onlyIf := func(keep bool, n uint32) uint32 {
		if keep {
			return n
		}
		return 0
	}
	known := memo[[2]id]{}
	var combine func(m, n id) id
	combine = func(m, n id) id {
		switch {
		case n == 0:
			return id(onlyIf(first, uint32(m)))
		case m == 0:
			return id(onlyIf(second, uint32(n)))
		case m == n:
			return id(onlyIf(both, uint32(m)))
		case m&leafFlag != 0:
			var out leaf
			for y := range out {
				u, v := f.cells(m)[y], f.cells(n)[y]
				out[y] = onlyIf(first, u&^v) | onlyIf(second, v&^u) | onlyIf(both, u&v)
			}
			return f.leafOf(&out)
		}
		key := [2]id{m, n}
		if answer, ok := known[key]; ok {
			return answer
		}
		u, v := f.kids(m), f.kids(n)
		out := quad{combine(u.nw, v.nw), combine(u.ne, v.ne), combine(u.sw, v.sw), combine(u.se, v.se)}
		return known.put(f, key, f.join(out))
	}
	return f.cropped(tree{combine(a.root, b.root), a.level})
}

// Equal reports whether p and q have the same live cells in the same places.
func (p *Pattern) Equal(q *Pattern) bool {
	f, g := p.enter(), q.enter()
	defer f.leave()
	defer g.leave()
	a, b := f.treeOf(p.body), g.treeOf(q.body)
	if f == g || a.level != b.level {
		return a == b
	}
	// A square can equal only one square of the other store.
	twins := map[id]id{}
	var equal func(m, n id) bool
	equal = func(m, n id) bool {
		if m == 0 || n == 0 {
			return m == n
		}
		if m&leafFlag != 0 {
			return *f.cells(m) == *g.cells(n)
		}
		if twin, ok := twins[m]; ok {
			return twin == n
		}
		twins[m] = n
		u, v := f.kids(m), g.kids(n)
		return equal(u.nw, v.nw) && equal(u.ne, v.ne) && equal(u.sw, v.sw) && equal(u.se, v.se)
	}
	return equal(a.root, b.root)
}
