package world

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/bytehash"
	"github.com/gridsh/gridsh/engine/internal/bytestep"
	"github.com/gridsh/gridsh/engine/internal/bytetiles"
	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// A runner holds a pattern's cells a byte each: in a tree, for HashLife and for
// reading, or in tiles, or in both. Its memory counts against the budget.
type runner struct {
	tree    *bytehash.Tree
	inTree  bool                // the tree has the present cells
	tiles   *bytetiles.Universe // nil unless it has them
	kernels []bytestep.Kernel   // one for each transition; nil until the first step

	account   *memory.Holder
	ctx       context.Context // of the step in hand, during which others may be waited for
	overdraw  bool            // the budget must not keep cells that exist from being read
	estimates estimates
}

func newRunner() *runner {
	r := &runner{ctx: context.Background()}
	r.account = memory.NewHolder(r, nil, nil)
	r.tree = bytehash.New(r.charge)
	return r
}

func kernelsFor(transitions ...*rules.Transition) (kernels []bytestep.Kernel) {
	for _, t := range transitions {
		kernels = append(kernels, bytestep.New(t, simd.Chosen()))
	}
	return kernels
}

func (r *runner) charge(bytes int64) error {
	if bytes <= 0 || r.overdraw {
		r.account.Charge(bytes)
		return nil
	}
	return r.account.Take(r.ctx, bytes)
}

func (r *runner) dropTiles() {
	if r.tiles != nil {
		r.tiles.Close()
		r.tiles = nil
	}
}

// forgetCells keeps what HashLife has learnt, which does not depend on them.
func (r *runner) forgetCells() {
	r.dropTiles()
	r.inTree = false
}

// shrink frees the tree's garbage if there may be much. That bounds what an idle
// pattern holds, and what a loop of steps and pictures piles up.
func (r *runner) shrink(ctx context.Context, most int64) {
	if r.tree.Bytes() <= max(most, 2*r.estimates.bytesAfterCollect) {
		return
	}
	if !r.inTree {
		r.tree.Clear()
	}
	if r.tree.Collect(ctx) == nil { // which fails only if cancelled
		r.estimates.bytesAfterCollect = r.tree.Bytes()
	}
}

func (p *pattern) closeRunner() {
	if p.runner != nil {
		p.runner.dropTiles()
		p.runner.tree.Close()
		p.runner = nil
	}
}

// tree returns a tree of the present cells.
func (p *pattern) tree(ctx context.Context) (*bytehash.Tree, error) {
	if p.runner == nil {
		p.runner = newRunner()
	}
	r := p.runner
	if r.inTree {
		return r.tree, nil
	}
	const mostGarbage = 8 << 20
	r.shrink(ctx, min(memory.Budget()/16, mostGarbage+r.estimates.bytesAfterLeap))
	var err error
	if r.tiles != nil {
		r.overdraw = true
		err = r.tree.FromTiles(ctx, r.tiles)
		r.overdraw = false
	} else {
		err = loadTree(ctx, r.tree, p.layers)
	}
	r.inTree = err == nil
	return r.tree, err
}

// makeRoom gives up all that the runner holds but a tree of the present cells.
func (p *pattern) makeRoom(ctx context.Context) {
	if _, err := p.tree(ctx); err == nil {
		p.runner.dropTiles()
		p.runner.estimates.bytesAfterCollect = 0
		p.runner.shrink(ctx, 0)
	}
}

func (p *pattern) mustTree() *bytehash.Tree {
	tree, err := p.tree(context.Background())
	must(err)
	return tree
}

func loadTree(ctx context.Context, tree *bytehash.Tree, layers []*plane.Pattern) error {
	tree.Clear()
	var nodes []plane.Node
	for i, layer := range layers {
		nodes = nodes[:0]
		err := layer.Nodes(ctx, func(n plane.Node) error {
			nodes = append(nodes, n)
			return nil
		})
		if err != nil {
			return err
		}
		if err := tree.AddNodes(ctx, nodes, layerWeight(i)); err != nil {
			return err
		}
	}
	return nil
}

// loadTiles puts the present cells in tiles, unless they are there.
func (p *pattern) loadTiles(ctx context.Context) error {
	if p.runner.tiles != nil {
		return nil
	}
	tree, err := p.tree(ctx)
	if err != nil {
		return err
	}
	if tree.TileCount()*bytetiles.Side*bytetiles.Side > float64(memory.Budget()) && !tree.TooFarForTiles() {
		return memory.OverBudget()
	}
	first := int(p.Generation().Bit(0)) % len(p.transitions)
	tiles := bytetiles.New(p.transitions[0], p.runner.kernels, first, p.topology, corner(p.topology), p.runner.charge)
	if err := tree.ToTiles(ctx, tiles); err != nil {
		tiles.Close()
		return err
	}
	p.runner.tiles = tiles
	return nil
}

func nearOrigin(x, y int64) bool { return min(x, y) > -bytetiles.Limit && max(x, y) < bytetiles.Limit }

// canLeap reports whether HashLife applies, for which every square must behave
// the same wherever and whenever it is.
func (p *pattern) canLeap() bool {
	return p.topology == life.Topology{} && len(p.transitions) == 1 && p.transitions[0].Ranged == nil
}

func (p *pattern) stepsItself() bool {
	return len(p.layers) == 1 && p.canLeap() && p.transitions[0].Life != nil
}

func (p *pattern) Step(ctx context.Context, n *big.Int, watch func(done float64)) error {
	if p.stepsItself() {
		p.closeRunner()
		return p.layers[0].StepWatched(ctx, n, watch)
	}
	if n.Sign() < 0 {
		return errNegativeSteps
	}
	if n.BitLen() > plane.MaxLevel {
		return fmt.Errorf("cannot step by 2^%d generations or more", plane.MaxLevel)
	}
	if p.runner == nil {
		p.runner = newRunner()
	}
	r := p.runner
	if r.kernels == nil {
		r.kernels = kernelsFor(p.transitions...)
	}
	r.ctx = ctx
	defer func() { r.ctx = context.Background() }()

	race := race{estimates: &r.estimates, runner: r, p: p, left: new(big.Int).Set(n)}
	for race.left.Sign() > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := race.turn(ctx)
		if errors.Is(err, memory.ErrBudget) {
			p.makeRoom(ctx)
		}
		if err != nil {
			return err
		}
		if watch != nil && race.left.Sign() > 0 {
			fraction, _ := new(big.Float).Quo(new(big.Float).SetInt(race.left), new(big.Float).SetInt(n)).Float64()
			watch(1 - fraction)
		}
	}
	r.shrink(ctx, memory.Budget()/16)
	return nil
}
