// Package world gives every cellular automaton one interface, whatever its rule
// and its topology: cells with states from 0 to 255, on a [Grid] or as a [Pattern].
//
// A world keeps its cells in layers, each a two-state life.Grid or plane.Pattern,
// and those do the moving, turning, copying and measuring. A two-state world is
// one layer, which usually steps itself. Any other is stepped by a runner, which
// holds the cells in the form that suits the rule, and gives them back to the
// layers only when something needs them there.
package world

import (
	"context"
	"image/color"
	"math/big"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/plane"
)

// A Sink receives a run of cells of one state, from (x, y) rightwards.
type Sink func(x, y, length int64, state uint8) error

// A World is a Grid or a Pattern. A cell is alive if its state is not 0. A method
// that fails leaves the world as it was, except for Step. One that has no error
// to return panics if memory runs out, as machine.Claim does.
//
// A world belongs to one goroutine at a time.
type World interface {
	picture.Subject
	// String returns the rows, with the characters that a picture uses where there is no colour.
	String() string
	// Caption describes the world in one line.
	Caption() string

	Rule() *Rule
	// SetRule changes the rule and returns to generation 0. It refuses a rule
	// that lacks the state of some cell.
	SetRule(*Rule) error
	Topology() life.Topology

	Generation() *big.Int
	SetGeneration(*big.Int) error
	// Step advances n generations, and now and then calls watch, unless it is nil,
	// with the fraction done. If it is cancelled or runs out of memory, the world
	// is left whole at the generation that it reports.
	Step(ctx context.Context, n *big.Int, watch func(done float64)) error

	// Population counts the live cells.
	Population() *big.Int
	// Count counts the cells in one state. For state 0 of a pattern it gives 0.
	Count(state uint8) *big.Int
	// Bounds returns the smallest box that holds the live cells, if there are any.
	Bounds() (plane.Box, bool)
	// OffGrid reports whether the world is a grid, and the cell is not on it.
	OffGrid(x, y int) bool
	State(x, y int64) uint8
	// Set changes a cell. Off a grid, or on a ring that its border forces, it does nothing.
	Set(x, y int64, state uint8) error
	// Runs gives each longest run of live cells of one state, in reading order.
	Runs(ctx context.Context, sink Sink) error
	// Place copies in the live cells of a pattern, moved by (x, y) and cut off at any edges.
	Place(ctx context.Context, p Pattern, x, y *big.Int) error

	// Color returns the colour that SetColor gave a state, or else the rule's.
	Color(state uint8) color.RGBA
	SetColor(state uint8, c color.RGBA)
	// Comments returns the lines of text that go with the cells, such as who found them.
	Comments() []string
	SetComments([]string)

	Clone() World
	// Equal reports whether two worlds of one kind have the same cells, and for grids the same size.
	Equal(World) bool
}

// A Grid is a finite world, with (0, 0) at the top left.
type Grid interface {
	World
	// Live returns the cells as dead or alive. It is the world's own memory, to be
	// read until the world next changes. It has the world's rule only if that is a life.Rule.
	Live() *life.Grid
	// Redraw lets draw fill or resize the live cells. If it succeeds they all have state 1.
	Redraw(draw func(*life.Grid) error) error
	// SetTopology changes how the edges join, and returns to generation 0.
	SetTopology(life.Topology) error
	Statistics() life.Statistics
	// Lift returns the cells as a pattern at generation 0. If the rule cannot run
	// on the plane, the pattern has one under which nothing changes.
	Lift(ctx context.Context, store *plane.Store) (Pattern, error)
}

// A Pattern is a world on the endless plane, or on a tube or strip. Along a side
// that is bounded, coordinates are centred on 0. Under a rule with B0, a cell is
// held as its difference from the background.
//
// Its methods are those of plane.Pattern. Union takes a cell's state from its argument
// where both are alive. On a tube, what is moved over an edge comes back at the other.
type Pattern interface {
	World
	// Live returns the cells as dead or alive, to be read until the world next changes.
	// It steps as the world does only on the plane, under a life.Rule without B0.
	Live() *plane.Pattern
	Moved(ctx context.Context, dx, dy *big.Int) (Pattern, error)
	Rotated(ctx context.Context, degrees int) (Pattern, error)
	Flipped(ctx context.Context, axis plane.Axis) (Pattern, error)
	Canonical(ctx context.Context) (Pattern, error)
	Union(ctx context.Context, other Pattern) (Pattern, error)
	Difference(ctx context.Context, other Pattern) (Pattern, error)
	Intersection(ctx context.Context, other Pattern) (Pattern, error)
	CopyTo(ctx context.Context, store *plane.Store) (Pattern, error)
	// Nodes lists the cells as FromNodes takes them.
	Nodes(ctx context.Context, visit func(plane.Node) error) error
}

// Build returns a world with the cells that fill, unless it is nil, gives to its
// sink. Runs may come in any order but must not overlap, and what falls outside
// the topology is left out. With both sides bounded the world is a Grid, and
// needs no store. Otherwise it is a Pattern.
func Build(ctx context.Context, store *plane.Store, rule *Rule, t life.Topology, fill func(add Sink) error) (World, error) {
	if fill == nil {
		fill = func(Sink) error { return nil }
	}
	var w World
	var err error
	if t.Width != 0 && t.Height != 0 {
		w, err = buildGrid(ctx, rule, t, fill)
	} else {
		w, err = buildPattern(ctx, store, rule, t, fill)
	}
	if err != nil {
		return nil, err
	}
	return w, nil
}
