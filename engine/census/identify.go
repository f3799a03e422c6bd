package census

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/internal/cellset"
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

// The further kinds that Analyze finds.
const (
	Gun    Kind = "gun"    // it stays in place, and emits ships
	Puffer Kind = "puffer" // it moves, and leaves something that does not
	Rake   Kind = "rake"   // it moves, and emits only ships
)

// An Identity describes a pattern as it stands. An Unknown one has only its Kind.
type Identity struct {
	Kind   Kind
	Period int
	DX, DY int64  // how far it moves in a period
	Code   string // the apgcode
	Name   string // the common name, if it has one
}

var emptyIdentity = Identity{Kind: Empty, Period: 1, Code: "xs0_0"}

// Identify runs a copy of p until it has its present shape again, for at most maxPeriod generations.
func Identify(ctx context.Context, p *plane.Pattern, maxPeriod int) (Identity, error) {
	if p.Empty() {
		return emptyIdentity, nil
	}
	cells, err := cellset.AtOrigin(ctx, p)
	if err != nil {
		return Identity{}, err
	}
	c, err := findCycle(ctx, cellset.NewUniverse(p.Rule()), cells, maxPeriod)
	if err != nil || c == nil {
		return Identity{Kind: Unknown}, cellset.Explain(err)
	}
	return c.identity(p.Rule()), nil
}

func (c *cycle) identity(rule life.Rule) Identity {
	code := c.code(rule)
	return Identity{c.kind(), c.period, c.shift.X, c.shift.Y, code, nameOf(rule, code)}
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
		if !slices.Contains([]Kind{StillLife, Oscillator, Spaceship, "constellation", "reflector"}, Kind(entry.Kind)) {
			continue
		}
		// An entry fails here only if the memory budget is spent, and then goes unnamed.
		if p, err := entry.Pattern(ctx, store); err == nil {
			if cells, err := cellset.AtOrigin(ctx, p); err == nil {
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
