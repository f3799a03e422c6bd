package census

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
)

func analyzed(t *testing.T, rule, text string) Analysis {
	return must(Analyze(t.Context(), build(t, must(life.ParseRule(rule)), shape(t, text)), 4096))
}

func TestAnalyzeGivesLifeWikisFigures(t *testing.T) {
	for name, want := range map[string]string{
		"block":          "1 1 0.00 4/4 0.00 4-4 D8_4",
		"blinker":        "2 1 4.00 1/5 0.80 3-3 D4_+1",
		"toad":           "2 2 8.00 2/10 0.80 6-6 C2_4",
		"beacon":         "2 2 2.00 6/8 0.25 6-8 D4_x4",
		"pulsar":         "3 3 42.67 24/88 0.73 48-72 D8_1",
		"pentadecathlon": "15 15 22.40 0/80 1.00 12-40 D4_+2",
		"Kok's galaxy":   "8 8 39.00 0/116 1.00 28-64 C4_1",
		"glider":         "4 2 4.00 0/10 0.00 5-5 C1",
	} {
		a, stator := analyzed(t, "Life", name), int64(0)
		if a.Stator != nil {
			stator = a.Stator.Population().Int64()
		}
		got := fmt.Sprintf("%d %d %.2f %d/%d %.2f %d-%d %s", a.Period, a.Mod, a.Heat, stator, a.Envelope.Population(),
			a.StrictVolatility, a.MinPopulation, a.MaxPopulation, a.Symmetry)
		if got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if a := analyzed(t, "Life", "glider"); a.MinRule != "B3aijn/S2ae3jnr" || a.MaxRule != "B2ikn34-r5-n678/S0234-k5678" {
		t.Errorf("the glider works from %s to %s", a.MinRule, a.MaxRule)
	}
	if a := analyzed(t, "B2/S34H", "xp2_13"); a.Period != 2 || !strings.HasSuffix(a.MaxRule, "H") {
		t.Errorf("on the hexagonal lattice: %+v", a)
	}
}

func TestAnalyzeKnowsWhatGrows(t *testing.T) {
	for name, want := range map[string]string{
		"Gosper glider gun":          "gun 30 (0, 0): 1 glider",
		"Simkin glider gun":          "gun 120 (0, 0): 1 glider",
		"new gun 1":                  "gun 46 (0, 0): 1 glider",
		"B-52 bomber":                "gun 104 (0, 0): 2 glider",
		"space rake":                 "rake 20 (10, 0): 1 glider",
		"blinker puffer 1":           "puffer 8 (-4, 0): 1 blinker",
		"block-laying switch engine": "puffer 288 (-24, -24): 8 block",
		"Noah's ark":                 "puffer 1344 (-112, -112): 42 block, 40 blinker, 22 beehive, 8 loaf, 4 glider, 2 xs10_32qr, 2 boat, 2 ship, 2 long boat, 1 beacon",
		"R-pentomino":                "unknown 0 (0, 0): ",
		"diehard":                    "unknown 0 (0, 0): ",
	} {
		a := analyzed(t, "Life", name)
		got := fmt.Sprintf("%s %d (%d, %d): %s", a.Kind, a.Period, a.DX, a.DY, summary(a.Emits))
		if got != want || a.Kind != Unknown && a.Name != name {
			t.Errorf("%s: got %s, named %q; want %s", name, got, a.Name, want)
		}
	}
	_, err := Analyze(t.Context(), build(t, must(life.ParseRule("Seeds")), shape(t, "acorn")), 4096)
	if err == nil || !strings.Contains(err.Error(), "explodes") {
		t.Errorf("in Seeds: %v", err)
	}
}

type cellSet map[point]bool

// plainStep is the rule as it is stated.
func plainStep(rule life.Rule, cells cellSet) cellSet {
	neighbourhoods, next := map[point]uint16{}, cellSet{}
	for c := range cells {
		for bit := range int64(9) {
			neighbourhoods[point{X: c.X - bit%3 + 1, Y: c.Y - bit/3 + 1}] |= 1 << bit
		}
	}
	for c, n := range neighbourhoods {
		if rule.Next(n) {
			next[c] = true
		}
	}
	return next
}

// plainShape is the same for cells in any place and orientation.
func plainShape(cells cellSet) string {
	var texts []string
	list := slices.Collect(maps.Keys(cells))
	for i := range 8 {
		for j, c := range list {
			list[j] = point{X: c.Y, Y: -c.X}
			if i == 4 {
				list[j].X = -c.Y
			}
		}
		corner := cellset.Bounds(list).Min
		texts = append(texts, fmt.Sprint(cellset.Sorted(cellset.Move(slices.Clone(list), cellset.Minus(point{}, corner)))))
	}
	return slices.Min(texts)
}

// checkPlainly works out an analysis from the definitions.
func checkPlainly(t *testing.T, name string, p *plane.Pattern, a Analysis) {
	first := cellSet{}
	for _, c := range must(cellset.Of(t.Context(), p)) {
		first[c] = true
	}
	history, changes, mod, least, most := map[point][]byte{}, 0, 0, math.MaxInt, 0
	now, firstShape := first, plainShape(first)
	for generation := range a.Period {
		next := plainStep(p.Rule(), now)
		changes += len(now) + len(next)
		for c := range now {
			if history[c] == nil {
				history[c] = make([]byte, a.Period)
			}
			history[c][generation] = 1
			if next[c] {
				changes -= 2
			}
		}
		if mod == 0 && len(next) == len(first) && plainShape(next) == firstShape {
			mod = generation + 1
		}
		now, least, most = next, min(least, len(now)), max(most, len(now))
	}
	got := fmt.Sprint(a.Mod, a.Heat, a.MinPopulation, a.MaxPopulation, a.Envelope.Population())
	want := fmt.Sprint(mod, float64(changes)/float64(a.Period), least, most, len(history))
	if a.Kind != Spaceship {
		stator, strict := 0, 0
		for _, states := range history {
			period := 1 + strings.Index((string(states) + string(states))[1:], string(states))
			switch period {
			case 1:
				stator++
			case a.Period:
				strict++
			}
		}
		got += fmt.Sprint(" ", a.Stator.Population(), a.Rotor.Population(), a.StrictVolatility)
		want += fmt.Sprint(" ", stator, len(history)-stator, float64(strict)/float64(len(history)))
	}
	if got != want {
		t.Errorf("%s: got %s, want %s", name, got, want)
	}
	for _, text := range []string{a.MinRule, a.MaxRule} {
		q := p.Clone()
		if err := q.SetRule(must(life.ParseRule(text))); err != nil {
			t.Fatal(err)
		}
		if !stepped(t, q, int64(a.Period+1)).Equal(stepped(t, p, int64(a.Period+1))) {
			t.Errorf("%s runs otherwise in %s", name, text)
		}
	}
}

func TestAnalyzeAgreesWithTheDefinitionsOnLifeWiki(t *testing.T) {
	checked := 0
	for i, path := range must(filepath.Glob(corpus(t, "lifewiki/*.rle"))) {
		if i%*everyNth != 0 {
			continue
		}
		file, err := patternfile.Reader{Store: plane.NewStore()}.Read(t.Context(), strings.NewReader(string(must(os.ReadFile(path)))))
		if err != nil || file.Pattern == nil || !file.Rule.Isotropic() || file.Pattern.Population().Int64() > 2000 {
			continue
		}
		if id := must(Identify(t.Context(), file.Pattern, 400)); id.Kind == Oscillator || id.Kind == Spaceship {
			checkPlainly(t, filepath.Base(path), file.Pattern, must(Analyze(t.Context(), file.Pattern, 400)))
			checked++
		}
	}
	t.Log(checked, "patterns were checked")
	if checked == 0 {
		t.Error("the corpus has no oscillator")
	}
}

var everyNth = flag.Int("lifewiki.every", 10, "analyze only every so many of LifeWiki's patterns")
