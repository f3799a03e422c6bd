package census

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
)

func fateOf(t *testing.T, cells []point, longest int64) Fate {
	return must(PatternFate(t.Context(), build(t, life.Conway(), cells), FateOptions{Max: longest}))
}

// beside returns the shape a, with the shape b at (x, y).
func beside(t *testing.T, a, b string, x, y int64) []point {
	return append(shape(t, a), cellset.Move(shape(t, b), point{X: x, Y: y})...)
}

func spell(f Fate) string {
	if !f.Settled {
		return fmt.Sprintf("unsettled at %d with %d", f.Generation, f.Population)
	}
	return fmt.Sprintf("%d, %d cells, period %v: %s", f.Generation, f.Population, f.Period, summary(f.Objects))
}

func TestLifespans(t *testing.T) {
	for name, want := range map[string][2]int64{
		"R-pentomino": {1103, 116}, "diehard": {130, 0}, "B-heptomino": {148, 28}, "pi-heptomino": {173, 55},
		"thunderbird": {243, 46}, "acorn": {5206, 633}, "rabbits": {17331, 1744}, "Lidka": {29055, 1625},
	} {
		if testing.Short() && want[0] > 10_000 {
			continue
		}
		for _, longest := range []int64{100_000, want[0]} {
			if f := fateOf(t, shape(t, name), longest); !f.Settled || [2]int64{f.Generation, f.Population} != want {
				t.Errorf("%s within %d: got %s, want %v", name, longest, spell(f), want)
			}
		}
		if f := fateOf(t, shape(t, name), want[0]-1); f.Settled || f.Generation != want[0]-1 {
			t.Errorf("%s one generation short: got %s", name, spell(f))
		}
	}
}

func TestFates(t *testing.T) {
	for _, c := range []struct {
		cells []point
		want  string
	}{
		{nil, "0, 0 cells, period 1: "},
		{shape(t, "R-pentomino"), "1103, 116 cells, period 4: 8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf"},
		{shape(t, "2o$o!"), "1, 4 cells, period 1: 1 block"},
		{shape(t, "bi-block"), "0, 8 cells, period 1: 2 block"},
		{shape(t, "traffic light"), "0, 12 cells, period 2: 4 blinker"},
		{shape(t, "beacon"), "0, 6 cells, period 2: 1 beacon"},
		{shape(t, "aircraft carrier"), "0, 6 cells, period 1: 1 aircraft carrier"},
		{shape(t, "twin bees shuttle"), "0, 28 cells, period 46: 1 twin bees shuttle"},
		{beside(t, "pulsar", "pentadecathlon", 30, 0), "0, 60 cells, period 15: 1 pentadecathlon, 1 pulsar"},
		{beside(t, "LWSS", "LWSS", 0, 6), "0, 18 cells, period 4: 2 lightweight spaceship"},
		// The population is constant for 20,000 generations before these two meet, or just miss.
		{beside(t, "glider", "block", 5000, 5003), "20021, 0 cells, period 1: "},
		{beside(t, "glider", "block", 5000, 5008), "0, 9 cells, period 4: 1 glider, 1 block"},
		{shape(t, "Gosper glider gun"), "unsettled at 30000 with 5036"},
	} {
		f, p := fateOf(t, c.cells, 30_000), build(t, life.Conway(), c.cells)
		if spell(f) != c.want {
			t.Errorf("got %s, want %s", spell(f), c.want)
		}
		if stepped(t, p, f.Generation).Population().Int64() != f.Population || f.Generation > 0 && stepped(t, p, f.Generation-1).Empty() {
			t.Errorf("stepping does not bear out %s", spell(f))
		}
	}
}

func TestLargeObjectsAreTheirOwnFate(t *testing.T) {
	for name, want := range map[string][2]int64{ // period and number of objects
		"7inarowcordership": {96, 1}, "dayandnightfireball": {40, 1}, "104p177": {177, 1}, "quadpseudostilllife": {1, 4},
	} {
		text := must(os.ReadFile(corpus(t, "lifewiki/"+name+".rle")))
		world := must(patternfile.Reader{Store: plane.NewStore()}.Read(t.Context(), bytes.NewReader(text)))
		f := must(PatternFate(t.Context(), world.Pattern, FateOptions{Max: 100_000}))
		if !f.Settled || f.Generation != 0 || [2]int64{f.Period.Int64(), int64(len(f.Objects))} != want {
			t.Errorf("%s: got %s", name, spell(f))
		}
	}
}

// Where no ship escapes, the lifespan is the first generation that comes back.
func TestLifespansAgreeWithOracle(t *testing.T) {
	r, checked := testseed.Source(t), 0
	for checked < 40 {
		var cells []point
		for i := range int64(36) {
			if r.IntN(2) == 0 {
				cells = append(cells, point{X: i % 6, Y: i / 6})
			}
		}
		f := fateOf(t, cells, 150)
		if !f.Settled || f.Period.Int64() > 2 {
			continue
		}
		checked++
		live := map[naive.Point]bool{}
		for _, c := range cells {
			live[naive.Point(c)] = true
		}
		var history []uint64
		for len(history) < 3 || history[len(history)-1] != history[len(history)-3] {
			var now []point
			for c := range live {
				now = append(now, point(c))
			}
			history, live = append(history, cellset.Fingerprint(now, point{})), naive.Step(live, life.Conway().Next)
		}
		if want := int64(len(history) - 3); f.Generation != want {
			t.Fatalf("%v: got %s, want a lifespan of %d", cells, spell(f), want)
		}
	}
}

// The first proof fails on period 6, and must not put the later samples out of step.
func TestShortPeriodsAreFoundSoon(t *testing.T) {
	s := must(NewSearcher(must(life.ParseRule("Day & Night")), "a"))
	if failure := must(s.run(t.Context(), must(s.soup(t.Context(), 54)))); failure != "" || s.lab.generation > 1000 || s.lab.ash[0].period != 6 {
		t.Errorf("%q after %d generations", failure, s.lab.generation)
	}
}

// Whatever the rule, the parts of a cluster must evolve alone as they do in it.
func TestSeparatedObjectsAreIndependent(t *testing.T) {
	for _, text := range []string{"B3/S23", "B36/S125", "B3/S2-i34q", "B2/S34H", "B3/S12V", "B3678/S34678"} {
		rule := must(life.ParseRule(text))
		s := must(NewSearcher(rule, "apart"))
		for soup := range uint64(60) {
			must(s.run(t.Context(), must(s.soup(t.Context(), soup))))
		}
		for _, cluster := range s.lab.known.recent {
			var whole []point
			for _, part := range s.lab.separator.separate(cluster.cycle) {
				whole = append(whole, part.phases[0]...)
				alone := must(findCycle(t.Context(), s.lab.bench, part.phases[0], part.period))
				if alone == nil || alone.shift != part.shift || !slices.EqualFunc(alone.phases, part.phases, slices.Equal) {
					t.Fatalf("%s: %s of %s does not last alone", text, part.code(rule), cluster.code(rule))
				}
			}
			if !slices.Equal(cellset.Sorted(whole), cluster.phases[0]) {
				t.Fatalf("%s: the parts of %s do not make it up", text, cluster.code(rule))
			}
		}
		if len(s.lab.known.recent) == 0 {
			t.Errorf("%s left no ash", text)
		}
	}
}

func TestGridFates(t *testing.T) {
	for _, c := range []struct {
		side       int
		border     life.Border
		rule, text string
		x, y       int
		want       string
		strays     int64
	}{
		{10, life.Warping, "Life", "glider", 8, 8, "0, 5 cells, period 40: 1 glider", 0},
		{20, life.Warping, "Life", "pulsar", 14, 14, "0, 48 cells, period 3: 1 pulsar", 0},
		{10, life.Open, "Life", "glider", 0, 0, "31, 4 cells, period 1: 1 block", 0},
		{100, life.ForeverDead, "Life", "diehard", 50, 50, "130, 0 cells, period 1: ", 0},
		{6, life.Warping, "B/S2", "6o!", 0, 0, "0, 6 cells, period 1: ", 6},
		{8, life.ImmutableAsIs, "Life", "o3$3b2o$3b2o!", 0, 0, "0, 5 cells, period 1: 1 block", 1},
		{4, life.Warping, "B0/S", "xs0_0", 0, 0, "0, 0 cells, period 2: ", 0},
		{0, life.Warping, "Life", "xs0_0", 0, 0, "0, 0 cells, period 1: ", 0},
		{300, life.Warping, "Life", "glider", 0, 0, "unsettled at 1000 with 5", 0},
	} {
		g := must(life.NewGrid(c.side, c.side))
		g.SetBorder(c.border)
		g.SetRule(must(life.ParseRule(c.rule)))
		for _, p := range shape(t, c.text) {
			g.Set((c.x+int(p.X))%c.side, (c.y+int(p.Y))%c.side, true)
		}
		if f := must(GridFate(t.Context(), g, FateOptions{Max: 1000})); spell(f) != c.want || f.Strays != c.strays || g.Generation() != 0 {
			t.Errorf("%s, %v: got %s and %d strays, want %s and %d", c.text, c.border, spell(f), f.Strays, c.want, c.strays)
		}
	}
}

func TestGridCyclesAgreeWithOracle(t *testing.T) {
	r := testseed.Source(t)
	for i := range 60 {
		g := must(life.NewGrid(3+r.IntN(12), 3+r.IntN(12)))
		g.SetBorder(life.Border(i % 6))
		if err := g.Randomize(t.Context(), 0.4, r); err != nil {
			t.Fatal(err)
		}
		f := must(GridFate(t.Context(), g, FateOptions{Max: 100_000}))
		seen := map[string]int64{}
		for ; seen[g.String()] == 0; must(0, g.Step(t.Context(), 1)) {
			seen[g.String()] = int64(len(seen) + 1)
		}
		lifespan := seen[g.String()] - 1
		if !f.Settled || f.Generation != lifespan || f.Period.Int64() != int64(len(seen))-lifespan || f.Population != g.Population() || f.Strays < 0 {
			t.Fatalf("grid %d: got %s, want a cycle from %d to %d", i, spell(f), lifespan, len(seen))
		}
	}
}

func TestFateStopsExplosionsAndInterruptions(t *testing.T) {
	p := build(t, must(life.ParseRule("B1/S012345678")), shape(t, "acorn"))
	if f := must(PatternFate(t.Context(), p, FateOptions{Max: 1e9, StopExplosions: true})); f.Settled || f.Generation > 1000 {
		t.Errorf("got %s", spell(f))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := PatternFate(ctx, p, FateOptions{Max: 1e9, Progress: func(int64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Ships leave the world and come back unseen: at any time it is, with them, what plain stepping gives.
func TestFleetChangesNothing(t *testing.T) {
	l, plain, r, absences := newLab(life.Conway()), tiles.New(life.Conway()), testseed.Source(t), 0
	check := func(cells []point) {
		plain.Reset()
		must(0, errors.Join(l.start(cells), cellset.Add(plain, cells, point{})))
		l.fleet.nextReview = 0
		for l.generation < 7000 {
			n := 1 + r.IntN(900)
			must(must(plain.Step(t.Context(), uint64(n))), l.step(t.Context(), int64(n)))
			got := l.world.AppendCells(nil)
			for _, ship := range l.fleet.ships {
				cells, offset := ship.cellsAt(l.generation)
				got = append(got, cellset.Move(slices.Clone(cells), offset)...)
			}
			if absences += len(l.fleet.ships); !slices.Equal(cellset.Sorted(got), cellset.Sorted(plain.AppendCells(nil))) {
				t.Fatalf("%v goes wrong by generation %d", cells, l.generation)
			}
		}
	}
	check(shape(t, "space rake"))
	check(beside(t, "Gosper glider gun", "block", 900, 885))
	for i := range int64(3) {
		// A faster ship crosses the path of an escaping glider, or a puffer runs it down.
		check(append(beside(t, "glider", "block", -900, -900), cellset.Move(shape(t, "LWSS"), point{X: 3000 + i, Y: 1000})...))
		puffer := shape(t, "puffer 2")
		for j, c := range puffer {
			puffer[j] = point{X: -1400 - c.Y, Y: 1390 + c.X + 3*i}
		}
		check(append(puffer, shape(t, "glider")...))
		if testing.Short() {
			break
		}
	}
	if absences == 0 {
		t.Error("no ship was ever taken out")
	}
}

func TestEscapingGlidersCostNothing(t *testing.T) {
	l := newLab(life.Conway())
	f := must(l.fate(t.Context(), shape(t, "Gosper glider gun"), FateOptions{Max: 60_000}))
	if f.Population != 36+5*2000 || l.world.Active() > 300 {
		t.Errorf("%s, and %d tiles awake", spell(f), l.world.Active())
	}
}
