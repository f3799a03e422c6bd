package census

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

func placed(t *testing.T, text string, x, y int64) *plane.Pattern {
	return must(build(t, life.Conway(), shape(t, text)).Moved(t.Context(), big.NewInt(x), big.NewInt(y)))
}

func objectNames(t *testing.T, p *plane.Pattern) string {
	var names []string
	for _, o := range must(Objects(t.Context(), p, 4096)) {
		if o.Name == "" {
			o.Name = string(o.Kind)
		}
		names = append(names, o.Name)
	}
	return strings.Join(names, ", ")
}

func TestObjectsAreCutAsInACensus(t *testing.T) {
	for name, want := range map[string]string{
		"bi-block":          "block, block",
		"traffic light":     "blinker, blinker, blinker, blinker",
		"pulsar":            "pulsar",
		"pentadecathlon":    "pentadecathlon",
		"queen bee shuttle": "queen bee shuttle",
		"twin bees shuttle": "twin bees shuttle",
		"Schick engine":     "Schick engine",
		"Sir Robin":         "Sir Robin",
	} {
		for generation := range int64(16) {
			if got := objectNames(t, stepped(t, placed(t, name, -7, 3), generation)); got != want {
				t.Errorf("%s at generation %d is %s", name, generation, got)
			}
		}
	}
	collision := must(placed(t, "glider", 0, 0).Union(t.Context(), placed(t, "block", 5, 5)))
	if got := objectNames(t, must(collision.Union(t.Context(), placed(t, "acorn", 0, 20)))); got != "glider, block, unknown" {
		t.Errorf("got %s", got)
	}
	if got := objectNames(t, stepped(t, placed(t, "Gosper glider gun", 0, 0), 300)); strings.Count(got, "glider") != 10 {
		t.Errorf("a gun's stream is %s", got)
	}
}

func TestObjectsAddUpAndMatchTheFate(t *testing.T) {
	source := testseed.Source(t)
	for i := range 40 {
		rule := must(life.ParseRule([]string{"Life", "Life", "HighLife", "B3/S2-i34q", "B2/S34H"}[i%5]))
		soup := must(Soup(t.Context(), plane.NewStore(), rule, fmt.Sprint(source.Uint64())))
		fate := must(PatternFate(t.Context(), soup, FateOptions{Max: 5000}))
		for _, generation := range []int64{int64(source.Uint64N(200)), fate.Generation} {
			p := stepped(t, soup, generation)
			sum, cells, counts := build(t, rule, nil), int64(0), map[string]Sighting{}
			for _, o := range must(Objects(t.Context(), p, 256)) {
				sum, cells = must(sum.Union(t.Context(), o.Pattern)), cells+o.Pattern.Population().Int64()
				note(&counts, o.Code, Sighting{Count: 1})
				if o.Kind != Unknown && must(Identify(t.Context(), o.Pattern, 256)) != o.Identity {
					t.Errorf("soup %d: alone, this is no %v:\n%v", i, o.Identity, o.Pattern)
				}
			}
			if !sum.Equal(p) || cells != p.Population().Int64() {
				t.Errorf("soup %d: the parts do not add up at generation %d", i, generation)
			}
			got := summary(rank(rule, counts, func(uint64) string { return "" }))
			if fate.Settled && generation == fate.Generation && got != summary(fate.Objects) {
				t.Errorf("soup %d: got %s, but its fate is %s", i, got, summary(fate.Objects))
			}
		}
	}
}

func TestAGlidersLaneAndTimingHoldAsItFlies(t *testing.T) {
	flight := func(p *plane.Pattern) string {
		o := must(Objects(t.Context(), p, 4))[0]
		return fmt.Sprint(o.Lane, o.Timing)
	}
	if got := flight(placed(t, "glider", 7, 3)); got != "4 12" {
		t.Errorf("got %s", got)
	}
	for degrees := 0; degrees < 360; degrees += 90 {
		p := must(must(placed(t, "glider", 7, 3).Flipped(t.Context(), plane.X)).Rotated(t.Context(), degrees))
		for generation := range int64(9) {
			if got, want := flight(stepped(t, p, generation)), flight(p); got != want || strings.Contains(got, "nil") {
				t.Errorf("turned by %d, it is %s at generation %d, and was %s", degrees, got, generation, want)
			}
		}
	}
}

func TestRewound(t *testing.T) {
	p := must(placed(t, "glider", 0, 0).Union(t.Context(), placed(t, "pulsar", 40, 0)))
	if earlier := must(Rewound(t.Context(), stepped(t, p, 1e9+1), 1e9+1, 64)); !earlier.Equal(p) || earlier.Generation().Sign() != 0 {
		t.Errorf("got\n%v", earlier)
	}
	for text, want := range map[string]string{"block": "the objects meet", "acorn": "at (-10, -10) are not periodic"} {
		_, err := Rewound(t.Context(), must(p.Union(t.Context(), placed(t, text, -10, -10))), 100, 64)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with a %s: %v", text, err)
		}
	}
}
