package workbench

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/lattice"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/random"
)

// must ends the test binary on an error in setting a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func named(tb testing.TB, name string, x, y int64) *plane.Pattern {
	entry, _ := catalogue.Find(name)
	return must(must(entry.Pattern(tb.Context(), plane.NewStore())).Moved(tb.Context(), big.NewInt(x), big.NewInt(y)))
}

func build(tb testing.TB, rule string, cells []point) *plane.Pattern {
	empty := must(plane.NewStore().NewBuilder(tb.Context()).Pattern(must(life.ParseRule(rule))))
	return must(cellset.Pattern(tb.Context(), empty, cells))
}

// scatter returns up to n cells in a square about the origin.
func scatter(source *random.Source, n int, side uint64) []point {
	cells := make([]point, n)
	for i := range cells {
		cells[i] = point{X: int64(source.Uint64N(side) - side/2), Y: int64(source.Uint64N(side) - side/2)}
	}
	return slices.Compact(cellset.Sorted(cells))
}

func stepped(tb testing.TB, p *plane.Pattern, n int64) *plane.Pattern {
	p = p.Clone()
	if err := p.Step(tb.Context(), big.NewInt(n)); err != nil {
		tb.Fatal(err)
	}
	return p
}

// plainFind tries every shift, and looks at every cell.
func plainFind(cells, what []point, margin int64) (found []string) {
	for _, cell := range cells {
		moved := cellset.Move(slices.Clone(what), cellset.Minus(cell, what[0]))
		near := slices.DeleteFunc(slices.Clone(cells), func(c point) bool {
			return !slices.ContainsFunc(moved, func(m point) bool { return max(m.X-c.X, c.X-m.X, m.Y-c.Y, c.Y-m.Y) <= margin })
		})
		if slices.Equal(near, moved) {
			found = append(found, fmt.Sprint(moved))
		}
	}
	return found
}

func TestFindAgreesWithLookingEverywhere(t *testing.T) {
	source, total := testseed.Source(t), 0
	for i := range 90 {
		what, margin := scatter(source, 1+i%4, []uint64{2, 3, 80}[i%3]), []int64{0, 1, 1, 2, 40}[i%5]
		cells := scatter(source, 100, 40)
		for _, turn := range lattice.Symmetries(life.Conway())[:3] {
			cells = append(cells, cellset.Move(cellset.Image(what, turn), scatter(source, 1, 300)[0])...)
		}
		cells = slices.Compact(cellset.Sorted(cells))
		var got, want []string
		for _, turn := range lattice.Symmetries(life.Conway()) {
			want = append(want, plainFind(cells, cellset.Image(what, turn), margin)...)
		}
		for _, p := range must(Find(t.Context(), build(t, "Life", cells), build(t, "Life", what), FindOptions{Orientations: true, Margin: int(margin)})) {
			got = append(got, fmt.Sprint(must(cellset.Of(t.Context(), p))))
		}
		slices.Sort(got)
		slices.Sort(want)
		if want = slices.Compact(want); !slices.Equal(got, want) {
			t.Fatalf("%v with a margin of %d: got %v, want %v", what, margin, got, want)
		}
		total += len(got)
	}
	if total < 90 {
		t.Errorf("only %d matches were compared", total)
	}
}

func TestReplacedFollowsPhaseAndOrientation(t *testing.T) {
	glider, all := named(t, "glider", 3, 4), FindOptions{Orientations: true, Phases: true, Margin: 1}
	ahead := stepped(t, glider, 8)
	for generation := range int64(4) {
		for degrees := 0; degrees < 360; degrees += 90 {
			p := must(stepped(t, glider, generation).Rotated(t.Context(), degrees))
			p = must(p.Union(t.Context(), named(t, "block", 50, 0)))
			if got := must(Replaced(t.Context(), p, glider, ahead, all)); !got.Equal(stepped(t, p, 8)) {
				t.Errorf("at generation %d, turned by %d:\n%v", generation, degrees, got)
			}
		}
	}
	if _, err := Find(t.Context(), glider, named(t, "acorn", 0, 0), all); err == nil || !strings.Contains(err.Error(), "has no phases") {
		t.Errorf("got %v", err)
	}
}

func TestRunAgreesWithStepping(t *testing.T) {
	source, reasons := testseed.Source(t), map[string]int{}
	var runner Runner
	for i := range 300 {
		keep := named(t, []string{"block", "eater 1", "blinker"}[i%3], 4, int64(i%7))
		p := build(t, []string{"Life", "Life", "HighLife", "B3/S2-i34q"}[i%4], scatter(source, 10, 5))
		if i%5 == 0 {
			keep = build(t, "Life", nil)
		}
		if err := p.Place(t.Context(), keep, new(big.Int), new(big.Int)); err != nil {
			t.Fatal(err)
		}
		limit, recovery := int64(source.Uint64N(80)), int64(source.Uint64N(30))
		want, missingFor := Trial{Pattern: p.Clone(), Touched: -1}, int64(0)
		for {
			missingFor++
			if !slices.ContainsFunc(must(cellset.Of(t.Context(), keep)), func(c point) bool { return !want.Pattern.Alive(c.X, c.Y) }) {
				missingFor = 0
			} else if want.Touched < 0 {
				want.Touched = want.Generations
			}
			if ended := slices.Index([]bool{want.Pattern.Empty(), missingFor > recovery, want.Generations == limit}, true); ended >= 0 {
				want.Reason = []string{"died", "lost", "max"}[ended]
				break
			}
			want.Pattern = stepped(t, want.Pattern, 1)
			want.Generations++
		}
		got := must(runner.Run(t.Context(), p, keep, limit, recovery))
		if !got.Pattern.Equal(want.Pattern) || got.Pattern.Generation().Int64() != want.Generations {
			t.Fatalf("trial %d ends with\n%v\nand not\n%v", i, got.Pattern, want.Pattern)
		}
		if got.Pattern = want.Pattern; got != want {
			t.Fatalf("trial %d: got %v, want %v", i, got, want)
		}
		reasons[got.Reason]++
	}
	if len(reasons) != 3 {
		t.Errorf("the trials ended only in these ways: %v", reasons)
	}
	_, err := runner.Run(t.Context(), build(t, "Seeds", scatter(source, 30, 8)), nil, 1e9, 0)
	if err == nil || !strings.Contains(err.Error(), "explodes") {
		t.Errorf("in Seeds: %v", err)
	}
}

func TestPredecessorsRunForward(t *testing.T) {
	source := testseed.Source(t)
	for i := range 8 {
		p := stepped(t, build(t, []string{"Life", "HighLife", "B3/S2-i34q", "B2/S34H"}[i%4], scatter(source, 14, 4)), 1)
		parent := must(Predecessor(t.Context(), p, 3))
		if parent == nil || !stepped(t, parent, 1).Equal(p) {
			t.Fatalf("in %v, the parent of\n%v\nis given as\n%v", p.Rule(), p, parent)
		}
	}
}

func TestPredecessorIsNilJustIfNoneFits(t *testing.T) {
	// Every pattern of a 3x3 box is a possible parent, and a child if it touches all four sides.
	subset := func(bits int) (cells []point) {
		for i := range int64(9) {
			if bits>>i&1 != 0 {
				cells = append(cells, point{X: i % 3, Y: i / 3})
			}
		}
		return cells
	}
	hasParent := map[string]bool{}
	for bits := range 512 {
		hasParent[fmt.Sprint(must(cellset.Of(t.Context(), stepped(t, build(t, "Life", subset(bits)), 1))))] = true
	}
	for bits := 1; bits < 512; bits += 6 {
		cells := subset(bits)
		if cellset.Bounds(cells).Max != (point{X: 2, Y: 2}) {
			continue
		}
		if got := must(Predecessor(t.Context(), build(t, "Life", cells), 0)); (got != nil) != hasParent[fmt.Sprint(cells)] {
			t.Errorf("for %v, got\n%v", cells, got)
		}
	}
}
