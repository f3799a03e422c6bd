package world

import (
	"maps"
	"math/big"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/random"
)

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func ruleOf(t testing.TB, text string) *Rule {
	t.Helper()
	if rule, ok := rules.Builtin(text); ok {
		return rule
	}
	rule, err := ParseRule(text)
	succeed(t, err)
	return rule
}

func topologyOf(t testing.TB, text string) life.Topology {
	t.Helper()
	topology, err := life.ParseTopology(text)
	succeed(t, err)
	return topology
}

func built(t testing.TB, rule *Rule, topology life.Topology, cells naive.Cells) World {
	t.Helper()
	w, err := Build(t.Context(), plane.NewStore(), rule, topology, func(add Sink) error {
		for at, state := range cells {
			succeed(t, add(at.X, at.Y, 1, state))
		}
		return nil
	})
	succeed(t, err)
	return w
}

func onPlane(t testing.TB, rule string, cells naive.Cells) Pattern {
	t.Helper()
	return built(t, ruleOf(t, rule), life.Topology{}, cells).(Pattern)
}

func cellsOf(t testing.TB, w World) naive.Cells {
	t.Helper()
	cells := naive.Cells{}
	succeed(t, w.Runs(t.Context(), func(x, y, length int64, state uint8) error {
		for i := range length {
			cells[naive.Point{X: x + i, Y: y}] = state
		}
		return nil
	}))
	return cells
}

func step(t testing.TB, w World, n int64) {
	t.Helper()
	succeed(t, w.Step(t.Context(), big.NewInt(n), nil))
}

// soup fills a rectangle: about half with 0, a third with 1 and the rest with any state.
func soup(source *random.Source, states int, left, top, width, height int64) naive.Cells {
	cells := naive.Cells{}
	for y := top; y < top+height; y++ {
		for x := left; x < left+width; x++ {
			other := 1 + uint8(source.Uint64()%uint64(states-1))
			if state := [...]uint8{0, 0, 0, 1, 1, other}[source.Uint64()%6]; state != 0 {
				cells[naive.Point{X: x, Y: y}] = state
			}
		}
	}
	return cells
}

func expectCells(t testing.TB, what string, w World, want naive.Cells) {
	t.Helper()
	if got := w.Population().Int64(); got != int64(len(want)) {
		t.Fatalf("%s: the population is %d, want %d", what, got, len(want))
	}
	if !maps.Equal(cellsOf(t, w), want) {
		t.Fatalf("%s: the cells differ; got %s\n%s", what, w.Caption(), w)
	}
}

// stepPlainly is the oracle for one generation of a world.
func stepPlainly(cells naive.Cells, transition *rules.Transition, topology life.Topology) naive.Cells {
	origin, reach := corner(topology), int64(transition.Reach())
	if topology.Width > 0 && topology.Height > 0 {
		origin.X, origin.Y = 0, 0
	}
	left, top := int64(origin.X), int64(origin.Y)
	low, high := naive.Point{X: 1 << 62, Y: 1 << 62}, naive.Point{X: -1 << 62, Y: -1 << 62}
	for at := range cells {
		low = naive.Point{X: min(low.X, at.X-reach), Y: min(low.Y, at.Y-reach)}
		high = naive.Point{X: max(high.X, at.X+reach), Y: max(high.Y, at.Y+reach)}
	}
	if topology.Width > 0 {
		low.X, high.X = left, left+int64(topology.Width)-1
	}
	if topology.Height > 0 {
		low.Y, high.Y = top, top+int64(topology.Height)-1
	}
	frozen := topology.Width > 0 && topology.Border <= life.ForeverAlive
	space := func(at naive.Point) (read naive.Point, ok, stepped bool) {
		x, y, ok := topology.Cell(int(at.X-left), int(at.Y-top))
		onRing := at.X == low.X || at.X == high.X || at.Y == low.Y || at.Y == high.Y
		return naive.Point{X: int64(x) + left, Y: int64(y) + top}, ok, !frozen || !onRing
	}
	fromCorner := func(at func(dx, dy int) uint8, odd bool) uint8 {
		return transition.Apply(at, odd != ((left+top)%2 != 0))
	}
	return naive.StepStates(cells, fromCorner, space, low, high)
}
