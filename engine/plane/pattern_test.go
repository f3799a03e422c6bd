package plane

import (
	"errors"
	"image/color"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/life"
)

func TestCellsAndBounds(t *testing.T) {
	s := NewStore()
	rapid.Check(t, func(t *rapid.T) {
		live := clumps(t)
		p := build(s, life.Conway(), live)
		before, original := p.Clone(), maps.Clone(live)
		for range 6 {
			c := point{X: coordinate(t), Y: coordinate(t)}
			for _, alive := range rapid.SliceOfN(rapid.Bool(), 1, 2).Draw(t, "states") {
				check(t, p.Set(c.X, c.Y, alive))
				if live[c] = true; !alive {
					delete(live, c)
				}
			}
		}
		wantCells(t, p, live)
		wantCells(t, before, original)
		for c := range live {
			if !p.Alive(c.X, c.Y) || p.Alive(c.X+1, c.Y) != live[point{X: c.X + 1, Y: c.Y}] {
				t.Fatalf("Alive is wrong near %v", c)
			}
		}
		if !p.Equal(build(s, life.Conway(), live)) {
			t.Fatalf("equal cells make unequal patterns")
		}
		box, ok := p.Bounds()
		if ok != (len(live) > 0) || ok == p.Empty() {
			t.Fatalf("Bounds says %v of %d cells", ok, len(live))
		}
		if left, top, right, bottom := extent(live); ok {
			x, y, w, h, err := box.Int64()
			if err != nil || x != left || y != top || w != right-left+1 || h != bottom-top+1 {
				t.Fatalf("the bounds are %v, %v", box, err)
			}
		}
	})
}

type run struct{ x, y, length int64 }

func runsOf(t *testing.T, p *Pattern) (runs []run) {
	check(t, p.Runs(t.Context(), func(x, y, length int64) error {
		runs = append(runs, run{x, y, length})
		return nil
	}))
	return runs
}

func TestRunsAreWholeAndInReadingOrder(t *testing.T) {
	want := []run{
		{math.MinInt64, math.MinInt64, 5000}, {-7, -1, 100}, {94, -1, 1}, {-5001, 0, 10003},
		{3, 1, 29}, {32, 2, 32}, {math.MaxInt64 - 4999, 40, 5000}, {math.MaxInt64 - 2, math.MaxInt64, 3},
	}
	b := NewStore().NewBuilder(t.Context())
	for _, r := range slices.Backward(want) {
		check(t, b.Add(r.x, r.y, r.length))
		check(t, b.Add(r.x, r.y, 1))
	}
	p := must(b.Pattern(life.Conway()))
	if got := runsOf(t, p); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	box, _ := p.Bounds()
	if _, _, _, _, err := box.Int64(); !errors.Is(err, errTooFar) {
		t.Errorf("a box 2^64 wide gave %v", err)
	}
	stop := errors.New("stop")
	if err := p.Runs(t.Context(), func(_, _, _ int64) error { return stop }); !errors.Is(err, stop) {
		t.Errorf("the visitor's error became %v", err)
	}
}

func TestBuilderTakesLongRunsAndManyBlocks(t *testing.T) {
	b := NewStore().NewBuilder(t.Context())
	check(t, b.Add(-3, -9, 1e15))
	for i := range int64(maxPendingBlocks + 100) {
		check(t, b.Add(i%200*32, i/200*32, 2))
	}
	if got, want := must(b.Pattern(life.Conway())).Population().Int64(), int64(1e15+2*(maxPendingBlocks+100)); got != want {
		t.Errorf("the population is %d, want %d", got, want)
	}
	b = NewStore().NewBuilder(t.Context())
	_ = b.Add(math.MaxInt64, 0, 2)
	if _, err := b.Pattern(life.Conway()); !errors.Is(err, errTooFar) {
		t.Errorf("a run past the last coordinate gave %v", err)
	}
}

func TestBuilderTakesWords(t *testing.T) {
	ctx, s := t.Context(), NewStore()
	rapid.Check(t, func(t *rapid.T) {
		b, want := s.NewBuilder(ctx), cells{}
		for range 3 {
			x, y, word := coordinate(t), coordinate(t), rapid.Uint64().Draw(t, "word")
			check(t, b.AddWord(x, y, word))
			for i := range int64(64) {
				if word>>i&1 != 0 {
					want[point{X: x + i, Y: y}] = true
				}
			}
		}
		wantCells(t, must(b.Pattern(life.Conway())), want)
	})
	if b := s.NewBuilder(ctx); b.AddWord(math.MaxInt64, 0, 1) != nil || !errors.Is(b.AddWord(math.MaxInt64, 0, 2), errTooFar) {
		t.Error("AddWord is wrong at the last coordinate")
	}
}

func TestNodesRoundTrip(t *testing.T) {
	ctx, s := t.Context(), NewStore()
	rapid.Check(t, func(t *rapid.T) {
		live := clumps(t)
		var nodes []Node
		check(t, build(s, life.Conway(), live).Nodes(ctx, func(n Node) error {
			if slices.Contains(nodes, n) {
				t.Fatalf("%v came twice", n)
			}
			nodes = append(nodes, n)
			return nil
		}))
		wantCells(t, must(s.FromNodes(ctx, life.Conway(), nodes)), live)
	})
}

func TestSmallRootsAreCentred(t *testing.T) {
	nodes := []Node{{Level: 3, Cells: 1 | 1<<63}, {Level: 4, Children: [4]int{1}}, {Level: 5, Children: [4]int{2}}}
	for i, corner := range []int64{-4, -8, -16} {
		p := must(NewStore().FromNodes(t.Context(), life.Conway(), nodes[:i+1]))
		wantCells(t, p, cells{{X: corner, Y: corner}: true, {X: corner + 7, Y: corner + 7}: true})
	}
}

func TestMalformedNodes(t *testing.T) {
	for _, bad := range []Node{
		{Level: 2}, {Level: MaxLevel + 1}, {Level: 4, Children: [4]int{2}},
		{Level: 4, Children: [4]int{-1}}, {Level: 5, Children: [4]int{1}}, {Level: 3, Children: [4]int{1}},
	} {
		_, err := NewStore().FromNodes(t.Context(), life.Conway(), []Node{{Level: 3, Cells: 1}, bad})
		if fault, ok := errors.AsType[*NodeError](err); !ok || fault.Number != 2 {
			t.Errorf("%v gave %v", bad, err)
		}
	}
}

func TestSample(t *testing.T) {
	s := NewStore()
	rapid.Check(t, func(t *rapid.T) {
		live := clumps(t)
		const width, height = 37, 21
		zoom := rapid.OneOf(rapid.IntRange(0, 7), rapid.IntRange(0, 70)).Draw(t, "zoom")
		x, y, _, _ := extent(live)
		x, y = x>>zoom-rapid.Int64Range(0, width).Draw(t, "x"), y>>zoom-rapid.Int64Range(0, height).Draw(t, "y")
		var counts [width * height]float64
		for c := range live {
			if i, j := c.X>>zoom-x, c.Y>>zoom-y; 0 <= i && i < width && 0 <= j && j < height {
				counts[j*width+i]++
			}
		}
		// The same view from far away takes the path of big coordinates.
		for _, far := range []*big.Int{num(0), powerOfTwo(90), big.NewInt(0).Neg(powerOfTwo(61))} {
			by := new(big.Int).Lsh(far, uint(zoom))
			p := must(build(s, life.Conway(), live).Moved(t.Context(), by, by))
			pixels := slices.Repeat([]uint8{9}, len(counts))
			check(t, p.Sample(Window{new(big.Int).Add(far, num(x)), new(big.Int).Add(far, num(y)), zoom, width, height}, pixels))
			for i, count := range counts {
				if want := uint8(math.Ceil(255 * math.Ldexp(count, -2*zoom))); pixels[i] != want {
					t.Fatalf("pixel %d is %d, want %d", i, pixels[i], want)
				}
			}
		}
	})
}

func TestSampleVastPattern(t *testing.T) {
	p, pixels := vast(NewStore(), 1000), make([]uint8, 4)
	check(t, p.Sample(Window{num(-2), num(0), 999, 4, 1}, pixels))
	if want := []uint8{0, 1, 1, 0}; !slices.Equal(pixels, want) {
		t.Errorf("got %v, want %v", pixels, want)
	}
	if p.Sample(Window{num(0), num(0), 0, 3, 1}, pixels) == nil || p.Sample(Window{num(0), num(0), -1, 4, 1}, pixels) == nil {
		t.Error("a bad window was accepted")
	}
}

func TestToAndFromGrids(t *testing.T) {
	ctx, s := t.Context(), NewStore()
	rapid.Check(t, func(t *rapid.T) {
		live := clumps(t)
		g := must(life.NewGrid(rapid.IntRange(0, 130).Draw(t, "width"), rapid.IntRange(0, 130).Draw(t, "height")))
		g.SetBorder(must(life.ParseBorder("open")))
		g.SetColor(true, color.RGBA{R: 9})
		left, top, _, _ := extent(live)
		dx, dy := rapid.Int64Range(-9, 130).Draw(t, "x")-left, rapid.Int64Range(-9, 130).Draw(t, "y")-top
		check(t, build(s, life.Conway(), live).PlaceOn(ctx, g, num(dx), num(dy)))
		want := shifted(live, dx, dy)
		maps.DeleteFunc(want, func(c point, _ bool) bool { return !g.Contains(int(c.X), int(c.Y)) })
		p := must(s.FromGrid(ctx, g))
		wantCells(t, p, want)
		if p.Color(true) != g.Color(true) || p.Color(false) != g.Color(false) {
			t.Fatalf("the colours were lost")
		}
	})
}

func TestText(t *testing.T) {
	s := NewStore()
	p := must(conway(s, glider).Moved(t.Context(), num(-1), num(30)))
	if got, want := p.String(), ".O.\n..O\nOOO"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for got, want := range map[string]string{
		p.Caption():             "3x3 pattern at (-1, 30), B3/S23, generation 0, population 5",
		conway(s, "").Caption(): "empty pattern, B3/S23, generation 0, population 0",
		vast(s, 100).String():   "1.268e+30x1.268e+30 pattern at (-6.338e+29, -6.338e+29), B3/S23, generation 0, population 6.277e+57",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestB0IsRefused(t *testing.T) {
	p, b0 := conway(NewStore(), glider), must(life.ParseRule("B03/S23"))
	if err := p.SetRule(b0); err == nil || !strings.Contains(err.Error(), "grid") || p.Rule() != life.Conway() {
		t.Errorf("SetRule gave %v, and left the rule %v", err, p.Rule())
	}
	if _, err := p.store.empty(b0); err == nil {
		t.Error("New took B0")
	}
}
