package world

import (
	"errors"
	"image/color"
	"maps"
	"math/big"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/plane"
)

func TestLayersAddUpToEachState(t *testing.T) {
	for state := range 256 {
		sum := uint8(0)
		for layer := range layersFor(max(state+1, 2)) {
			has := hasLayer(uint8(state), layer)
			sum += stateOf(has) * layerWeight(layer)
			if got := inLayer(layer, uint64(state)<<24); got != uint64(stateOf(has))<<3 {
				t.Fatalf("state %d, layer %d: got %b", state, layer, got)
			}
		}
		if int(sum) != state {
			t.Fatalf("the layers of state %d add up to %d", state, sum)
		}
	}
}

func mapped(cells naive.Cells, move func(x, y int64) (int64, int64)) naive.Cells {
	out := naive.Cells{}
	for at, state := range cells {
		x, y := move(at.X, at.Y)
		out[naive.Point{X: x, Y: y}] = state
	}
	return out
}

func TestTurningKeepsEachCellsState(t *testing.T) {
	source, ctx := testseed.Source(t), t.Context()
	for range 10 {
		cells := soup(source, 200, -3, 5, 7, 4)
		cells[naive.Point{X: -4, Y: 4}], cells[naive.Point{X: 5, Y: 9}] = 1, 1 // a box of 10x6
		p := onPlane(t, "/2/200", cells)
		canonical, err := p.Canonical(ctx)
		succeed(t, err)
		expect := func(move func(x, y int64) (int64, int64)) func(Pattern, error) {
			return func(got Pattern, err error) {
				t.Helper()
				succeed(t, err)
				expectCells(t, "turned", got, shifted(mapped(shifted(cells, 4, -4), move), -4, 4))
				if same, err := got.Canonical(ctx); err != nil || !same.Equal(canonical) {
					t.Fatalf("the canonical forms differ: %v", err)
				}
			}
		}
		expect(func(x, y int64) (int64, int64) { return 5 - y, x })(p.Rotated(ctx, 90))
		expect(func(x, y int64) (int64, int64) { return 9 - x, 5 - y })(p.Rotated(ctx, 180))
		expect(func(x, y int64) (int64, int64) { return y, 9 - x })(p.Rotated(ctx, -90))
		expect(func(x, y int64) (int64, int64) { return 9 - x, y })(p.Flipped(ctx, plane.X))
		expect(func(x, y int64) (int64, int64) { return x, 5 - y })(p.Flipped(ctx, plane.Y))
		expect(func(x, y int64) (int64, int64) { return x + 70, y - 3 })(p.Moved(ctx, big.NewInt(70), big.NewInt(-3)))
	}
}

func TestCombiningAndPlacing(t *testing.T) {
	source, ctx := testseed.Source(t), t.Context()
	a, b := soup(source, 9, 0, 0, 12, 12), soup(source, 9, -4, 5, 12, 12)
	p, q := onPlane(t, "/2/9", a), onPlane(t, "/2/9", b)
	union, difference, intersection := maps.Clone(a), maps.Clone(a), maps.Clone(a)
	maps.Copy(union, b)
	maps.DeleteFunc(difference, func(at naive.Point, _ uint8) bool { return b[at] != 0 })
	maps.DeleteFunc(intersection, func(at naive.Point, _ uint8) bool { return b[at] == 0 })
	expect := func(want naive.Cells) func(Pattern, error) {
		return func(got Pattern, err error) {
			t.Helper()
			succeed(t, err)
			expectCells(t, "combined", got, want)
		}
	}
	expect(union)(p.Union(ctx, q))
	expect(difference)(p.Difference(ctx, q))
	expect(intersection)(p.Intersection(ctx, q))

	for suffix, outside := range map[string]func(naive.Point, uint8) bool{
		"":       func(naive.Point, uint8) bool { return false },
		"T12,12": func(at naive.Point, _ uint8) bool { return at.X < 0 || at.Y >= 12 },
		"T0,24":  func(at naive.Point, _ uint8) bool { return at.Y >= 12 },
	} {
		w, want := built(t, ruleOf(t, "/2/30"), topologyOf(t, suffix), a), maps.Clone(a)
		succeed(t, w.SetGeneration(big.NewInt(7)))
		succeed(t, w.Place(ctx, q, big.NewInt(1), big.NewInt(-2)))
		maps.Copy(want, shifted(b, 1, -2))
		maps.DeleteFunc(want, outside)
		expectCells(t, "placed on "+suffix, w, want)
		for state := uint8(1); state < 40; state++ {
			rest := maps.Clone(want)
			maps.DeleteFunc(rest, func(_ naive.Point, other uint8) bool { return other != state })
			if got := w.Count(state).Int64(); got != int64(len(rest)) || w.Generation().Int64() != 7 {
				t.Fatalf("%s has %d cells in state %d, want %d", w.Caption(), got, state, len(rest))
			}
		}
	}
}

func TestARefusalChangesNothing(t *testing.T) {
	cells, ctx := naive.Cells{{X: 1, Y: 1}: 1, {X: 2, Y: 1}: 4}, t.Context()
	for _, suffix := range []string{"", "K5,5", "T0,5"} {
		w := built(t, ruleOf(t, "/2/6"), topologyOf(t, suffix), cells)
		for _, err := range []error{
			w.SetRule(ruleOf(t, "/2/4")), w.Set(1, 1, 6), w.Place(ctx, onPlane(t, "/2/7", naive.Cells{{}: 6}), new(big.Int), new(big.Int)),
		} {
			if err == nil || !strings.Contains(err.Error(), "cannot have state") {
				t.Errorf("%q: got %v", suffix, err)
			}
		}
		expectCells(t, suffix, w, cells)
		succeed(t, w.SetRule(ruleOf(t, "/2/5")))
		succeed(t, w.Set(2, 1, 0))
		succeed(t, w.SetRule(ruleOf(t, "Life")))
		expectCells(t, suffix, w, naive.Cells{{X: 1, Y: 1}: 1})
	}
}

func TestATubeWrapsWhatIsMovedOverItsEdge(t *testing.T) {
	ctx := t.Context()
	p := built(t, ruleOf(t, "/2/3"), topologyOf(t, "T5,0"), naive.Cells{{X: 1}: 2, {X: 2}: 2, {X: 3}: 1}).(Pattern)
	moved, err := p.Moved(ctx, big.NewInt(11), big.NewInt(9))
	succeed(t, err)
	expectCells(t, "moved", moved, naive.Cells{{X: 2, Y: 9}: 2, {X: -2, Y: 9}: 2})
	_, turning := p.Rotated(ctx, 90)
	_, adding := p.Union(ctx, onPlane(t, "/2/3", nil))
	for want, err := range map[string]error{"quarter turn": turning, "T5,0 and the plane": adding, "from -2 to 2": p.Set(3, 0, 1)} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNodesAndCopiesKeepTheCells(t *testing.T) {
	source, ctx := testseed.Source(t), t.Context()
	p := onPlane(t, "345/2/100", soup(source, 100, -40, 3, 20, 20))
	p.SetColor(3, color.RGBA{R: 1})
	p.SetComments([]string{"found by chance"})
	step(t, p, 3)
	copied, err := p.CopyTo(ctx, plane.NewStore())
	succeed(t, err)
	if copied.Caption() != p.Caption() || copied.Color(3) != (color.RGBA{R: 1, A: 255}) || len(copied.Comments()) != 1 {
		t.Errorf("the copy is %s", copied.Caption())
	}
	var nodes []plane.Node
	succeed(t, p.Nodes(ctx, func(n plane.Node) error {
		nodes = append(nodes, n)
		return nil
	}))
	again, err := FromNodes(ctx, plane.NewStore(), p.Rule(), nodes)
	succeed(t, err)
	expectCells(t, "from nodes", again, cellsOf(t, copied))

	tiny, err := FromNodes(ctx, plane.NewStore(), p.Rule(), []plane.Node{{Level: 1, Children: [4]int{9, 0, 2, 99}}})
	succeed(t, err)
	expectCells(t, "one node", tiny, naive.Cells{{X: -1, Y: -1}: 9, {X: -1}: 2, {}: 99})
	_, err = FromNodes(ctx, plane.NewStore(), p.Rule(), []plane.Node{{Level: 1}, {Level: 1, Children: [4]int{100}}})
	if fault, ok := errors.AsType[*plane.NodeError](err); !ok || fault.Number != 2 {
		t.Errorf("got %v", err)
	}
}

func TestPicturesShowTheCommonestState(t *testing.T) {
	cells := naive.Cells{{X: 0}: 1, {X: 1}: 5, {X: 0, Y: 1}: 5, {X: 2}: 3, {X: 3, Y: 3}: 5}
	grid := built(t, ruleOf(t, "/2/7"), topologyOf(t, "P4,4"), cells).(Grid)
	lifted, err := grid.Lift(t.Context(), plane.NewStore())
	succeed(t, err)
	for _, w := range []World{grid, lifted} {
		if got := w.String(); got != "O53.\n5...\n....\n...5" {
			t.Errorf("got\n%s", got)
		}
		p := w.Picture()
		for shrink, want := range [][]uint8{{1, 5, 5, 0}, {5, 3, 0, 5}, {5}} {
			side := min(2, 4>>shrink)
			inks := make([]picture.Ink, len(want))
			p.Sample(picture.Window{Width: side, Height: side, Shrink: shrink}, inks)
			for i, ink := range inks {
				full := picture.StateInk(want[i], 1, 1)
				if ink > full || ink < max(picture.Empty, full-min(full, picture.Full-picture.Empty-1)) {
					t.Errorf("%s: block %d at shrink %d has ink %d, want a shade of %d", w.Caption(), i, shrink, ink, full)
				}
			}
		}
		past := p.(picture.World).Copy()
		p.(picture.StateCanvas).SetState(1, 1, 6)
		succeed(t, p.(picture.World).Step(t.Context(), 2))
		p.(picture.World).Restore(past)
		expectCells(t, "restored", w, cells)
	}
}

func TestElementaryShowsPartOfAnEndlessRow(t *testing.T) {
	const generations = 70
	for _, rule := range []uint8{1, 30, 110, 129, 255} {
		g, err := Elementary(t.Context(), rule, generations, []bool{true, false, true})
		succeed(t, err)
		row := map[int64]uint8{0: 1, 2: 1}
		for y := range int64(generations + 1) {
			next := map[int64]uint8{}
			for x := int64(-2 * generations); x < 2*generations; x++ {
				next[x] = rule >> (4*row[x-1] + 2*row[x] + row[x+1]) & 1
				if 0 <= x && x < 3 && g.State(x, y) != row[x] {
					t.Fatalf("rule %d: (%d, %d) is wrong", rule, x, y)
				}
			}
			row = next
		}
	}
}

func TestACanonicalFormEvolvesAsThePatternDoes(t *testing.T) {
	source, ctx := testseed.Source(t), t.Context()
	for _, text := range []string{"34/2/4H", "B2/S34HHistory", "B024/S12H", "R2,C0,S3-6,B4-5,NH", "R2,C3,S1-3,B2,N3"} {
		for range 4 {
			p := onPlane(t, text, soup(source, 2, 0, 0, 7, 9))
			canonical, err := p.Canonical(ctx)
			succeed(t, err)
			step(t, p, 5)
			step(t, canonical, 5)
			want, _ := p.Canonical(ctx)
			if got, _ := canonical.Canonical(ctx); !got.Equal(want) {
				t.Fatalf("%s: the canonical form became\n%s\nand the pattern\n%s", text, got, want)
			}
		}
	}
}
