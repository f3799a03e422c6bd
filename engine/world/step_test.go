package world

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"sync"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

var sampleRules = []string{
	"B3/S23", "B2-a/S12", "W110", "B03/S23", "B0124/S0148", "/2/3", "345/2/4", "34/24/5H", "23-a/3j/11", "12/2/256", "WireWorld",
	"LifeHistory", "B36/S23Super", "JvN29", "R2,C0,S6-9,B7-8", "R2,C5,M1,S3..6,B3..4,NN", "R1,C0,S2-3,B0,3,N+", "R1,C3,S2-5,B3-4,NL",
}

func TestGridsMatchTheOracle(t *testing.T) {
	source := testseed.Source(t)
	draw := func(n int) int { return int(source.Uint64() % uint64(n)) }
	for _, text := range sampleRules {
		rule := ruleOf(t, text)
		for kind := range 14 {
			width, height := 1+draw(9), 1+draw(9)
			if draw(2) == 0 {
				width, height = 60+draw(80), 1+draw(7)
			}
			if draw(2) == 0 {
				width, height = height, width
			}
			topology := life.Topology{Border: life.Border(kind), Width: width, Height: height}
			if kind > int(life.Open) {
				forms := [...]string{"T%d+3,%d", "T%d,%d-70", "K%d*,%d", "K%d,%d*", "K%d*+1,%d", "K%d,%d*+1", "C%d,%d", "S%d,%d"}
				if kind == 13 {
					width, height = 1+width%20, 1+width%20
				}
				topology = topologyOf(t, fmt.Sprintf(forms[kind-6], width, height))
			}
			if rules.CheckTopology(rule, topology) != nil {
				continue
			}
			// The soup lies in a corner, so that cells far from any change must wake when it wraps round.
			w := built(t, rule, topology, soup(source, rule.States(), 0, 0, int64(min(width, 12)), int64(min(height, 12))))
			followOracle(t, w, []*rules.Transition{rules.OnGrid(rule)}, draw)
		}
	}
}

func TestPatternsMatchTheOracle(t *testing.T) {
	source := testseed.Source(t)
	draw := func(n int) int { return int(source.Uint64() % uint64(n)) }
	for _, text := range sampleRules {
		rule := ruleOf(t, text)
		transitions, err := rules.OnPlane(rule)
		succeed(t, err)
		for _, suffix := range []string{"", "T0,7", "T10,0", "P0,6", "P9,0"} {
			w := built(t, rule, topologyOf(t, suffix), soup(source, rule.States(), -6, -6, 12, 12))
			followOracle(t, w, transitions, draw)
		}
	}
}

// followOracle steps and edits a world, and now and then looks at all of it.
func followOracle(t *testing.T, w World, transitions []*rules.Transition, draw func(int) int) {
	t.Helper()
	what, want, generation := w.Caption(), cellsOf(t, w), 0
	for round := range 3 {
		n := 1 + draw(3)
		for range n {
			want = stepPlainly(want, transitions[generation%len(transitions)], w.Topology())
			generation++
		}
		step(t, w, int64(n))
		if round != 0 {
			expectCells(t, what, w, want)
		}
		if topology := w.Topology(); topology.Width != 1 && topology.Width != 2 && topology.Height != 1 && topology.Height != 2 {
			at := naive.Point{X: 1, Y: 1}
			if got := w.State(at.X, at.Y); got != want[at] {
				t.Fatalf("%s: (1, 1) is %d, want %d", what, got, want[at])
			}
			want[at] = uint8(1 + draw(w.Rule().States()-1))
			succeed(t, w.Set(at.X, at.Y, want[at]))
		}
	}
	if w.Generation().Int64() != int64(generation) {
		t.Errorf("%s: the generation is %d, want %d", what, w.Generation(), generation)
	}
}

// At this range, windows are trimmed to the live cells and jobs span several tiles.
func TestAWideRangeMatchesTheOracle(t *testing.T) {
	rule, want := ruleOf(t, "R17,C3,S1-4,B2-3,N3"), soup(testseed.Source(t), 3, 55, -4, 14, 7)
	w := built(t, rule, life.Topology{}, want)
	for range 2 {
		want = stepPlainly(want, rules.OnGrid(rule), life.Topology{})
		step(t, w, 1)
		expectCells(t, "a wide range", w, want)
	}
}

func TestHashLifeMatchesTheTiles(t *testing.T) {
	source := testseed.Source(t)
	for _, text := range []string{"345/2/4", "23/3/9", "WireWorld", "LifeHistory", "LifeSuper", "Nobili32"} {
		cells := soup(source, ruleOf(t, text).States(), -20, 100, 24, 24)
		leaping, crawling := onPlane(t, text, cells).(*pattern), onPlane(t, text, cells).(*pattern)
		leaping.runner = newRunner()
		leaping.runner.estimates = estimates{tileRate: math.Inf(1), probeAfter: math.Inf(1)}
		for _, n := range []int64{1, 2, 39, 16} {
			step(t, leaping, n)
			for range n {
				step(t, crawling, 1)
			}
			if leaping.runner.tree.Work() == 0 || crawling.runner.tree.Work() != 0 {
				t.Fatalf("%s: the wrong engine ran", text)
			}
			expectCells(t, text, leaping, cellsOf(t, crawling))
		}
	}
}

// spaceship moves up a cell each generation under Brian's Brain.
var spaceship = naive.Cells{{X: 0, Y: 0}: 1, {X: 1, Y: 0}: 1, {X: 0, Y: 1}: 2, {X: 1, Y: 1}: 2}

func TestASpaceshipGoesAsFarAsItIsAsked(t *testing.T) {
	p := onPlane(t, "/2/3", spaceship)
	far := new(big.Int).Exp(big.NewInt(10), big.NewInt(30), nil)
	succeed(t, p.Step(t.Context(), far, nil))
	if got := p.String(); got != "OO\n22" {
		t.Errorf("got\n%s", got)
	}
	back, err := p.Moved(t.Context(), new(big.Int), far)
	succeed(t, err)
	expectCells(t, "moved back", back, spaceship)
}

func TestAnInterruptedStepLeavesAWholeGeneration(t *testing.T) {
	source := testseed.Source(t)
	for _, c := range [][2]string{{"2/23/4", ""}, {"345/2/4", "T70,70"}, {"R2,C0,S6-9,B5-7", ""}, {"R2,C0,S6-9,B5-7", "T70,70"}} {
		w := built(t, ruleOf(t, c[0]), topologyOf(t, c[1]), soup(source, 2, 0, 0, 30, 30))
		whole := w.Clone()
		err := w.Step(&impatient{t.Context(), 40}, big.NewInt(1<<40), nil)
		if !errors.Is(err, context.Canceled) || w.Generation().Sign() == 0 {
			t.Fatalf("%s: got %v at generation %d", c, err, w.Generation())
		}
		step(t, whole, w.Generation().Int64())
		if !w.Equal(whole) {
			t.Errorf("%s: the cells are not those of generation %d", c, w.Generation())
		}
	}
}

// An impatient context ends after it has been asked so many times.
type impatient struct {
	context.Context
	asks int
}

func (c *impatient) Err() error {
	if c.asks--; c.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestGrowthStopsAtTheBudget(t *testing.T) {
	if testing.Short() {
		t.Skip("it fills the budget several times")
	}
	defer memory.ForceBudget(0)
	for _, text := range []string{"2/23/4", "R20,C0,S0-900,B1-700"} {
		cells := soup(testseed.Source(t), 2, 0, 0, 64, 64)
		p := onPlane(t, text, cells)
		memory.ForceBudget(2 << 20)
		err := p.Step(t.Context(), big.NewInt(1<<40), nil)
		if !errors.Is(err, memory.ErrBudget) || p.Generation().Sign() == 0 {
			t.Fatalf("%s: got %v at generation %d", text, err, p.Generation())
		}
		got := cellsOf(t, p) // which must not need more than the budget allows
		memory.ForceBudget(0)
		whole := onPlane(t, text, cells)
		step(t, whole, p.Generation().Int64())
		if !maps.Equal(got, cellsOf(t, whole)) {
			t.Errorf("%s: the cells are not those of generation %d", text, p.Generation())
		}
	}
}

func TestTheTendencyCountsTheLastGenerations(t *testing.T) {
	for _, text := range []string{"345/2/4", "LifeHistory"} {
		g := built(t, ruleOf(t, text), topologyOf(t, "T40,40"), soup(testseed.Source(t), 2, 0, 0, 10, 10)).(Grid)
		earlier := g.Clone()
		step(t, earlier, 14)
		step(t, g, 25)
		step(t, g, 5)
		s, want := g.Statistics(), float64(g.Population().Int64()-earlier.Population().Int64())/16
		if s.Tendency != want || s.Generation != 30 || s.Alive != g.Population().Int64() {
			t.Errorf("%s: got %+v, want a tendency of %v", text, s, want)
		}
	}
}

func TestSeveralGoroutinesMayCopyAWorldThatHasJustBeenStepped(t *testing.T) {
	cells := soup(testseed.Source(t), 4, 0, 0, 20, 20)
	p, g := onPlane(t, "345/2/4", cells), built(t, ruleOf(t, "WireWorld"), topologyOf(t, "T20"), cells)
	step(t, p, 3)
	step(t, g, 3)
	var copies [4][2]World
	var copiers sync.WaitGroup
	for i := range copies {
		copiers.Go(func() {
			copies[i][0], _ = p.CopyTo(t.Context(), plane.NewStore())
			copies[i][1] = g.Clone()
		})
	}
	copiers.Wait()
	for _, c := range copies {
		if !p.Equal(c[0]) || !g.Equal(c[1]) {
			t.Error("a copy differs")
		}
	}
}
