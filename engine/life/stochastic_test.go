package life

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/random"
)

// plainDraws returns the number, in units of 2^-64, that a lottery gives each cell.
func plainDraws(seed, generation, lottery uint64, width, height int) func(x, y int) uint64 {
	list := func(stream uint64, n int) []uint64 {
		source, keys := random.Stream(random.Stream(seed, generation).Uint64(), 3*lottery+stream), make([]uint64, n)
		for i := range keys {
			keys[i] = source.Uint64()
		}
		return keys
	}
	digits, rows, columns := list(0, 64), list(1, height), list(2, width/32+2)
	return func(x, y int) (number uint64) {
		a := uint32(columns[x/64*2]>>(x&32)) + uint32(rows[y])
		b := uint32(columns[x/64*2+1]>>(x&32)) ^ uint32(rows[y]>>32)
		for _, key := range digits {
			number = number<<1 | uint64(mix(a^uint32(key), b)>>(x%32)&1)
		}
		return number
	}
}

func plainRandomStep(cells [][]bool, g *Grid, generation uint64, alpha, noise float64, seed uint64) [][]bool {
	next := naive.StepGrid(cells, g.rule.Next, g.Border().String())
	idle, flip := plainDraws(seed, generation, 0, g.Width(), g.Height()), plainDraws(seed, generation, 1, g.Width(), g.Height())
	for y, row := range next {
		for x := range row {
			if g.Border().frozen() && (x == 0 || y == 0 || x == len(row)-1 || y == len(next)-1) {
				continue
			}
			if float64(idle(x, y)>>56) < 256-math.Round(256*alpha) {
				row[x] = cells[y][x]
			}
			row[x] = row[x] != (float64(flip(x, y)) < noise*0x1p64)
		}
	}
	return next
}

func stepRandomly(t testing.TB, g *Grid, n uint64, alpha, noise float64, seed uint64) *Grid {
	t.Helper()
	if err := g.StepRandomly(t.Context(), n, alpha, noise, seed); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestRandomStepsMatchTheOracle(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	source := testseed.Source(t)
	for _, width := range []int{1, 2, 3, 63, 64, 65, 256, 257, 513, 1100} {
		for _, border := range allBorders {
			height, rule, seed := 1+source.IntN(6), ruleForEachKernel(source)[source.IntN(3)], source.Uint64()
			alpha := []float64{0, 1, 0.5, source.Float64(), source.Float64()}[source.IntN(5)]
			noise := []float64{0, 1, 0.01, source.Float64()}[source.IntN(4)]
			start := soup(t, width, height, simd.Portable, rule, border, seed)
			want := cellsOf(start)
			for generation := range uint64(3) {
				want = plainRandomStep(want, start, generation, alpha, noise, seed)
			}
			for _, level := range simd.Supported() {
				for _, bandRows := range []int{1, height} {
					g := soup(t, width, height, level, rule, border, seed)
					g.stepper = newStepper(g, plan{bandRows: bandRows, depth: 1})
					stepRandomly(t, g, 3, alpha, noise, seed)
					if !slices.EqualFunc(cellsOf(g), want, slices.Equal) || g.Population() != countCells(want) {
						t.Fatalf("%s differs on %s, with alpha %v, noise %v and bands of %d", g.Caption(), level, alpha, noise, bandRows)
					}
				}
			}
		}
	}
}

func TestRandomStepsAddUp(t *testing.T) {
	for _, border := range []Border{Warping, ForeverAlive, kleinBottle} {
		whole := soup(t, 70, 30, simd.Chosen(), Conway(), border, 1)
		singly := whole.Clone()
		stepRandomly(t, whole, 40, 0.7, 0.003, 9)
		for range 40 {
			stepRandomly(t, singly, 1, 0.7, 0.003, 9)
		}
		if !whole.Equal(singly) || whole.Statistics() != singly.Statistics() {
			t.Errorf("at once it is %+v, and singly %+v", whole.Statistics(), singly.Statistics())
		}
	}
}

func TestWhatASeedDrawsIsPinned(t *testing.T) {
	g := stepRandomly(t, soup(t, 100, 100, simd.Chosen(), Conway(), Warping, 1), 100, 0.9, 0.001, 2)
	const want = "1392 [47ec00003e000010 f70410180]"
	if got := fmt.Sprintf("%d %x", g.Population(), g.Row(50)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Under B/S every cell dies unless it is left idle, so a full grid shows one lottery's picks, and an empty one the other's.
func TestPicksAreFairAndIndependent(t *testing.T) {
	const side, seeds = 256, 40
	barren, _ := ParseRule("B/S")
	for _, c := range []struct{ alpha, noise, p float64 }{{0.9, 0, 26.0 / 256}, {0.5, 0, 0.5}, {1, 0.3, 0.3}, {1, 0.003, 0.003}} {
		picks := func(seed, generation uint64) *Grid {
			g := soup(t, side, side, simd.Chosen(), barren, Open, 0)
			g.Fill(c.noise == 0)
			g.SetGeneration(generation)
			return stepRandomly(t, g, 1, c.alpha, c.noise, seed)
		}
		// Each sum of squared standard scores should be near its number of terms.
		squares := map[string]float64{}
		for seed := range uint64(seeds) {
			g := picks(seed, 0)
			covariance := func(other *Grid, dx, dy int) float64 {
				sum := 0.0
				for i := range side * side / 4 {
					x, y := i%(side/2), i/(side/2)
					sum += (float64(stateIndex(g.Alive(x, y))) - c.p) * (float64(stateIndex(other.Alive(x+dx, y+dy))) - c.p)
				}
				return sum / (c.p * (1 - c.p) * side / 2)
			}
			scores := map[string]float64{"count": (float64(g.Population()) - c.p*side*side) / math.Sqrt(c.p*(1-c.p)) / side}
			if c.p > 0.1 {
				scores["next seed"], scores["next generation"] = covariance(picks(seed+1, 0), 0, 0), covariance(picks(seed, 1), 0, 0)
				for _, d := range [][2]int{{1, 0}, {16, 0}, {32, 0}, {0, 1}} {
					scores[fmt.Sprint("offset ", d)] = covariance(g, d[0], d[1])
				}
			}
			for name, score := range scores {
				squares[name] += score * score
			}
		}
		for name, sum := range squares {
			if sum < seeds*0.4 || sum > seeds*2 {
				t.Errorf("%+v: %s has a chi-squared of %.1f with %d degrees of freedom", c, name, sum, seeds)
			}
		}
	}
}

func TestInterruptedRandomStepsLeaveAWholeGeneration(t *testing.T) {
	for asked := range int32(7) {
		g := soup(t, 4096, 1100, simd.Chosen(), Conway(), Warping, 5)
		want, ctx := g.Clone(), &fuse{Context: t.Context()}
		ctx.left.Store(3 * asked)
		if err := g.StepRandomly(ctx, 70, 0.5, 0, 1); !errors.Is(err, ctx.Err()) || err == nil {
			t.Fatalf("got %v, want an interruption", err)
		}
		if !g.Equal(stepRandomly(t, want, g.Generation(), 0.5, 0, 1)) {
			t.Fatalf("interrupted at check %d: %s, want %s", 3*asked, g.Caption(), want.Caption())
		}
	}
}

func BenchmarkRandomSteps(b *testing.B) {
	for _, level := range simd.Supported() {
		for _, c := range [][2]float64{{1, 0}, {0.9, 0}, {1, 0.001}} {
			b.Run(fmt.Sprintf("%s/alpha=%v/noise=%v", level, c[0], c[1]), func(b *testing.B) {
				stepRandomly(b, soup(b, 1024, 1024, level, Conway(), Warping, 1), uint64(b.N), c[0], c[1], 1)
			})
		}
	}
}
