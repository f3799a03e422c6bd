package gollylib

import (
	"context"
	"errors"
	"math/big"
	"math/bits"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
)

// This file reads and clears rectangles of a canvas. On a pattern that costs what the rectangle
// holds, however large it is and whatever lies outside it.

var errTooBig = errors.New("the pattern is too big: its cells reach beyond 2^53")

// bounds returns the smallest rectangle that holds the live cells.
func (v *canvas) bounds(ctx context.Context) (rect, error) {
	if err := v.flush(ctx); err != nil {
		return rect{}, err
	}
	box, alive := v.world.Bounds()
	if !alive {
		return rect{}, nil
	}
	r, ok := rectOf(box)
	if !ok || max(-r.left, -r.top, r.right, r.bottom, r.width(), r.height()) > maxExact {
		return rect{}, errTooBig
	}
	return r.moved(v.origin.x, v.origin.y), nil
}

// runs gives the live cells of a rectangle in reading order.
func (v *canvas) runs(ctx context.Context, r rect, sink world.Sink) error {
	const smallArea, cellsInAWord = 256, 64
	r = r.intersect(v.edges)
	isSmall := r.area() <= smallArea || v.isGrid && r.area() < v.edges.area()/cellsInAWord
	if isSmall && r != v.edges {
		return v.eachCell(ctx, r, sink)
	}
	if err := v.flush(ctx); err != nil {
		return err
	}
	part := canvas{world: v.world, store: v.store, edges: v.edges}
	if !v.isGrid && !v.liesWithin(ctx, r) {
		if err := part.combineWithRect(ctx, world.Pattern.Intersection, r); err != nil {
			return err
		}
	}
	return part.world.Runs(ctx, func(x, y, length int64, state uint8) error {
		run := rectAt(x+v.origin.x, y+v.origin.y, length, 1).intersect(r)
		if run.empty() {
			return nil
		}
		return sink(run.left, run.top, run.width(), state)
	})
}

func (v *canvas) liesWithin(ctx context.Context, r rect) bool {
	bounds, err := v.bounds(ctx)
	return err == nil && r.holds(bounds)
}

func (v *canvas) eachCell(ctx context.Context, r rect, sink world.Sink) error {
	for y := r.top; y < r.bottom; y++ {
		for x := r.left; x < r.right; x++ {
			state := v.get(x, y)
			if state == 0 {
				continue
			}
			if err := sink(x, y, 1, state); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// clear kills the cells inside a rectangle.
func (v *canvas) clear(ctx context.Context, r rect) error {
	if !v.isGrid {
		return v.combineWithRect(ctx, world.Pattern.Difference, r)
	}
	return v.rewrite(ctx, r, func(int64, int64, uint8) uint8 { return 0 })
}

// crop kills the cells outside a rectangle.
func (v *canvas) crop(ctx context.Context, r rect) error {
	if !v.isGrid {
		return v.combineWithRect(ctx, world.Pattern.Intersection, r)
	}
	return v.rewrite(ctx, v.edges, func(x, y int64, state uint8) uint8 {
		if r.has(x, y) {
			return state
		}
		return 0
	})
}

// rewrite gives each live cell of a rectangle the state that change returns.
func (v *canvas) rewrite(ctx context.Context, r rect, change func(x, y int64, state uint8) uint8) error {
	if err := v.flush(ctx); err != nil {
		return err
	}
	before := newCanvas(v.world.Clone(), v.store)
	return before.runs(ctx, r, func(left, y, length int64, state uint8) (err error) {
		for x := left; x < left+length && err == nil; x++ {
			if next := change(x, y, state); next != state {
				err = v.set(ctx, x, y, next)
			}
		}
		return err
	})
}

// place copies in the live cells of another canvas's rectangle. States that this rule lacks become its highest.
func (v *canvas) place(ctx context.Context, source *canvas, r rect) error {
	highest := uint8(v.states() - 1)
	return source.runs(ctx, r.intersect(v.edges), func(left, y, length int64, state uint8) (err error) {
		for x := left; x < left+length && err == nil; x++ {
			err = v.set(ctx, x, y, min(state, highest))
		}
		return err
	})
}

func (v *canvas) combineWithRect(ctx context.Context, how combination, r rect) error {
	if err := v.flush(ctx); err != nil {
		return err
	}
	filled, err := v.store.FromNodes(ctx, life.Conway(), filledNodes(r.intersect(v.edges)))
	if err != nil {
		return err
	}
	mask, err := world.Build(ctx, v.store, v.world.Rule(), v.world.Topology(), nil)
	if err != nil {
		return err
	}
	if err := mask.Place(ctx, world.FromPattern(filled), new(big.Int), new(big.Int)); err != nil {
		return err
	}
	return v.combine(ctx, how, mask.(world.Pattern))
}

// filledNodes lists the tree of a filled rectangle. It has at most nine different squares at each level.
func filledNodes(r rect) []plane.Node {
	const leafLevel = 3
	type square struct {
		level  int
		filled rect // counted from the square's corner
	}
	var nodes []plane.Node
	numbers := map[square]int{}
	var number func(level int, r rect) int
	number = func(level int, r rect) int {
		side := int64(1) << level
		r = r.intersect(rectAt(0, 0, side, side))
		if known, ok := numbers[square{level, r}]; ok || r.empty() {
			return known
		}
		node := plane.Node{Level: level}
		if level == leafLevel {
			for y := r.top; y < r.bottom; y++ {
				node.Cells |= (1<<r.right - 1<<r.left) << (8 * y)
			}
		} else {
			for i := range int64(4) {
				node.Children[i] = number(level-1, r.moved(-i%2*side/2, -i/2*side/2))
			}
		}
		nodes = append(nodes, node)
		numbers[square{level, r}] = len(nodes)
		return len(nodes)
	}
	level := max(leafLevel, bits.Len64(uint64(max(-r.left, -r.top, r.right, r.bottom)))) + 1
	half := int64(1) << (level - 1)
	number(level, r.moved(half, half))
	return nodes
}
