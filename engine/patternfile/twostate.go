package patternfile

import (
	"context"
	"io"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/world"
)

// This file has Load and Write for programs that use only the two-state types.

// A World is what a two-state file holds. Exactly one of Grid and Pattern is set.
type World struct {
	Grid    *life.Grid
	Pattern *plane.Pattern
	Rule    life.Rule // Pattern has B3/S23 in place of a rule with B0

	// Width and Height are the W and H of [WxH]bits, and 0 for the other formats.
	Width, Height int

	// Warnings tells, a sentence each, what of the file could not be kept.
	Warnings []string
}

// Read is Load for a file that a life.Grid or a plane.Pattern can hold, and refuses any other.
func (r Reader) Read(ctx context.Context, file io.Reader) (World, error) {
	f, err := r.Load(ctx, file, nil)
	if err != nil {
		return World{}, err
	}
	rule, ok := f.Rule.Life()
	if !ok {
		return World{}, textfile.Errorf(1, 0, "the rule %s is not a life.Rule; Reader.Load reads such files", f.Rule)
	}
	w := World{Rule: rule, Width: f.Size.X, Height: f.Size.Y, Warnings: f.Warnings}
	if g, isGrid := f.World.(world.Grid); isGrid {
		w.Grid = g.Live()
		return w, nil
	}
	if f.World.Topology() != (life.Topology{}) {
		return World{}, textfile.Errorf(1, 0, "a plane.Pattern cannot have the bounds %s; Reader.Load reads such files", f.World.Topology())
	}
	if err := plane.CheckRule(rule); err != nil && !r.ForGrid {
		return World{}, &textfile.Error{Line: 1, Err: err}
	}
	w.Pattern = f.World.(world.Pattern).Live()
	return w, nil
}

// WriteGrid writes a grid, with bounds after its rule.
func WriteGrid(ctx context.Context, w io.Writer, format Format, g *life.Grid) error {
	_, err := Write(ctx, w, format, world.FromGrid(g))
	return err
}

// WritePattern writes a pattern.
func WritePattern(ctx context.Context, w io.Writer, format Format, p *plane.Pattern) error {
	_, err := Write(ctx, w, format, world.FromPattern(p))
	return err
}

// Lift puts a grid's cells on the plane whatever its rule. As in a World, the
// pattern has B3/S23 in place of a rule with B0.
func Lift(ctx context.Context, store *plane.Store, g *life.Grid) (*plane.Pattern, error) {
	if g.Rule().HasB0() {
		g = g.Clone()
		g.SetRule(life.Conway())
	}
	return store.FromGrid(ctx, g)
}
