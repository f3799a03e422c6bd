package workbench

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/plane"
)

// FindOptions say what counts as a match.
type FindOptions struct {
	// Orientations admits each turn and reflection that the rule preserves, and Phases each generation of a cycle.
	Orientations, Phases bool
	// Margin is how many dead cells must surround each cell of a match.
	Margin int
}

const (
	longestPeriod = 4096
	// maxSought bounds the cells of what is sought, in all its phases and orientations, times the rows of their margins.
	maxSought = 1 << 24
	// maxMatched bounds the cells of all matches, which may overlap.
	maxMatched = 1 << 24
)

// A match is a form, and how far from its own cells it was found.
type match struct {
	*form
	offset point
}

// Find returns each place where the cells of what stand in p, in the reading order of their top left corners.
func Find(ctx context.Context, p, what *plane.Pattern, options FindOptions) ([]*plane.Pattern, error) {
	matches, err := findMatches(ctx, p, what, options)
	if err != nil {
		return nil, err
	}
	found := make([]*plane.Pattern, len(matches))
	for i, m := range matches {
		found[i], err = cellset.Pattern(ctx, p, cellset.Move(slices.Clone(m.cells), m.offset))
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// Replaced returns p with each match of what taken out, and with put in as it stands to what. If the match is
// in a later phase or another orientation, with is run as long and turned in the same way.
func Replaced(ctx context.Context, p, what, with *plane.Pattern, options FindOptions) (*plane.Pattern, error) {
	matches, err := findMatches(ctx, p, what, options)
	if err != nil {
		return nil, err
	}
	replacements := map[*form][]point{}
	removing, adding := 0, 0
	for _, m := range matches {
		replacement, known := replacements[m.form]
		if !known {
			cells, err := cellsAfter(ctx, with, p, m.phase)
			if err != nil {
				return nil, err
			}
			replacement = cellset.Image(cells, m.turn)
			replacements[m.form] = replacement
		}
		removing, adding = removing+len(m.cells), adding+len(replacement)
		if adding > maxMatched {
			return nil, fmt.Errorf("the replacements have too many cells; the limit is %d", maxMatched)
		}
	}
	const bytesPerCell = 16
	if err := memory.Check(bytesPerCell * int64(removing+adding)); err != nil {
		return nil, err
	}
	removed, added := make([]point, 0, removing), make([]point, 0, adding)
	for _, m := range matches {
		removed = appendMoved(removed, m.cells, m.offset)
		added = appendMoved(added, replacements[m.form], m.offset)
	}
	gone, err := cellset.Pattern(ctx, p, removed)
	if err != nil {
		return nil, err
	}
	result, err := cellset.Pattern(ctx, p, added)
	if err != nil {
		return nil, err
	}
	rest, err := p.Difference(ctx, gone)
	if err != nil {
		return nil, err
	}
	return result, result.Place(ctx, rest, new(big.Int), new(big.Int))
}

func appendMoved(list, cells []point, offset point) []point {
	list = append(list, cells...)
	cellset.Move(list[len(list)-len(cells):], offset)
	return list
}

// cellsAfter returns the cells of q after some generations under the rule of p.
func cellsAfter(ctx context.Context, q, p *plane.Pattern, generations int64) ([]point, error) {
	q = q.Clone()
	err := q.SetRule(p.Rule())
	if err == nil {
		err = q.Step(ctx, big.NewInt(generations))
	}
	if err != nil {
		return nil, err
	}
	return cellset.Of(ctx, q)
}

func findMatches(ctx context.Context, p, what *plane.Pattern, options FindOptions) ([]match, error) {
	forms, err := formsOf(ctx, what, p, options)
	if err != nil {
		return nil, err
	}
	cells, err := cellset.Of(ctx, p)
	if err != nil {
		return nil, err
	}
	u := cellset.NewUniverse(p.Rule())
	if err := cellset.Add(u, cells, point{}); err != nil {
		return nil, cellset.Explain(err)
	}
	var matches []match
	matched := 0
	for i, cell := range cells {
		near := glimpse(u, cell)
		for _, f := range forms {
			if near&f.nearCare != f.nearLive {
				continue
			}
			offset := cellset.Minus(cell, f.cells[0])
			if f.stencil.fits(u, offset) {
				matches, matched = append(matches, match{f, offset}), matched+len(f.cells)
			}
		}
		if matched > maxMatched || len(matches) > maxMatched/16 {
			return nil, fmt.Errorf("there are too many matches; the limits are %d, and %d cells in all", maxMatched/16, maxMatched)
		}
		if i%64 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int {
		return cellset.Plus(a.corner, a.offset).Compare(cellset.Plus(b.corner, b.offset))
	})
	return matches, nil
}
