package workbench

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/lattice"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
)

// Xor returns the cells that are alive in just one of p and q, at generation 0.
func Xor(ctx context.Context, p, q world.Pattern) (world.Pattern, error) {
	onlyP, err := p.Difference(ctx, q)
	if err != nil {
		return nil, err
	}
	onlyQ, err := q.Difference(ctx, p)
	if err != nil {
		return nil, err
	}
	return onlyP.Union(ctx, onlyQ)
}

// Rectangle returns a box full of cells in state 1. Its time follows the logarithm of the sides.
func Rectangle(ctx context.Context, store *plane.Store, rule *world.Rule, t life.Topology, box plane.Box) (world.Pattern, error) {
	isEmpty := box.Width.Sign() <= 0 || box.Height.Sign() <= 0
	cell, err := world.Build(ctx, store, rule, t, func(add world.Sink) error {
		if isEmpty {
			return nil
		}
		return add(0, 0, 1, 1)
	})
	if err != nil {
		return nil, err
	}
	return swept(ctx, cell.(world.Pattern), box)
}

// swept returns the union of p moved by every point of a box.
func swept(ctx context.Context, p world.Pattern, box plane.Box) (world.Pattern, error) {
	p, err := p.Moved(ctx, box.X, box.Y)
	for axis, side := range []*big.Int{box.Width, box.Height} {
		for covered := big.NewInt(1); err == nil && covered.Cmp(side) < 0; {
			by := [2]*big.Int{new(big.Int), new(big.Int)}
			by[axis].Sub(side, covered)
			if by[axis].Cmp(covered) > 0 {
				by[axis].Set(covered)
			}
			covered.Add(covered, by[axis])
			var moved world.Pattern
			moved, err = p.Moved(ctx, by[0], by[1])
			if err == nil {
				p, err = moved.Union(ctx, p)
			}
		}
	}
	return p, err
}

// Cropped returns the cells of p that lie in a box.
func Cropped(ctx context.Context, p world.Pattern, box plane.Box) (world.Pattern, error) {
	// On a tube, a box that went past the pattern could come round again.
	bounds, ok := p.Bounds()
	if !ok {
		return p.Clone().(world.Pattern), nil
	}
	box.X, box.Width = overlap(box.X, box.Width, bounds.X, bounds.Width)
	box.Y, box.Height = overlap(box.Y, box.Height, bounds.Y, bounds.Height)
	mask, err := Rectangle(ctx, p.Live().Store(), p.Rule(), p.Topology(), box)
	if err != nil {
		return nil, err
	}
	cropped, err := p.Intersection(ctx, mask)
	if err != nil {
		return nil, err
	}
	return cropped, cropped.SetGeneration(p.Generation())
}

// overlap intersects two ranges. The length is not positive if they do not meet.
func overlap(startA, lengthA, startB, lengthB *big.Int) (start, length *big.Int) {
	start = slices.MaxFunc([]*big.Int{startA, startB}, (*big.Int).Cmp)
	end := slices.MinFunc([]*big.Int{new(big.Int).Add(startA, lengthA), new(big.Int).Add(startB, lengthB)}, (*big.Int).Cmp)
	return start, end.Sub(end, start)
}

// Grown returns the cells within n of a live cell of p, sideways, up or down, or diagonally.
func Grown(ctx context.Context, p world.Pattern, n int64) (world.Pattern, error) {
	if p.Rule().States() > 2 {
		return nil, fmt.Errorf("only a pattern of two states can be grown, and %s has %d", p.Rule(), p.Rule().States())
	}
	start, side := big.NewInt(-n), big.NewInt(2*n+1)
	grown, err := swept(ctx, p, plane.Box{X: start, Y: start, Width: side, Height: side})
	if err != nil {
		return nil, err
	}
	return grown, grown.SetGeneration(p.Generation())
}

// Normalized returns p with the top left corner of its bounds at the origin.
func Normalized(ctx context.Context, p world.Pattern) (world.Pattern, error) {
	return movedTo(ctx, p, new(big.Int), new(big.Int))
}

func movedTo(ctx context.Context, p world.Pattern, x, y *big.Int) (world.Pattern, error) {
	box, ok := p.Bounds()
	if !ok {
		return p.Clone().(world.Pattern), nil
	}
	return p.Moved(ctx, new(big.Int).Sub(x, box.X), new(big.Int).Sub(y, box.Y))
}

// Transformed returns p with each cell (x, y) taken to (xx·x + xy·y, yx·x + yy·y). Turns and reflections take any
// pattern. Other maps go cell by cell, and have limits.
func Transformed(ctx context.Context, p world.Pattern, xx, xy, yx, yy int64) (world.Pattern, error) {
	const largestFactor = 1 << 20
	if max(xx, xy, yx, yy) > largestFactor || min(xx, xy, yx, yy) < -largestFactor {
		return nil, errors.New("the factors must be from -2^20 to 2^20")
	}
	if xx*yy == xy*yx {
		return nil, errors.New("this map would put cells on top of each other, since xx*yy equals xy*yx")
	}
	m := lattice.Map{XX: xx, XY: xy, YX: yx, YY: yy}
	if p.Population().Sign() == 0 {
		return p.Clone().(world.Pattern), nil
	}
	if slices.Contains(lattice.Symmetries(life.Conway()), m) {
		return turned(ctx, p, m)
	}
	return mapped(ctx, p, m)
}

// turned applies a symmetry of the square to a pattern that is not empty.
func turned(ctx context.Context, p world.Pattern, m lattice.Map) (world.Pattern, error) {
	box, _ := p.Bounds()
	// least returns where the box starts along an axis, if a factor takes the range to that axis.
	least := func(factor int64, start, length *big.Int) *big.Int {
		if factor >= 0 {
			return new(big.Int).Mul(start, big.NewInt(factor))
		}
		last := new(big.Int).Add(start, length)
		return last.Sub(big.NewInt(1), last)
	}
	x, y := least(m.XX, box.X, box.Width), least(m.YX, box.X, box.Width)
	x.Add(x, least(m.XY, box.Y, box.Height))
	y.Add(y, least(m.YY, box.Y, box.Height))

	var err error
	flipX, flipY := m.XX < 0, m.YY < 0
	if m.XX == 0 { // a clockwise turn takes (x, y) to (-y, x)
		p, err = p.Rotated(ctx, 90)
		flipX, flipY = m.XY > 0, m.YX < 0
	}
	if err == nil && flipX {
		p, err = p.Flipped(ctx, plane.X)
	}
	if err == nil && flipY {
		p, err = p.Flipped(ctx, plane.Y)
	}
	if err != nil {
		return nil, err
	}
	return movedTo(ctx, p, x, y)
}

func mapped(ctx context.Context, p world.Pattern, m lattice.Map) (world.Pattern, error) {
	box, _ := p.Bounds()
	if p.Population().Cmp(big.NewInt(cellset.MaxCells)) > 0 || max(box.X.BitLen(), box.Y.BitLen(), box.Width.BitLen(), box.Height.BitLen()) > 40 {
		return nil, errors.New("a map that is no turn or reflection takes at most 2^22 cells, within 2^40 of the origin")
	}
	// A store cannot build one pattern while it lists another.
	image, err := world.Build(ctx, plane.NewStore(), p.Rule(), p.Topology(), func(add world.Sink) error {
		return p.Runs(ctx, func(left, top, length int64, state uint8) (err error) {
			for i := int64(0); i < length && err == nil; i++ {
				x, y := m.Apply(left+i, top)
				err = add(x, y, 1, state)
			}
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	// What is left of p after its cells are taken away has its colours and comments.
	result, err := p.Difference(ctx, p)
	if err == nil {
		err = result.Place(ctx, image.(world.Pattern), new(big.Int), new(big.Int))
	}
	if err != nil {
		return nil, err
	}
	return result, result.SetGeneration(p.Generation())
}

// Orientations returns the distinct turns and reflections of p, starting with p itself, each with the top left
// corner of its bounds where p has it. A two-state rule says which there are: a hexagonal one has up to 12.
func Orientations(ctx context.Context, p world.Pattern) ([]world.Pattern, error) {
	box, ok := p.Bounds()
	if !ok {
		return []world.Pattern{p.Clone().(world.Pattern)}, nil
	}
	rule, isLifeLike := p.Rule().Life()
	if !isLifeLike {
		rule = life.Conway()
	}
	var all []world.Pattern
	for _, m := range lattice.Symmetries(rule) {
		q, err := Transformed(ctx, p, m.XX, m.XY, m.YX, m.YY)
		if err == nil {
			q, err = movedTo(ctx, q, box.X, box.Y)
		}
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(all, func(other world.Pattern) bool { return q.Equal(other) }) {
			all = append(all, q)
		}
	}
	return all, nil
}
