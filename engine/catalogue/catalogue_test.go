package catalogue

import (
	"context"
	"math/big"
	"slices"
	"testing"

	"github.com/gridsh/gridsh/engine/plane"
)

// A fact is what is known of a pattern, apart from this catalogue.
type fact struct {
	population int64

	// After period generations, and no fewer, the pattern is itself moved by dx, dy.
	period, dx, dy int64

	// At generation lifespan the population is final.
	lifespan, final int64

	// In the long run it gains growth cells every stride generations.
	stride, growth int64
}

func still(population int64) fact              { return fact{population: population, period: 1} }
func oscillator(population, period int64) fact { return fact{population: population, period: period} }

func ship(population, period, dx, dy int64) fact {
	return fact{population: population, period: period, dx: dx, dy: dy}
}

func methuselah(population, lifespan, final int64) fact {
	return fact{population: population, lifespan: lifespan, final: final}
}

func grower(population, stride, growth int64) fact {
	return fact{population: population, stride: stride, growth: growth}
}

var facts = map[string]fact{
	"block": still(4), "beehive": still(6), "loaf": still(7), "boat": still(5), "ship": still(6), "tub": still(4),
	"pond": still(8), "long boat": still(7), "long ship": still(8), "barge": still(6), "long barge": still(8),
	"mango": still(8), "eater 1": still(7), "ship-tie": still(12), "boat-tie": still(10), "aircraft carrier": still(6),
	"snake": still(6), "half-bakery": still(14), "bi-pond": still(16), "paperclip": still(14), "hat": still(9),
	"integral sign": still(9), "shillelagh": still(8), "big S": still(14), "loop": still(10), "tub with tail": still(8),
	"canoe": still(8), "bi-block": still(8), "honey farm": still(24),

	"eater 2": still(19), "eater 3": still(31), "eater 4": still(40), "eater 5": still(12), "Snark": still(52),
	"boojum reflector": still(60), "rectifier": still(59), "semi-Snark": still(31),
	"blocker": oscillator(15, 8), "buckaroo": oscillator(23, 30),

	"blinker": oscillator(3, 2), "toad": oscillator(6, 2), "beacon": oscillator(6, 2), "clock": oscillator(6, 2),
	"bipole": oscillator(8, 2), "spark coil": oscillator(18, 2), "traffic light": oscillator(12, 2),
	"pulsar": oscillator(48, 3), "caterer": oscillator(12, 3), "mold": oscillator(12, 4), "mazing": oscillator(12, 4),
	"pinwheel": oscillator(35, 4), "octagon 2": oscillator(16, 5), "fumarole": oscillator(18, 5), "unix": oscillator(16, 6),
	"figure eight": oscillator(12, 8), "Kok's galaxy": oscillator(28, 8), "tumbler": oscillator(16, 14),
	"pentadecathlon": oscillator(12, 15), "queen bee shuttle": oscillator(20, 30), "twin bees shuttle": oscillator(28, 46),

	"glider": ship(5, 4, 1, 1), "lightweight spaceship": ship(9, 4, -2, 0), "middleweight spaceship": ship(11, 4, -2, 0),
	"heavyweight spaceship": ship(13, 4, -2, 0), "Schick engine": ship(39, 12, -6, 0), "Coe ship": ship(28, 16, 8, 0),
	"dart": ship(34, 3, 0, -1), "turtle": ship(44, 3, -1, 0), "spider": ship(58, 5, 0, -1), "loafer": ship(20, 7, -1, 0),
	"weekender": ship(36, 7, 0, -2), "copperhead": ship(28, 10, 0, -1), "crab": ship(25, 4, -1, -1),
	"Canada goose": ship(36, 4, -1, -1), "Sir Robin": ship(282, 6, -1, -2),

	"R-pentomino": methuselah(5, 1103, 116), "diehard": methuselah(7, 130, 0), "B-heptomino": methuselah(7, 148, 28),
	"pi-heptomino": methuselah(7, 173, 55), "Herschel": methuselah(7, 128, 24), "century": methuselah(6, 103, 15),
	"thunderbird": methuselah(6, 243, 46), "switch engine": methuselah(8, 3911, 842), "acorn": methuselah(7, 5206, 633),
	"rabbits": methuselah(9, 17331, 1744), "bunnies": methuselah(9, 17332, 1744), "Lidka": methuselah(13, 29055, 1625),

	// A glider has five cells, a blinker three and a block four.
	"Gosper glider gun": grower(36, 30, 5), "Simkin glider gun": grower(36, 120, 5), "new gun 1": grower(56, 46, 5),
	"B-52 bomber": grower(85, 104, 2*5), "space rake": grower(65, 20, 5), "blinker puffer 1": grower(37, 8, 3),
	"block-laying switch engine": grower(43, 288, 8*4),

	// These have a known period, in which they gain some fixed number of cells.
	"puffer 1": grower(44, 128, 0), "puffer 2": grower(22, 3*140, 0), "Noah's ark": grower(16, 1344, 0),

	"Max": methuselah(187, 100, 3645),
}

func after(t *testing.T, p *plane.Pattern, n int64) *plane.Pattern {
	t.Helper()
	p = p.Clone()
	if err := p.Step(context.Background(), big.NewInt(n)); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEveryPatternBehavesAsKnown(t *testing.T) {
	if len(facts) != len(All()) {
		t.Errorf("there are %d facts for %d patterns", len(facts), len(All()))
	}
	store := plane.NewStore()
	for _, entry := range All() {
		t.Run(entry.Name, func(t *testing.T) {
			p, err := entry.Pattern(t.Context(), store)
			if err != nil {
				t.Fatal(err)
			}
			known := facts[entry.Name]
			if box, _ := p.Bounds(); p.Population().Int64() != known.population || box.X.Sign() != 0 || box.Y.Sign() != 0 {
				t.Fatalf("%d cells from (%d, %d), want %d from (0, 0)", p.Population(), box.X, box.Y, known.population)
			}
			switch {
			case known.period > 0:
				checkPeriod(t, p, known)
			case testing.Short() && known.lifespan+known.stride > 1000:
			case known.stride > 0:
				checkGrowth(t, p, known)
			default:
				if got := after(t, p, known.lifespan).Population().Int64(); got != known.final {
					t.Errorf("%d cells at generation %d, want %d", got, known.lifespan, known.final)
				}
			}
		})
	}
}

func checkPeriod(t *testing.T, p *plane.Pattern, known fact) {
	t.Helper()
	for n := int64(1); n <= known.period; n++ {
		later := after(t, p, n)
		box, _ := later.Bounds()
		moved, err := p.Moved(t.Context(), box.X, box.Y)
		if err != nil {
			t.Fatal(err)
		}
		if same := later.Equal(moved); same != (n == known.period) || same && (box.X.Int64() != known.dx || box.Y.Int64() != known.dy) {
			t.Fatalf("generation %d is at (%d, %d), and the same shape: %v; want %+v", n, box.X, box.Y, same, known)
		}
	}
}

func checkGrowth(t *testing.T, p *plane.Pattern, known fact) {
	t.Helper()
	p = after(t, p, 64*known.stride)
	var gains []int64
	for range 3 {
		later := after(t, p, known.stride)
		gains = append(gains, later.Population().Int64()-p.Population().Int64())
		p = later
	}
	if len(slices.Compact(slices.Clone(gains))) != 1 || gains[0] <= 0 || known.growth > 0 && gains[0] != known.growth {
		t.Errorf("it gains %v cells every %d generations, want %+v", gains, known.stride, known)
	}
}

func TestFind(t *testing.T) {
	for name, want := range map[string]string{
		"GOSPER_glider-gun": "Gosper glider gun", "lwss": "lightweight spaceship", "koks galaxy": "Kok's galaxy",
		"r pentomino": "R-pentomino", "glidr": "", "": "",
	} {
		if entry, ok := Find(name); entry.Name != want || ok != (want != "") {
			t.Errorf("Find(%q) = %q, %v; want %q", name, entry.Name, ok, want)
		}
	}
	for _, entry := range All() {
		for _, name := range append([]string{entry.Name}, entry.Aliases...) {
			if found, _ := Find(name); found.Name != entry.Name {
				t.Errorf("%q is a name of both %s and %s", name, entry.Name, found.Name)
			}
		}
	}
}
