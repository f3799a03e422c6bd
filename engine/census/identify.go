package census

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"sync"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// A Kind is the sort of thing that a pattern is.
type Kind string

// The kinds.
const (
	Empty      Kind = "empty"
	StillLife  Kind = "still life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Unknown    Kind = "unknown" // it did not come back to its shape in time
)

// An Identity describes a pattern as it stands. An Unknown one has only its Kind.
type Identity struct {
	Kind   Kind
	Period int
	DX, DY int64  // how far it moves in a period
	Code   string // the apgcode
	Name   string // the common name, if it has one
}

// Identify runs a copy of p until it has its present shape again, for at most maxPeriod generations.
func Identify(ctx context.Context, p *plane.Pattern, maxPeriod int) (Identity, error) {
	if p.Empty() {
		return Identity{Kind: Empty, Period: 1, Code: "xs0_0"}, nil
	}
	cells, err := cellsOf(ctx, p)
	if err != nil {
		return Identity{}, err
	}
	c, err := findCycle(ctx, newUniverse(p.Rule()), cells, maxPeriod)
	if err != nil || c == nil {
		return Identity{Kind: Unknown}, explain(err)
	}
	code := c.code(p.Rule())
	return Identity{c.kind(), c.period, c.shift.X, c.shift.Y, code, nameOf(p.Rule(), code)}, nil
}

// cellsOf lists a pattern's cells in reading order, moved to the origin.
func cellsOf(ctx context.Context, p *plane.Pattern) ([]point, error) {
	box, ok := p.Bounds()
	if !ok {
		return nil, nil
	}
	population := p.Population()
	if population.Cmp(big.NewInt(mostCells)) > 0 {
		return nil, fmt.Errorf("the pattern has too many live cells to be studied; the limit is %d", mostCells)
	}
	if max(box.Width.BitLen(), box.Height.BitLen()) > 60 {
		return nil, errors.New("the pattern is too wide to be studied; its sides must be under 2^60 cells")
	}
	x, y, _, _, err := box.Int64()
	if err != nil {
		if p, err = p.Moved(ctx, new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y)); err != nil {
			return nil, err
		}
		x, y = 0, 0
	}
	cells := make([]point, 0, population.Int64())
	err = p.Runs(ctx, func(left, top, length int64) error {
		for i := range length {
			cells = append(cells, point{X: left - x + i, Y: top - y})
		}
		return nil
	})
	return cells, err
}

// explain gives the tile engine's lack of memory the form that it has on the plane.
func explain(err error) error {
	if errors.Is(err, tiles.ErrMemory) {
		return fmt.Errorf("%w: the budget is %.4g MiB", plane.ErrMemory, float64(plane.Budget())/(1<<20))
	}
	return err
}

// nameOf returns an object's common name, or "". The names are those of Conway's
// Life, and carry over to what has the same apgcode in another rule on that lattice.
func nameOf(rule life.Rule, code string) string {
	if !rule.Isotropic() {
		return ""
	}
	return names()[code]
}

// names maps the apgcodes of the catalogue's periodic patterns to their names.
var names = sync.OnceValue(func() map[string]string {
	const longestPeriod = 256
	ctx, u := context.Background(), tiles.New(life.Conway())
	store, byCode := plane.NewStore(), map[string]string{}
	for _, entry := range catalogue.All() {
		if kind := Kind(entry.Kind); kind != StillLife && kind != Oscillator && kind != Spaceship && kind != "constellation" {
			continue
		}
		// An entry fails here only if the memory budget is spent, and then goes unnamed.
		if p, err := entry.Pattern(ctx, store); err == nil {
			if cells, err := cellsOf(ctx, p); err == nil {
				if c, _ := findCycle(ctx, u, cells, longestPeriod); c != nil {
					byCode[c.code(life.Conway())] = entry.Name
				}
			}
		}
	}
	return byCode
})

// describe reads the kind and the period off an apgcode that this package made.
func describe(code string) (Kind, int) {
	class, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(code, "ov_"), "x"), "_")
	period, _ := strconv.Atoi(class[min(1, len(class)):])
	switch {
	case strings.HasPrefix(class, "p"):
		return Oscillator, period
	case strings.HasPrefix(class, "q"):
		return Spaceship, period
	}
	return StillLife, 1
}
