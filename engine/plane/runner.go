package plane

import (
	"context"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
)

// A runner is a tile engine. One that holds a pattern's cells keeps them from
// step to step, and the tree is brought up to date only when something needs it.
// A forest has just a few, so that a crowd of patterns stays small.
type runner struct {
	*tiles.Universe
	rule    life.Rule
	body    *body // nil when idle
	charged int64
}

const (
	maxRunners   = 8
	maxIdleBytes = 256 << 10
	maxTileLevel = 61 // well inside the tile engine's coordinates
)

// treeOf returns a body's cells as a tree.
func (f *forest) treeOf(b *body) tree {
	_ = f.catchUp(context.Background(), b) // fails only if cancelled
	return b.tree
}

// catchUp brings a body's tree up to date with its runner. It overdraws the
// budget rather than fail, by a fraction of what the runner holds.
func (f *forest) catchUp(ctx context.Context, b *body) error {
	if !b.stale {
		return nil
	}
	f.overdraw = true
	defer func() { f.overdraw = false }()
	return f.attempt(ctx, func() {
		blocks := f.blocks[:0]
		for at, cells := range b.runner.Blocks() {
			blocks = append(blocks, block{at.X, at.Y, f.leafOf(cells)})
			f.tick()
		}
		b.setTree(f.assemble(blocks))
		b.estimates.copying += blockCost * float64(len(blocks))
	})
}

// startRunner gives a body a runner. The error is [tiles.ErrMemory] if there can
// be none.
func (f *forest) startRunner(ctx context.Context, b *body, rule life.Rule) error {
	if b.level > maxTileLevel {
		return tiles.ErrMemory
	}
	r := f.idleRunner(rule)
	defer f.chargeRunner(r)
	r.Reset()
	r.allowGrowth()
	return f.attempt(ctx, func() {
		blocks := 0
		f.eachBlock(b.root, 0, 0, b.level, func(_, _ int64, _ id) bool { blocks++; f.tick(); return true })
		r.Reserve(blocks)
		corner := int64(-1) << (b.level - 1)
		f.eachBlock(b.root, corner, corner, b.level, func(x, y int64, n id) bool {
			if err := r.Add(x, y, f.cells(n)[:]); err != nil {
				panic(abandon{err})
			}
			b.estimates.copying += blockCost
			f.tick()
			return true
		})
		r.body, b.runner = b, r
	})
}

// idleRunner finds, frees or makes a runner, and moves it to the end of the list.
func (f *forest) idleRunner(rule life.Rule) *runner {
	i := slices.IndexFunc(f.runners, func(r *runner) bool { return r.body == nil && r.rule == rule })
	if i < 0 && len(f.runners) < maxRunners {
		i, f.runners = len(f.runners), append(f.runners, &runner{})
	} else if i < 0 {
		i = max(0, slices.IndexFunc(f.runners, func(r *runner) bool { return r.body == nil }))
	}
	r := f.runners[i]
	f.runners = append(slices.Delete(f.runners, i, i+1), r)
	if r.body != nil {
		f.retireRunner(r.body)
	}
	if r.Universe == nil || r.rule != rule {
		r.Universe, r.rule = tiles.New(rule), rule
	}
	return r
}

// allowGrowth lets the runner take half of what is left of the budget. The rest
// is for the copy that growing makes, and for the tree.
func (r *runner) allowGrowth() { r.SetLimit(r.charged + max(0, Budget()-MemoryInUse())/2) }

func (f *forest) chargeRunner(r *runner) {
	if bytes := r.Bytes(); bytes != r.charged {
		f.account.Charge(bytes - r.charged)
		r.charged = bytes
	}
}

// setInRunner changes a cell in a body's runner, if it has one with room for it.
// That spares a loop of edits and steps from copying the whole pattern each time.
func (f *forest) setInRunner(b *body, x, y int64, alive bool) (done bool) {
	r := b.runner
	if r == nil || levelFor(x, y) > maxTileLevel {
		return false
	}
	defer f.chargeRunner(r)
	r.allowGrowth()
	if !alive {
		r.Remove(tiles.Point{X: x, Y: y})
	} else if r.Add(x, y, []uint32{1}) != nil {
		return false
	}
	b.stale = true
	return true
}

// eachBlock visits the leaves of a square that have live cells, until visit
// returns false, and reports whether it reached the end.
func (f *forest) eachBlock(n id, x, y int64, level int, visit func(x, y int64, n id) bool) bool {
	if level == leafLevel {
		return visit(x, y, n)
	}
	for i, kid := range f.kids(n).list() {
		if kid != 0 && !f.eachBlock(kid, x+int64(i%2)<<(level-1), y+int64(i/2)<<(level-1), level-1, visit) {
			return false
		}
	}
	return true
}

// discardRunner takes away a body's runner, with whatever only it knows.
func (f *forest) discardRunner(b *body) {
	if b.runner != nil {
		b.runner.body, b.runner, b.stale = nil, nil, false
	}
}

// retireRunner takes away a body's runner, having brought the tree up to date.
func (f *forest) retireRunner(b *body) {
	f.treeOf(b)
	f.discardRunner(b)
}

// retireRunners frees the memory of all runners.
func (f *forest) retireRunners() {
	for _, r := range f.runners {
		if r.body != nil {
			f.retireRunner(r.body)
		}
	}
	f.freeIdleRunners(0)
}

// freeIdleRunners frees those that hold at least the given bytes.
func (f *forest) freeIdleRunners(least int64) {
	f.runners = slices.DeleteFunc(f.runners, func(r *runner) bool {
		free := r.body == nil && r.charged >= least
		if free {
			f.account.Charge(-r.charged)
		}
		return free
	})
}
