package tiles

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"testing"
	"unsafe"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/random"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func advance(tb testing.TB, u *Universe, n uint64) {
	tb.Helper()
	if done, err := u.Step(tb.Context(), n); done != n || err != nil {
		tb.Fatalf("Step(%d) = %d, %v", n, done, err)
	}
}

func sortedCells(u *Universe) []Point {
	return slices.SortedFunc(slices.Values(u.AppendCells(nil)), Point.Compare)
}

// addSoup adds random cells to a rectangle whose width is a multiple of 32.
func addSoup(tb testing.TB, u *Universe, width, height int) {
	r, block := testseed.Source(tb), make([]uint32, height)
	for x := 0; x < width; x += 32 {
		for y := range block {
			block[y] = uint32(r.Uint64())
		}
		must(tb, u.Add(int64(x), 0, block))
	}
}

var glider = []uint32{0b010, 0b100, 0b111}

type oracle map[naive.Point]bool

func (o oracle) add(x, y int64, block []uint32) {
	for j, row := range block {
		for i := range 32 {
			if row>>i&1 != 0 {
				o[naive.Point{X: x + int64(i), Y: y + int64(j)}] = true
			}
		}
	}
}

// check compares every way of reading u with the oracle.
func (o oracle) check(t *testing.T, u *Universe) {
	t.Helper()
	listed, blocked, counted := oracle{}, oracle{}, 0
	var box Box
	for i, p := range u.AppendCells(nil) {
		listed[naive.Point(p)] = true
		if box = box.Union(Box{p, p}); i == 0 {
			box = Box{p, p}
		}
	}
	for corner, block := range u.Blocks() {
		if blocked.add(corner.X, corner.Y, block[:]); len(blocked) == counted || (corner.X|corner.Y)&31 != 0 {
			t.Fatalf("the block at %v is empty, repeated or misplaced", corner)
		}
		counted = len(blocked)
	}
	if !maps.Equal(o, listed) || !maps.Equal(o, blocked) || u.Population() != uint64(len(o)) {
		t.Fatalf("%d cells listed, %d in blocks and %d counted; want the oracle's %d", len(listed), len(blocked), u.Population(), len(o))
	}
	if got, ok := u.Bounds(); ok != (len(o) > 0) || got != box {
		t.Fatalf("Bounds() = %v, %v; want %v", got, ok, box)
	}
}

func randomRule(r *random.Source) string {
	text := "B"
	for n := 1; n < 18; n++ {
		if n == 9 {
			text += "/S"
		}
		if r.IntN(2) == 0 {
			text += string(rune('0' + n%9))
		}
	}
	return text
}

func TestKernelsAgreeWithOracle(t *testing.T) {
	r := testseed.Source(t)
	rules := []string{"B3/S23", "B3/S23", "B3/S23", "B3/S23", "B36/S23", "B3678/S34678", "B2-a/S12", "B3/S2-i34q", "B2/S34H", "B13/S012V", "B1e/S1c"}
	for len(rules) < 24 && !testing.Short() {
		rules = append(rules, randomRule(r))
	}
	for _, text := range rules {
		rule, err := life.ParseRule(text)
		must(t, err)
		t.Run(text, func(t *testing.T) {
			var universes []*Universe
			for _, level := range simd.Supported() {
				ordered := newUniverse(rule, level)
				ordered.longQueue = 1 + r.IntN(12)
				universes = append(universes, newUniverse(rule, level), ordered)
			}
			want, origin, rounds := oracle{}, []int64{0, -1 << 61, 1 << 40}[r.IntN(3)], 3
			if rule == life.Conway() {
				rounds = 30
			}
			for round := range rounds {
				x, y, block := origin+int64(r.IntN(60)-40), origin+int64(r.IntN(60)-40), make([]uint32, 1+r.IntN(30))
				if round%10 != 0 {
					block = nil
				}
				for i := range block {
					block[i] = uint32(r.Uint64())
				}
				want.add(x, y, block)
				n, before := 1+r.IntN(12), 0
				for i := range n {
					if i%4 == 0 {
						before = len(want)
					}
					want = naive.Step(want, rule.Next)
				}
				for _, u := range universes {
					if block != nil {
						must(t, u.Add(x, y, block))
					}
					advance(t, u, uint64(n))
					u.sweep()
					want.check(t, u)
					if u.Growth() != len(want)-before {
						t.Fatalf("Growth() = %d, want %d", u.Growth(), len(want)-before)
					}
					if u.Work() != universes[0].Work() {
						t.Fatalf("Work() = %d, but %d in the portable kernel", u.Work(), universes[0].Work())
					}
				}
			}
		})
	}
}

// A census gives up on a soup by its work, so that must not depend on the order of the queue.
func TestOrderChangesNeitherCellsNorWork(t *testing.T) {
	ordered, unordered := New(life.Conway()), New(life.Conway())
	ordered.longQueue, unordered.longQueue = 1, math.MaxInt
	addSoup(t, ordered, 32*12, 400)
	for corner, block := range ordered.Blocks() {
		must(t, unordered.Add(corner.X, corner.Y, block[:]))
	}
	for _, n := range []uint64{400, 7, 3000} {
		advance(t, ordered, n)
		advance(t, unordered, n)
		if !slices.Equal(sortedCells(ordered), sortedCells(unordered)) || ordered.Work() != unordered.Work() {
			t.Fatalf("%d cells for %d work, against %d for %d", ordered.Population(), ordered.Work(), unordered.Population(), unordered.Work())
		}
	}
}

func TestLayoutIsWhatTheAssemblyExpects(t *testing.T) {
	var x tile
	got := [...]uintptr{unsafe.Sizeof(x), unsafe.Offsetof(x.links), unsafe.Offsetof(x.odd), unsafe.Offsetof(x.queued)}
	if got != [...]uintptr{256, 96, 128, 240} {
		t.Fatal(got)
	}
}

func TestBlinkerSleeps(t *testing.T) {
	u := New(life.Conway())
	must(t, u.Add(-1, 0, []uint32{0b111}))
	advance(t, u, 1<<60+1)
	if got := sortedCells(u); !slices.Equal(got, []Point{{0, -1}, {0, 0}, {0, 1}}) || u.Work() > 20 {
		t.Fatalf("got %v after %d tile steps", got, u.Work())
	}
}

func TestGliderLeavesNoTilesAndReuseAllocatesNothing(t *testing.T) {
	u := New(life.Conway())
	allocations := testing.AllocsPerRun(1, func() {
		u.Reset()
		must(t, u.Add(0, 0, glider))
		advance(t, u, 100_000)
	})
	want := oracle{}
	want.add(25_000, 25_000, glider)
	want.check(t, u)
	if len(u.tiles) > 2*firstSweep || allocations != 0 {
		t.Fatalf("%d tiles, %v allocations", len(u.tiles), allocations)
	}
}

func TestStoppingEarlyLeavesAWholeGeneration(t *testing.T) {
	const width, height, generations = 32 * 76, 2400, 60 // more than one batch of tiles
	whole := New(life.Conway())
	addSoup(t, whole, width, height)
	advance(t, whole, generations)

	u := New(life.Conway())
	u.Reserve(width * height / 32 / 32)
	addSoup(t, u, width, height)
	u.SetLimit(int64(len(u.tiles)+50) * bytesPerTile)
	done, err := u.Step(t.Context(), generations)
	if !errors.Is(err, ErrMemory) {
		t.Fatalf("got %v, want ErrMemory", err)
	}
	u.SetLimit(1 << 40)
	advance(t, u, 8)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	more, err := u.Step(ctx, generations)
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want context.Canceled", err)
	}
	advance(t, u, generations-done-8-more)
	var got [32]uint32
	for corner, block := range whole.Blocks() {
		if u.Read(corner.X, corner.Y, got[:]); got != *block || corner == (Point{}) && u.Population() != whole.Population() {
			t.Fatalf("the runs differ at %v", corner)
		}
	}
}

func TestClusters(t *testing.T) {
	// Wherever they lie on the tiles, blocks one cell apart share a cluster, and
	// two apart do not. The glider's envelope covers its flight.
	u := New(life.Conway())
	var trace Trace
	for n := range int64(side * side) {
		x, y := n%side-side, n/side
		u.Reset()
		must(t, u.Add(x, y, []uint32{0b11, 0b11, 0, 0b11_00_11000, 0b11_00_11000}))
		must(t, u.Add(x, y+10, glider))
		must(t, trace.Record(t.Context(), u, 0, 8))
		got := map[Box]int{}
		for c := range trace.Clusters() {
			got[c.Envelope] = len(c.Cells)
		}
		want := map[Box]int{
			{Point{x, y}, Point{x + 4, y + 4}}:         8,
			{Point{x + 7, y + 3}, Point{x + 8, y + 4}}: 4,
			{Point{x, y + 10}, Point{x + 4, y + 14}}:   5,
		}
		if !maps.Equal(got, want) {
			t.Fatalf("at %d, %d: got %v, want %v", x, y, got, want)
		}
	}
}

func BenchmarkSoup1024(b *testing.B) {
	for _, text := range []string{"B3/S23", "B36/S23", "B3/S2-i34q"} {
		rule, err := life.ParseRule(text)
		must(b, err)
		for _, level := range simd.Supported() {
			b.Run(text+"/"+level.String(), func(b *testing.B) {
				u := newUniverse(rule, level)
				for b.Loop() {
					u.Reset()
					addSoup(b, u, 1024, 1024)
					advance(b, u, 1024)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(u.Work()), "ns/tile")
			})
		}
	}
}

func BenchmarkLidka(b *testing.B) {
	u := New(life.Conway())
	for b.Loop() {
		u.Reset()
		must(b, u.Add(0, 0, []uint32{2, 5, 2, 10: 0x100, 0x140, 0x160, 0, 0x70}))
		advance(b, u, 1<<15)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(u.Work()), "ns/tile")
}
