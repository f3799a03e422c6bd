package life

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/tendency"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/random"
)

var allBorders = []Border{ImmutableAsIs, ForeverDead, ForeverAlive, Warping, Mirror, Open}

// soup returns a grid of random cells.
func soup(t testing.TB, width, height int, level simd.Level, rule Rule, border Border, seed uint64) *Grid {
	t.Helper()
	g, err := newGrid(width, height, level)
	if err != nil {
		t.Fatal(err)
	}
	g.SetRule(rule)
	g.SetBorder(border)
	if err := g.Randomize(t.Context(), 0.5, random.New(seed)); err != nil {
		t.Fatal(err)
	}
	return g
}

func step(t testing.TB, g *Grid, n uint64) {
	t.Helper()
	if err := g.Step(t.Context(), n); err != nil {
		t.Fatal(err)
	}
}

// randomRule draws a rule of the given shape, with Hensel letters or without.
func randomRule(source *random.Source, s shape, letters bool) Rule {
	var sides [2]conditions
	for side := range sides {
		for count := range [...]int{moore: 9, hexagonal: 7, vonNeumann: 5}[s] {
			set := uint16(source.Uint64())
			if !letters {
				set = -(set & 1)
			}
			sides[side][count] = set & allLetters(count)
		}
	}
	return newRule(s, sides)
}

// ruleForEachKernel draws rules that between them reach every kernel.
func ruleForEachKernel(source *random.Source) []Rule {
	s := shape(source.IntN(3))
	return []Rule{Conway(), randomRule(source, moore, false), randomRule(source, s, s == moore)}
}

func cellsOf(g *Grid) [][]bool {
	cells := make([][]bool, g.Height())
	for y := range cells {
		cells[y] = make([]bool, g.Width())
		for x := range cells[y] {
			cells[y][x] = g.Alive(x, y)
		}
	}
	return cells
}

// checkAgainstOracle steps one soup on every vector path, with the given plan
// if there is one, and compares cells, population and tendency with the oracle's.
func checkAgainstOracle(t *testing.T, width, height int, rule Rule, border Border, n int, p *plan) {
	t.Helper()
	seed := uint64(width*1000 + height)
	want := cellsOf(soup(t, width, height, simd.Portable, rule, border, seed))
	populations := []int64{countCells(want)}
	for range n {
		want = naive.StepGrid(want, rule.Next, border.String())
		populations = append(populations, countCells(want))
	}
	span := min(n, tendency.Length)
	tendency := float64(populations[n]-populations[n-span]) / float64(span)

	for _, level := range simd.Supported() {
		g := soup(t, width, height, level, rule, border, seed)
		if p != nil {
			g.stepper = newStepper(g, p.at(level))
		}
		step(t, g, uint64(n))
		name := fmt.Sprintf("%s, %s, plan %v", g.Caption(), level, p)
		for y, row := range want {
			for x, alive := range row {
				if g.Alive(x, y) != alive {
					t.Fatalf("%s: (%d, %d) should be %v", name, x, y, alive)
				}
			}
		}
		if s := g.Statistics(); s.Alive != populations[n] || s.Tendency != tendency {
			t.Fatalf("%s: tendency %v; want population %d and tendency %v", name, s.Tendency, populations[n], tendency)
		}
	}
}

// at returns the plan without the tiles that a level cannot step.
func (p plan) at(level simd.Level) plan {
	if level == simd.Portable {
		p.tiling = tiling{}
	}
	return p
}

func countCells(cells [][]bool) (n int64) {
	for _, row := range cells {
		for _, alive := range row {
			n += int64(stateIndex(alive))
		}
	}
	return n
}

func TestAwkwardSizesMatchTheOracle(t *testing.T) {
	source := testseed.Source(t)
	sides := []int{0, 1, 2, 3, 63, 64, 65, 66, 127, 128, 129, 255, 256, 257, 258, 511, 512, 513, 514, 768, 1023, 1024, 1025, 1536, 4096, 4097}
	for _, side := range sides {
		for _, border := range allBorders {
			for _, rule := range ruleForEachKernel(source) {
				checkAgainstOracle(t, side, 3+source.IntN(6), rule, border, 3, nil)
				if side <= 513 {
					checkAgainstOracle(t, side, 1+source.IntN(2), rule, border, 3, nil)
					checkAgainstOracle(t, 1+source.IntN(4), side, rule, border, 2, nil)
				}
			}
		}
	}
}

func TestTallNarrowGridIsNotPadded(t *testing.T) {
	const height = 1<<16 + 1
	if g := soup(t, 3, height, simd.Chosen(), Conway(), Mirror, 1); g.cells.stride != 1 {
		t.Errorf("a row of 3 cells takes %d words", g.cells.stride)
	}
	checkAgainstOracle(t, 3, height, Conway(), Mirror, 2, nil)
}

func TestRandomSizesMatchTheOracle(t *testing.T) {
	source := testseed.Source(t)
	for range trials(8) {
		for _, border := range allBorders {
			for _, rule := range ruleForEachKernel(source) {
				checkAgainstOracle(t, 1+source.IntN(1100), 1+source.IntN(70), rule, border, 2, nil)
			}
		}
	}
}

// Tiny bands put every case of a pass within reach of the oracle: windows that
// hang over one end or both, a last band of one row, and counts in mid-pass.
func TestBandsMatchTheOracle(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	source := testseed.Source(t)
	for range trials(12) {
		for _, border := range allBorders {
			for _, rule := range ruleForEachKernel(source) {
				height := 2 + source.IntN(20)
				p := plan{bandRows: 1 + source.IntN(height-1), depth: 1 + source.IntN(24)}
				checkAgainstOracle(t, 1+source.IntN(300), height, rule, border, 1+source.IntN(30), &p)
			}
		}
	}
}

// Tiny tiles do the same for folded sheets: margins that hang over an edge or lap a torus, a last tile of one row
// or column, and layers that are only partly filled.
func TestTilesMatchTheOracle(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	source := testseed.Source(t)
	widths := []int{1, 2, 31, 32, 63, 64, 65, 255, 256, 257, 260, 511, 512, 513, 530}
	for range trials(12) {
		for _, border := range allBorders {
			for _, rule := range ruleForEachKernel(source)[:2] {
				width, height := widths[source.IntN(len(widths))], 1+source.IntN(34)
				tiles := tiling{columns: min(width, 256<<source.IntN(3)), rows: min(height, 1+source.IntN(50)), depth: 1 + source.IntN(12)}
				p := plan{bandRows: height, depth: 1, tiling: tiles}
				checkAgainstOracle(t, width, height, rule, border, tendency.Length+12+source.IntN(8), &p)
			}
		}
	}
}

func TestLongRunsMatchThePortableKernel(t *testing.T) {
	source := testseed.Source(t)
	for _, size := range [][2]int{{100, 100}, {256, 256}, {1000, 333}, {40, 12_000}, {4500, 1200}, {70_001, 40}} {
		for _, border := range allBorders[:len(allBorders)-source.IntN(3)][source.IntN(4):] {
			rule, n := ruleForEachKernel(source)[source.IntN(2)], uint64(50+source.IntN(40))
			want := soup(t, size[0], size[1], simd.Portable, rule, border, 8)
			step(t, want, n)
			for _, level := range simd.Supported()[1:] {
				g := soup(t, size[0], size[1], level, rule, border, 8)
				if step(t, g, n); !g.Equal(want) || g.Statistics() != want.Statistics() {
					t.Errorf("%s, %s: got %+v, want %+v", g.Caption(), level, g.Statistics(), want.Statistics())
				}
			}
		}
	}
}

func trials(n int) int {
	if testing.Short() {
		return n / 4
	}
	return n
}

func TestLargeGridsSteppedTogetherMatchAnUnbandedOne(t *testing.T) {
	for _, border := range []Border{ForeverAlive, Warping, Mirror} {
		want := soup(t, 3000, 1700, simd.Chosen(), Conway(), border, 4)
		grids := []*Grid{want.Clone(), want.Clone(), want.Clone()}
		want.stepper = newStepper(want, plan{bandRows: want.Height(), depth: 1})
		step(t, want, 35)
		var all sync.WaitGroup
		for _, g := range grids {
			all.Go(func() {
				if err := g.Step(t.Context(), 35); err != nil || !g.stepper.banded() {
					t.Errorf("error %v with plan %v", err, g.stepper.plan)
				}
				if !g.Equal(want) || g.Statistics() != want.Statistics() {
					t.Errorf("got %+v, want %+v", g.Statistics(), want.Statistics())
				}
			})
		}
		all.Wait()
	}
	if n := busyCores.Load(); n != 0 {
		t.Errorf("%d cores are still counted as busy", n)
	}
}

// fuse is a context that ends after being asked a number of times.
type fuse struct {
	context.Context
	left atomic.Int32
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestInterruptionLeavesAWholeGeneration(t *testing.T) {
	for _, p := range []plan{{bandRows: 40, depth: 1}, {bandRows: 9, depth: 4}, {bandRows: 40, depth: 1, tiling: tiling{100, 15, 5}}} {
		for asked := range int32(60) {
			g := soup(t, 100, 40, simd.Chosen(), Conway(), Warping, 5)
			want := g.Clone()
			g.stepper = newStepper(g, p.at(g.level))
			ctx := &fuse{Context: t.Context()}
			ctx.left.Store(asked)
			if err := g.Step(ctx, 70); !errors.Is(err, context.Canceled) {
				t.Fatalf("got %v, want an interruption", err)
			}
			step(t, want, g.Generation())
			if !g.Equal(want) || g.Population() != want.Population() {
				t.Fatalf("plan %v, interrupted at check %d: %s, want %s", p, asked, g.Caption(), want.Caption())
			}
		}
	}
}

func TestGenerationDoesNotWrap(t *testing.T) {
	g := soup(t, 5, 5, simd.Chosen(), Conway(), Open, 6)
	g.SetGeneration(math.MaxUint32)
	step(t, g, 2)
	if g.Generation() != 1<<32+1 {
		t.Errorf("generation %d, want 2^32 + 1", g.Generation())
	}
	if err := g.Step(t.Context(), math.MaxUint64); err == nil || g.Generation() != 1<<32+1 {
		t.Errorf("stepping past 2^64 gave %v at generation %d", err, g.Generation())
	}
}

func TestSingleStepsDoNotAllocate(t *testing.T) {
	g := soup(t, 100, 100, simd.Chosen(), Conway(), Warping, 7)
	if n := testing.AllocsPerRun(10, func() { _ = g.Step(context.Background(), 1) }); n != 0 {
		t.Errorf("a step allocates %v times", n)
	}
}
