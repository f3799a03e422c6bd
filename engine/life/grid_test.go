package life

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/random"
)

// drawn makes a grid from rows of . and O separated by spaces.
func drawn(t *testing.T, border Border, picture string) *Grid {
	t.Helper()
	rows := strings.Fields(picture)
	g := blankGrid(t, len(rows[0]), len(rows), border)
	for y, row := range rows {
		for x, cell := range row {
			g.Set(x, y, cell == 'O')
		}
	}
	return g
}

func blankGrid(t *testing.T, width, height int, border Border) *Grid {
	t.Helper()
	g, err := NewGrid(width, height)
	if err != nil {
		t.Fatal(err)
	}
	g.SetBorder(border)
	g.Fill(false)
	return g
}

func checkCells(t *testing.T, g *Grid, picture string) {
	t.Helper()
	want := strings.ReplaceAll(picture, " ", "\n")
	if g.String() != want || g.Population() != int64(strings.Count(want, "O")) {
		t.Errorf("%s:\n%s\nwant:\n%s", g.Caption(), g, want)
	}
}

func TestDefaults(t *testing.T) {
	g, err := NewGrid(100, 100)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := g.Caption(), "100x100 grid, B3/S23, forever_dead, generation 0, population 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if g.Fill(true); g.Population() != 9604 {
		t.Errorf("a filled grid has %d cells inside its dead ring, want 9604", g.Population())
	}
}

func TestBordersByPicture(t *testing.T) {
	for border, want := range map[Border]string{
		ImmutableAsIs: "..... O.... OO... O.... .....",
		ForeverDead:   "..... ..... ..... ..... .....",
		ForeverAlive:  "OOOOO O.O.O OO.OO O.O.O OOOOO",
		Warping:       "..... ..... OO..O ..... .....",
		Mirror:        "..... ..... OO... ..... .....",
		Open:          "..... ..... OO... ..... .....",
	} {
		g := drawn(t, border, "..... O.... O.... O.... .....")
		step(t, g, 1)
		checkCells(t, g, want)
	}
	// The corner sees the cell diagonally inside it four times.
	g := drawn(t, Mirror, "... .O. ...")
	g.SetRule(mustParse(t, "B4/S"))
	step(t, g, 1)
	checkCells(t, g, "O.O ... O.O")
}

func TestForcedRingSurvivesEveryCall(t *testing.T) {
	g := blankGrid(t, 4, 3, ForeverAlive)
	checkCells(t, g, "OOOO O..O OOOO")
	g.Set(0, 1, false)
	g.FillAlternately(true)
	checkCells(t, g, "OOOO OO.O OOOO")
	_ = g.Resize(3, 3, false)
	checkCells(t, g, "OOO O.O OOO")
	g.SetBorder(ForeverDead)
	g.Set(0, 0, true)
	g.OrRun(-5, 1, 50)
	g.OrWord(0, 0, 7)
	checkCells(t, g, "... .O. ...")
	_ = g.Resize(2, 2, true)
	g.OrRun(0, 1, 2)
	g.OrWord(0, 1, 3)
	checkCells(t, g, ".. ..")
}

func TestChessboardOnAnEvenWidth(t *testing.T) {
	g := blankGrid(t, 4, 3, Open)
	g.FillAlternately(false)
	checkCells(t, g, ".O.O O.O. .O.O")
}

func TestWhatResetsTheGeneration(t *testing.T) {
	nothing := func() error { return nil }
	for name, c := range map[string]struct {
		call func(*Grid)
		want uint64
	}{
		"Resize":          {func(g *Grid) { _ = g.Resize(9, 9, false) }, 0},
		"Fill":            {func(g *Grid) { g.Fill(false) }, 0},
		"FillAlternately": {func(g *Grid) { g.FillAlternately(false) }, 0},
		"Randomize":       {func(g *Grid) { _ = g.Randomize(t.Context(), 0.5, random.New(1)) }, 0},
		"SetRule":         {func(g *Grid) { g.SetRule(Conway()) }, 0},
		"SetBorder":       {func(g *Grid) { g.SetBorder(Open) }, 0},
		"Replace":         {func(g *Grid) { _ = g.Replace(nothing) }, 0},
		"Overlay":         {func(g *Grid) { _ = g.Overlay(nothing) }, 3},
		"Set":             {func(g *Grid) { g.Set(1, 1, true) }, 3},
		"SetColor":        {func(g *Grid) { g.SetColor(true, color.RGBA{}) }, 3},
		"bad Resize":      {func(g *Grid) { _ = g.Resize(-1, 9, false) }, 3},
		"bad Randomize":   {func(g *Grid) { _ = g.Randomize(t.Context(), math.NaN(), random.New(1)) }, 3},
	} {
		g := soup(t, 20, 20, simd.Chosen(), Conway(), Open, 1)
		step(t, g, 3)
		c.call(g)
		if s := g.Statistics(); s.Generation != c.want || (s.Tendency == 0) != (c.want == 0) {
			t.Errorf("after %s, generation %d and tendency %v", name, s.Generation, s.Tendency)
		}
	}
}

func TestSizeLimits(t *testing.T) {
	g := drawn(t, Open, "O. .O")
	for _, c := range []struct {
		width, height int
		cause         string
	}{
		{65537, 65536, "2^32 cells"},
		{math.MaxInt, math.MaxInt, "2^32 cells"},
		{1 << 32, 1 << 32, "2^32 cells"},
		{1, 1 << 32, "2^24 cells on a side"},
		{-1, 0, "negative"},
	} {
		if err := g.Resize(c.width, c.height, false); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%dx%d gives %v, want %q", c.width, c.height, err, c.cause)
		}
	}
	checkCells(t, g, "O. .O")
}

func TestEmptyGrid(t *testing.T) {
	for _, border := range allBorders {
		g := blankGrid(t, 0, 7, border)
		g.FillAlternately(true)
		g.OrWord(-1, 0, 7)
		if err := errors.Join(g.Randomize(t.Context(), 0.3, random.New(1)), g.DrawARGB(nil), g.Step(t.Context(), 1<<60)); err != nil {
			t.Fatal(err)
		}
		want := Statistics{Rule: Conway(), Border: border, Generation: 1 << 60, Trend: "--"}
		if got := g.Clone().Statistics(); got != want || !g.Bounds().Empty() || g.String() != "" {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestRandomize(t *testing.T) {
	g := blankGrid(t, 1000, 1000, Open)
	for _, p := range []float64{0, 1e-4, 0.1, 0.37, 0.5, 0.999, 1} {
		if err := g.Randomize(t.Context(), p, random.New(1)); err != nil {
			t.Fatal(err)
		}
		if miss := math.Abs(float64(g.Population()) - p*1e6); miss > 4*math.Sqrt(p*(1-p)*1e6) {
			t.Errorf("p = %v gives %d cells in a million", p, g.Population())
		}
	}
	// A seed must give the same cells in every release.
	g = blankGrid(t, 12, 3, Open)
	_ = g.Randomize(t.Context(), 0.3, random.New(1))
	checkCells(t, g, "...OO...OO.O ...O....OOO. ...O..O..O..")
}

func TestTendency(t *testing.T) {
	at := soup(t, 70, 50, simd.Chosen(), Conway(), Warping, 2)
	for n := range uint64(40) {
		leap := soup(t, 70, 50, simd.Chosen(), Conway(), Warping, 2)
		step(t, leap, n/3)
		step(t, leap, n-n/3)
		if leap.Statistics() != at.Statistics() {
			t.Fatalf("two leaps give %+v, single steps %+v", leap.Statistics(), at.Statistics())
		}
		step(t, at, 1)
	}

	g := drawn(t, Open, ".... .OO. .OO. ....")
	step(t, g, 1)
	g.Set(1, 1, false) // not a death, but its return is a birth
	step(t, g, 1)
	if s := g.Statistics(); s.Tendency != 0.5 || s.TendencyRatio != 0.5/16 || s.Trend != "+W" || s.AliveRatio != 0.25 {
		t.Errorf("got %+v", s)
	}
}

func TestBulkWritesAndReadsMatchSingleCells(t *testing.T) {
	source := testseed.Source(t)
	for range 300 {
		width := []int{1, 2, 64, 128, 130, 200}[source.IntN(6)]
		g := blankGrid(t, width, 4, allBorders[source.IntN(len(allBorders))])
		want := g.Clone()
		for range 4 {
			x, y, n, word := source.IntN(350)-100, source.IntN(6)-1, source.IntN(150), source.Uint64()
			g.OrRun(int64(x), int64(y), int64(n))
			g.OrWord(int64(x), int64(y+1), word)
			for i := range n {
				want.Set(x+i, y, true)
			}
			for i := range 64 {
				want.Set(x+i, y+1, word>>i&1 != 0 || want.Alive(x+i, y+1))
			}
		}
		if !g.Equal(want) || g.Population() != want.Population() {
			t.Fatalf("got\n%s\nwant\n%s", g, want)
		}
		var cells int64
		var bounds image.Rectangle
		err := g.Runs(t.Context(), func(x, y, n int64) error {
			run := image.Rect(int(x), int(y), int(x+n), int(y+1))
			if !g.Alive(run.Min.X, run.Min.Y) || g.Alive(run.Min.X-1, run.Min.Y) || g.Alive(run.Max.X, run.Min.Y) {
				t.Errorf("%v is not a whole run of\n%s", run, g)
			}
			cells, bounds = cells+n, bounds.Union(run)
			return nil
		})
		if err != nil || cells != g.Population() || bounds != g.Bounds() {
			t.Fatalf("runs cover %d cells in %v, want %d in %v (%v)", cells, bounds, g.Population(), g.Bounds(), err)
		}
	}
}

func TestFarCoordinatesAreCutOff(t *testing.T) {
	g := blankGrid(t, 3, 2, Open)
	for _, x := range []int64{math.MinInt64, math.MaxInt64} {
		g.OrRun(x, 0, math.MaxInt64)
		g.OrWord(x, 0, math.MaxUint64)
	}
	g.OrRun(1, 1, math.MaxInt64)
	checkCells(t, g, "... .OO")
}

func TestDrawingIsAllOrNothing(t *testing.T) {
	g := drawn(t, Open, "OO. OO. ...")
	step(t, g, 5)
	broken := errors.New("broken")
	draw := func(err error) func() error {
		return func() error { g.OrRun(0, 2, 3); return err }
	}
	if !errors.Is(g.Replace(draw(broken)), broken) || !errors.Is(g.Overlay(draw(broken)), broken) || g.Generation() != 5 {
		t.Errorf("a failed drawing was not reported, or left generation %d", g.Generation())
	}
	checkCells(t, g, "OO. OO. ...")
	_ = g.Overlay(draw(nil))
	checkCells(t, g, "OO. OO. OOO")
	_ = g.Replace(draw(nil))
	checkCells(t, g, "... ... OOO")
}

func TestDrawARGB(t *testing.T) {
	g := drawn(t, Open, "O. .O O.")
	g.SetColor(true, color.RGBA{R: 0x12, G: 0x34, B: 0x56})
	pixels := make([]uint32, 6)
	const live, dead = 0xff123456, 0xff000000
	if err := g.DrawARGB(pixels); err != nil || !slices.Equal(pixels, []uint32{live, dead, dead, live, live, dead}) {
		t.Errorf("got %x, %v", pixels, err)
	}
	if g.DrawARGB(pixels[:5]) == nil || g.DrawARGB(make([]uint32, 7)) == nil {
		t.Error("a buffer of the wrong size was accepted")
	}
}

func TestBorderNames(t *testing.T) {
	for name, want := range map[string]Border{"foreverDead": ForeverDead, "Immutable As-Is": ImmutableAsIs, "torus": Warping} {
		if got, err := ParseBorder(name); got != want || err != nil {
			t.Errorf("%q gives %s, %v", name, got, err)
		}
	}
	if _, err := ParseBorder("klein"); err == nil {
		t.Error("an unknown border was accepted")
	}
}

func TestInformationNamesTheVectorPath(t *testing.T) {
	name, _ := Kernel()
	if answers := blankGrid(t, 1, 1, Open).Information().Answers; len(answers) != 5 || !strings.Contains(answers[1], name) {
		t.Errorf("the answers do not name %s: %q", name, answers)
	}
}

func TestInterruptedRandomizeChangesNothing(t *testing.T) {
	g := drawn(t, Open, "O. .O O.")
	ctx := &fuse{Context: t.Context()}
	ctx.left.Store(2)
	if err := g.Randomize(ctx, 0.9, random.New(1)); err == nil {
		t.Error("the interruption was not reported")
	}
	checkCells(t, g, "O. .O O.")
}
