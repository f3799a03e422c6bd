package plane

import (
	"context"
	"maps"
	"math/big"
	"strings"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/life"
)

type (
	point = naive.Point
	cells = map[point]bool
)

// A failer is a *testing.T, a *testing.B or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

const (
	glider = ".O. ..O OOO"
	acorn  = ".O..... ...O... OO..OOO"
	gun    = `
		........................O...........
		......................O.O...........
		............OO......OO............OO
		...........O...O....OO............OO
		OO........O.....O...OO..............
		OO........O...O.OO....O.O...........
		..........O.....O.......O...........
		...........O...O....................
		............OO......................`
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t failer, err error) {
	if err != nil {
		t.Helper()
		t.Fatalf("%v", err)
	}
}

func num(n int64) *big.Int { return big.NewInt(n) }

// drawn returns the cells of a picture whose rows are separated by white space.
func drawn(picture string) cells {
	live := cells{}
	for y, row := range strings.Fields(picture) {
		for x, c := range row {
			if c == 'O' {
				live[point{X: int64(x), Y: int64(y)}] = true
			}
		}
	}
	return live
}

func build(s *Store, rule life.Rule, live cells) *Pattern {
	b := s.NewBuilder(context.Background())
	for p := range live {
		_ = b.Add(p.X, p.Y, 1) // the error is sticky
	}
	return must(b.Pattern(rule))
}

func conway(s *Store, picture string) *Pattern { return build(s, life.Conway(), drawn(picture)) }

func listed(t failer, p *Pattern) cells {
	t.Helper()
	live := cells{}
	check(t, p.Runs(context.Background(), func(x, y, length int64) error {
		for i := range length {
			live[point{X: x + i, Y: y}] = true
		}
		return nil
	}))
	return live
}

func wantCells(t failer, p *Pattern, want cells) {
	t.Helper()
	if got := p.Population(); got.Cmp(num(int64(len(want)))) != 0 {
		t.Fatalf("the population is %v, want %d", got, len(want))
	}
	if got := listed(t, p); !maps.Equal(got, want) {
		t.Fatalf("the cells are %v, want %v", got, want)
	}
}

func mapped(live cells, to func(x, y int64) (int64, int64)) cells {
	out := cells{}
	for p := range live {
		p.X, p.Y = to(p.X, p.Y)
		out[p] = true
	}
	return out
}

func shifted(live cells, dx, dy int64) cells {
	return mapped(live, func(x, y int64) (int64, int64) { return x + dx, y + dy })
}

func extent(live cells) (left, top, right, bottom int64) {
	left, top, right, bottom = 1<<63-1, 1<<63-1, -1<<63, -1<<63
	for p := range live {
		left, top, right, bottom = min(left, p.X), min(top, p.Y), max(right, p.X), max(bottom, p.Y)
	}
	return left, top, right, bottom
}

// coordinate favours the seams between squares, at every scale.
func coordinate(t *rapid.T) int64 {
	return rapid.Int64Range(-2, 2).Draw(t, "seam")<<rapid.IntRange(0, 45).Draw(t, "scale") +
		rapid.Int64Range(-40, 40).Draw(t, "offset")
}

// clumps draws a few small soups, near each other or far apart.
func clumps(t *rapid.T) cells {
	live := cells{}
	for range rapid.IntRange(0, 3).Draw(t, "clumps") {
		x, y := coordinate(t), coordinate(t)
		for i, bit := range rapid.SliceOfN(rapid.Bool(), 1, 64).Draw(t, "soup") {
			if bit {
				live[point{X: x + int64(i%8), Y: y + int64(i/8)}] = true
			}
		}
	}
	return live
}

// vast returns a block repeated every 32 cells over a square of the given level.
func vast(s *Store, level int) *Pattern {
	nodes := []Node{{Level: 3, Cells: 0x0303}, {Level: 4, Children: [4]int{1}}, {Level: 5, Children: [4]int{2}}}
	for n := len(nodes); nodes[n-1].Level < level; n++ {
		nodes = append(nodes, Node{Level: n + 3, Children: [4]int{n, n, n, n}})
	}
	return must(s.FromNodes(context.Background(), life.Conway(), nodes))
}
