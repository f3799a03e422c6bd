package gollylib

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
)

// A canvas is a world in Golly's coordinates, which centre a grid on (0, 0).
//
// Changing one cell of a pattern's tree is slow, and scripts change millions. So the changes
// wait in small blocks, and go in together when something needs the whole world.
type canvas struct {
	world world.World // lacks the waiting changes until flush
	store *plane.Store
	edges rect

	counted *big.Int // the population, or nil; run and getpop both want it

	isGrid  bool
	origin  point // where the world's (0, 0) is
	waiting map[point]*block
	changes int   // in waiting
	latest  point // the key of recent
	recent  *block

	emulated *world.Rule   // a rule with B0 that a grid has run
	turns    []*world.Rule // and what stood in for it
}

type point struct{ x, y int64 }

// A block is the waiting changes to 8 by 8 cells, row by row.
type block struct {
	changed uint64
	states  [64]uint8
}

func newCanvas(w world.World, store *plane.Store) *canvas {
	v := &canvas{world: w, store: store, edges: edgesOf(w.Topology())}
	if _, isGrid := w.(world.Grid); isGrid {
		v.isGrid, v.origin = true, point{v.edges.left, v.edges.top}
	}
	return v
}

func edgesOf(t life.Topology) rect {
	edges := everywhere
	if width := int64(t.Width); width > 0 {
		edges.left, edges.right = -width/2, width-width/2
	}
	if height := int64(t.Height); height > 0 {
		edges.top, edges.bottom = -height/2, height-height/2
	}
	return edges
}

func (v *canvas) states() int64 { return int64(v.world.Rule().States()) }

func (v *canvas) checkCell(x, y int64) error {
	if !v.edges.has(x, y) {
		return fmt.Errorf("the cell (%d, %d) is outside the grid %s", x, y, v.world.Topology())
	}
	return nil
}

func (v *canvas) checkState(state int64) error {
	if state < 0 || state >= v.states() {
		return fmt.Errorf("state %d is out of range: the rule %s has 0 to %d", state, v.world.Rule(), v.states()-1)
	}
	return nil
}

// blockAt returns the block that holds a cell, or nil, and the cell's place in it.
func (v *canvas) blockAt(x, y int64) (b *block, i int64) {
	if key := (point{x &^ 7, y &^ 7}); key != v.latest || v.recent == nil {
		v.latest, v.recent = key, v.waiting[key]
	}
	return v.recent, y&7*8 + x&7
}

// get returns the state of a cell within the edges.
func (v *canvas) get(x, y int64) uint8 {
	if b, i := v.blockAt(x, y); b != nil && b.changed>>i&1 != 0 {
		return b.states[i]
	}
	return v.world.State(x-v.origin.x, y-v.origin.y)
}

// set changes a cell within the edges to one of the rule's states.
func (v *canvas) set(ctx context.Context, x, y int64, state uint8) error {
	const mostBlocks = 1 << 16
	v.counted = nil
	if v.isGrid {
		return v.world.Set(x-v.origin.x, y-v.origin.y, state)
	}
	b, i := v.blockAt(x, y)
	if b == nil {
		if len(v.waiting) == mostBlocks {
			if err := v.flush(ctx); err != nil {
				return err
			}
		}
		if v.waiting == nil {
			v.waiting = map[point]*block{}
		}
		b = new(block)
		v.waiting[v.latest], v.recent = b, b
	}
	b.changed, b.states[i] = b.changed|1<<i, state
	v.changes++
	return nil
}

// eachWaiting gives the waiting changes as runs, those to state 0 too.
func (v *canvas) eachWaiting(sink world.Sink) error {
	for at, b := range v.waiting {
		for left := b.changed; left != 0; {
			first := bits.TrailingZeros64(left)
			end := first + 1
			for end%8 != 0 && left>>end&1 != 0 && b.states[end] == b.states[first] {
				end++
			}
			if err := sink(at.x+int64(first%8), at.y+int64(first/8), int64(end-first), b.states[first]); err != nil {
				return err
			}
			left = left >> end << end
		}
	}
	return nil
}

// flush puts the waiting changes in the world. If it fails they are still waiting.
func (v *canvas) flush(ctx context.Context) error {
	const fewChanges = 16 // which go in one by one, so that the engines keep what they have learnt
	var err error
	switch {
	case v.changes == 0:
		return nil
	case v.changes > fewChanges:
		err = v.flushTogether(ctx)
	default:
		err = v.eachWaiting(func(x, y, length int64, state uint8) (err error) {
			for i := int64(0); i < length && err == nil; i++ {
				err = v.world.Set(x+i, y, state)
			}
			return err
		})
	}
	if err == nil {
		v.waiting, v.recent, v.changes = nil, nil, 0
	}
	return err
}

func (v *canvas) flushTogether(ctx context.Context) error {
	erases := false
	painted, err := v.waitingAs(ctx, func(state uint8) uint8 {
		erases = erases || state == 0
		return state
	})
	if err != nil {
		return err
	}
	if erases {
		changed, err := v.waitingAs(ctx, func(uint8) uint8 { return 1 })
		if err != nil {
			return err
		}
		if err := v.combine(ctx, world.Pattern.Difference, changed); err != nil {
			return err
		}
	}
	return v.world.Place(ctx, painted, new(big.Int), new(big.Int))
}

// waitingAs makes a pattern of the cells that have changed, in the states that restate gives.
func (v *canvas) waitingAs(ctx context.Context, restate func(uint8) uint8) (world.Pattern, error) {
	built, err := world.Build(ctx, v.store, v.world.Rule(), v.world.Topology(), func(add world.Sink) error {
		return v.eachWaiting(func(x, y, length int64, state uint8) error {
			if state = restate(state); state == 0 {
				return nil
			}
			return add(x, y, length, state)
		})
	})
	if err != nil {
		return nil, err
	}
	return built.(world.Pattern), nil
}

// A combination is world.Pattern's Difference or Intersection.
type combination func(world.Pattern, context.Context, world.Pattern) (world.Pattern, error)

// combine changes the cells of a pattern, and keeps its generation.
func (v *canvas) combine(ctx context.Context, how combination, other world.Pattern) error {
	result, err := how(v.world.(world.Pattern), ctx, other)
	if err != nil {
		return err
	}
	generation := v.world.Generation()
	v.world, v.counted = result, nil
	return result.SetGeneration(generation)
}

// flushed returns the current layer's world, with every change in it.
func (c call) flushed() world.World {
	c.check(c.flush(c.ctx()))
	return c.world
}

func (c call) population() *big.Int {
	if c.counted == nil {
		c.counted = c.flushed().Population()
	}
	return c.counted
}

// blank returns an empty canvas.
func (c call) blank(rule *world.Rule, t life.Topology) *canvas {
	w, err := world.Build(c.ctx(), c.store, rule, t, nil)
	c.check(err)
	return newCanvas(w, c.store)
}

// copied returns a copy of the current layer's canvas.
func (c call) copied() *canvas { return newCanvas(c.flushed().Clone(), c.store) }
