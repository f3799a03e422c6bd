package workbench

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/lattice"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/plane"
)

// A form is one phase and orientation of what is sought.
type form struct {
	cells   []point // in reading order
	corner  point
	phase   int64
	turn    lattice.Map
	stencil stencil
	// The stencil near the first cell, as glimpse gives it, which rules out most places at once.
	nearLive, nearCare uint64
}

// A glimpse is the 8x8 cells that start this far left of a cell, and above it.
const glimpseLeft, glimpseUp = 4, 2

func glimpse(u *tiles.Universe, cell point) (cells uint64) {
	var rows [8]uint32
	u.Read(cell.X-glimpseLeft, cell.Y-glimpseUp, rows[:])
	for y, row := range rows {
		cells |= uint64(row&0xff) << (8 * y)
	}
	return cells
}

// formsOf lists the distinct forms of what under the rule of p, with the earliest phase and the plainest turn that gives each.
func formsOf(ctx context.Context, what, p *plane.Pattern, options FindOptions) ([]*form, error) {
	if what.Empty() {
		return nil, errors.New("the pattern to find is empty")
	}
	if options.Margin < 0 {
		return nil, errors.New("the margin cannot be negative")
	}
	turns, period := []lattice.Map{lattice.Identity}, 1
	if options.Orientations {
		turns = lattice.Symmetries(p.Rule())
	}
	what = what.Clone()
	if err := what.SetRule(p.Rule()); err != nil {
		return nil, err
	}
	if options.Phases {
		id, err := census.Identify(ctx, what, longestPeriod)
		if err != nil {
			return nil, err
		}
		if id.Kind == census.Unknown {
			return nil, fmt.Errorf("the pattern to find has no phases: it does not repeat within %d generations", longestPeriod)
		}
		period = id.Period
	}
	var forms []*form
	seen, size := map[uint64][]*form{}, 0
	for phase := range int64(period) {
		cells, err := cellset.Of(ctx, what)
		if err != nil {
			return nil, err
		}
		size += len(cells) * len(turns) * (2*options.Margin + 1)
		if size > maxSought {
			return nil, errors.New("the pattern to find is too large, with its phases, orientations and margin")
		}
		for _, turn := range turns {
			f := &form{cells: cellset.Image(cells, turn), phase: phase, turn: turn}
			key := cellset.Fingerprint(f.cells, cellset.Minus(point{}, f.cells[0]))
			if slices.ContainsFunc(seen[key], f.hasShapeOf) {
				continue
			}
			if err := f.prepare(ctx, int64(options.Margin)); err != nil {
				return nil, err
			}
			forms, seen[key] = append(forms, f), append(seen[key], f)
		}
		if options.Phases {
			if err := what.Step(ctx, big.NewInt(1)); err != nil {
				return nil, err
			}
		}
	}
	return forms, nil
}

func (f *form) hasShapeOf(other *form) bool {
	_, same := cellset.Translation(f.cells, other.cells)
	return same
}

func (f *form) prepare(ctx context.Context, margin int64) (err error) {
	f.corner = cellset.Bounds(f.cells).Min
	f.stencil, err = newStencil(ctx, f.cells, margin)
	for _, b := range f.stencil {
		for bit := range int64(64) {
			at := cellset.Minus(cellset.Plus(f.cells[0], point{X: bit%8 - glimpseLeft, Y: bit/8 - glimpseUp}), b.corner)
			if min(at.X, at.Y) >= 0 && max(at.X, at.Y) < blockSide {
				f.nearLive |= uint64(b.live[at.Y]>>at.X&1) << bit
				f.nearCare |= uint64(b.care[at.Y]>>at.X&1) << bit
			}
		}
	}
	return err
}
