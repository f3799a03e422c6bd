package maze

import (
	"hash/crc32"
	"math"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/random"
)

func TestGeneratedMazesArePerfect(t *testing.T) {
	r := testseed.Source(t)
	for _, name := range Generators() {
		for range rounds(50) {
			recipe := Recipe{Width: 5 + 2*r.IntN(16), Height: 5 + 2*r.IntN(16), Algorithm: name}
			m := must(Generate(t.Context(), recipe, r))
			s := must(m.Statistics(t.Context()))
			// A tree on all the rooms has one door fewer than it has rooms; the start and the goal add two cells.
			rooms := (m.width / 2) * (m.height / 2)
			if s.Components != 1 || s.Loops != 0 || s.Floor != 2*rooms+1 || s.Shortest < 0 || len(m.borderFloor(3)) != 2 {
				t.Fatalf("%+v: %+v\n%v", recipe, s, m)
			}
		}
	}
}

func TestBraidOpensItsShareOfDeadEnds(t *testing.T) {
	for _, name := range Generators() {
		statistics := func(braid float64) Statistics {
			recipe := Recipe{Width: 41, Height: 31, Algorithm: name, Braid: braid}
			return must(must(Generate(t.Context(), recipe, random.New(9))).Statistics(t.Context()))
		}
		all := float64(statistics(0).DeadEnds)
		for _, braid := range []float64{0.1, 0.5, 0.9, 1} {
			s := statistics(braid)
			left := int(all - math.Round(all*braid)) // or one fewer, if the last door opens two
			if s.DeadEnds != left && s.DeadEnds != left-1 || braid == 1 && s.DeadEnds > 0 || s.Loops == 0 || s.Components != 1 {
				t.Errorf("%s, braid %v: %+v, from %v dead ends", name, braid, s, all)
			}
		}
	}
}

// The 7x7 map has 192 spanning trees. With 191 degrees of freedom, chi-squared passes 257 one time in a thousand.
func TestUniformGenerators(t *testing.T) {
	const trees, each, threshold = 192, 100, 257
	for name, uniform := range map[string]bool{"wilson": true, "aldous_broder": true, "prim": false} {
		r, seen := testseed.Source(t), map[string]float64{}
		for range trees * each {
			seen[string(must(Generate(t.Context(), Recipe{Width: 7, Height: 7, Algorithm: name}, r)).floor)]++
		}
		chiSquared := float64(trees-len(seen)) * each
		for _, count := range seen {
			chiSquared += (count - each) * (count - each) / each
		}
		if len(seen) > trees || chiSquared < threshold != uniform {
			t.Errorf("%s: %d trees, chi-squared %.0f", name, len(seen), chiSquared)
		}
	}
}

// People keep seeds, so these sums must never change.
func TestSeedsKeepTheirMazes(t *testing.T) {
	sums := map[string]uint32{
		"backtracker":   0x24e1de65,
		"kruskal":       0xa29fff0b,
		"prim":          0x54d4c6b1,
		"wilson":        0x11f0f4c1,
		"aldous_broder": 0xdad48a4d,
		"eller":         0x304de6cb,
		"hunt_and_kill": 0x83977d95,
		"growing_tree":  0xa10980cd,
		"binary_tree":   0x359ff696,
		"sidewinder":    0xb08a10a4,
		"division":      0x2273c51a,
	}
	for _, name := range Generators() {
		m := must(Generate(t.Context(), Recipe{Width: 41, Height: 21, Algorithm: name, Braid: 0.25}, random.New(1)))
		if got := crc32.ChecksumIEEE([]byte(m.String())); got != sums[name] {
			t.Errorf("%q: %#08x,", name, got)
		}
	}
}

func TestBadRecipes(t *testing.T) {
	for want, recipe := range map[string]Recipe{
		"try 9 or 11, not 10":               {Width: 10, Height: 5},
		"height must be odd and at least 5": {Width: 5, Height: 3},
		"past the limit":                    {Width: 100001, Height: 100001},
		"braid must be from 0 to 1":         {Width: 5, Height: 5, Braid: math.NaN()},
		"unknown generator":                 {Width: 5, Height: 5, Algorithm: "luck"},
	} {
		_, err := Generate(t.Context(), recipe, random.New(1))
		wantError(t, err, want)
	}
}
