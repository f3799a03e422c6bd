package cellset

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// MaxCells bounds the length of a list.
const MaxCells = 1 << 22

// maxBits bounds coordinates, so that sums of a few fit in an int64.
const maxBits = 60

var errTooMany = fmt.Errorf("the pattern has too many live cells to be studied; the limit is %d", MaxCells)

// Of lists a pattern's cells in reading order.
func Of(ctx context.Context, p *plane.Pattern) ([]point, error) {
	population := p.Population()
	if population.Sign() == 0 {
		return nil, nil
	}
	if population.Cmp(big.NewInt(MaxCells)) > 0 {
		return nil, errTooMany
	}
	const bytesPerCell = 64 // the list, and the few copies that any study makes
	if err := memory.Check(bytesPerCell * population.Int64()); err != nil {
		return nil, err
	}
	cells := make([]point, 0, population.Int64())
	far := false
	err := p.Runs(ctx, func(left, top, length int64) error {
		const near = 1 << (maxBits - 2)
		far = far || min(left, top) < -near || max(left, top) > near
		for i := range length {
			cells = append(cells, point{X: left + i, Y: top})
		}
		return nil
	})
	if far || err != nil && ctx.Err() == nil { // the bounds are slow to find, so they are checked only then
		box, _ := p.Bounds()
		if max(box.X.BitLen(), box.Y.BitLen(), box.Width.BitLen(), box.Height.BitLen()) > maxBits {
			return nil, errors.New("the pattern is too wide or too far out to be studied; the limit is 2^60 cells")
		}
	}
	return cells, err
}

// AtOrigin is Of for the pattern moved to the origin, from however far away.
func AtOrigin(ctx context.Context, p *plane.Pattern) ([]point, error) {
	box, ok := p.Bounds()
	if ok && (box.X.Sign() != 0 || box.Y.Sign() != 0) {
		var err error
		p, err = p.Moved(ctx, new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y))
		if err != nil {
			return nil, err
		}
	}
	return Of(ctx, p)
}

// Pattern returns a pattern of these cells, with the store, the rule and the generation of like.
func Pattern(ctx context.Context, like *plane.Pattern, cells []point) (*plane.Pattern, error) {
	builder := like.Store().NewBuilder(ctx)
	for _, c := range cells {
		if err := builder.Add(c.X, c.Y, 1); err != nil {
			return nil, err
		}
	}
	p, err := builder.Pattern(like.Rule())
	if err != nil {
		return nil, err
	}
	return p, p.SetGeneration(like.Generation())
}

// NewUniverse returns a universe that keeps within the budget for patterns, even beside three more.
func NewUniverse(rule life.Rule) *tiles.Universe {
	u := tiles.New(rule)
	u.SetLimit(plane.Budget() / 4)
	return u
}

// Add brings cells to life, moved by an offset.
func Add(u *tiles.Universe, cells []point, offset point) error {
	for _, c := range cells {
		if err := u.Add(c.X+offset.X, c.Y+offset.Y, []uint32{1}); err != nil {
			return err
		}
	}
	return nil
}

// Explain gives a universe's lack of memory the form that it has on the plane.
func Explain(err error) error {
	if errors.Is(err, tiles.ErrMemory) {
		return fmt.Errorf("%w: the budget is %.4g MiB", plane.ErrMemory, float64(plane.Budget())/(1<<20))
	}
	return err
}

// ExplosionLimit is the population past which a pattern that began with so many cells is said to explode.
func ExplosionLimit(cells int) int { return max(250_000, 4*cells) }

// Explosion is the error for a pattern that has passed that limit.
func Explosion(limit int, generation int64) error {
	return fmt.Errorf("the pattern explodes: its population passed %d by generation %d", limit, generation)
}
