package census

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/lattice"
	"github.com/gridsh/gridsh/engine/plane"
)

// An Object is one part of a pattern.
type Object struct {
	Identity
	// Pattern has the object's cells where they stand, at the generation of the whole.
	Pattern *plane.Pattern
	// Lane and Timing are nil but for a glider, whose flight they fix. They do not change as it flies.
	Lane, Timing *big.Int
}

// Objects cuts p as a census cuts what a soup leaves, and lists the parts in the reading order of their top left
// corners. What does not repeat within maxPeriod generations is in parts of the kind Unknown.
func Objects(ctx context.Context, p *plane.Pattern, maxPeriod int) ([]Object, error) {
	parts, err := partsOf(ctx, p, maxPeriod)
	if err != nil {
		return nil, err
	}
	objects := make([]Object, len(parts))
	for i, part := range parts {
		o := &objects[i]
		o.Identity = part.Identity
		o.Pattern, err = cellset.Pattern(ctx, p, part.cells)
		if err != nil {
			return nil, err
		}
		if part.Code == gliderCode && p.Rule().Isotropic() {
			o.Lane, o.Timing = part.flight(p.Generation())
		}
	}
	return objects, nil
}

func partsOf(ctx context.Context, p *plane.Pattern, maxPeriod int) ([]part, error) {
	cells, err := cellset.Of(ctx, p)
	if err != nil {
		return nil, err
	}
	return newLab(p.Rule()).parts(ctx, cells, maxPeriod)
}

const gliderCode = "xq4_153"

// flight turns the plane until the glider heads south-east, and runs it to the catalogue's phase. Both results
// are nil if it never has that phase, as in a rule where the same cells move otherwise.
func (p *part) flight(generation *big.Int) (lane, timing *big.Int) {
	standard := []point{{X: 1, Y: 0}, {X: 2, Y: 1}, {X: 0, Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}}
	turn := lattice.Identity
	for range 4 {
		dx, dy := turn.Apply(p.DX, p.DY)
		for t := int64(0); t < 4 && dx == 1 && dy == 1; t++ {
			shape, offset := p.cellsAt(t)
			corner, matches := cellset.Translation(standard, cellset.Image(cellset.Move(slices.Clone(shape), offset), turn))
			if matches {
				timing = big.NewInt(4*corner.Y - t)
				return big.NewInt(corner.X - corner.Y), timing.Sub(timing, generation)
			}
		}
		turn = lattice.Map{XY: -1, YX: 1}.After(turn)
	}
	return nil, nil
}

// Rewound returns p with every object taken back n generations, if that runs forward to p. The count of
// generations goes back too, as far as 0.
func Rewound(ctx context.Context, p *plane.Pattern, n int64, maxPeriod int) (*plane.Pattern, error) {
	if n < 0 || n > 1<<60 {
		return nil, errors.New("the number of generations must be from 0 to 2^60")
	}
	if n == 0 {
		return p.Clone(), nil
	}
	parts, err := partsOf(ctx, p, maxPeriod)
	if err != nil {
		return nil, err
	}
	var cells []point
	for _, part := range parts {
		if part.Kind == Unknown {
			corner := part.envelope.Min
			return nil, fmt.Errorf("the cells at (%d, %d) are not periodic, so they cannot be taken back", corner.X, corner.Y)
		}
		shape, offset := part.cellsAt(-n)
		cells = append(cells, cellset.Move(slices.Clone(shape), offset)...)
	}
	earlier, err := cellset.Pattern(ctx, p, cells)
	if err != nil {
		return nil, err
	}
	check := earlier.Clone()
	if err := check.Step(ctx, big.NewInt(n)); err != nil {
		return nil, err
	}
	if !check.Equal(p) {
		return nil, fmt.Errorf("taken back %d generations, the objects meet, and do not run forward to this pattern", n)
	}
	generation := p.Generation()
	generation.Sub(generation, big.NewInt(n))
	if generation.Sign() < 0 {
		generation.SetInt64(0)
	}
	return earlier, earlier.SetGeneration(generation)
}
