package solver_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/solver"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func newGame(t testing.TB, options duel.Options) *duel.Game {
	t.Helper()
	g, err := duel.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// checkValue compares the opening's value, then has the solver play it out.
func checkValue(t *testing.T, options duel.Options, winner duel.Player, moves int) {
	t.Helper()
	var s solver.Solver
	g := newGame(t, options)
	for ; !g.Over(); moves-- {
		got, err := s.Solve(t.Context(), g)
		if err != nil || got.Winner != winner || got.Moves != moves {
			t.Fatalf("%+v after %v: got %+v, %v; want %v in %d", options, g.History(), got, err, winner, moves)
		}
		if err := g.Move(got.Best); err != nil {
			t.Fatal(err)
		}
	}
	if result, _ := g.Result(); result.Winner != winner || moves != 0 {
		t.Errorf("%+v: perfect play ended in %+v", options, result)
	}
}

func TestKnownValues(t *testing.T) {
	checkValue(t, duel.Options{}, duel.Nobody, 100)
	checkValue(t, duel.Options{Width: 2, Height: 2}, duel.X, 1)
	checkValue(t, duel.Options{Directions: 4}, duel.O, 34)
	checkValue(t, duel.Options{Directions: 4, MaxMoves: 34}, duel.O, 34)
	checkValue(t, duel.Options{Directions: 4, MaxMoves: 33}, duel.Nobody, 33)
	checkValue(t, duel.Options{Wrap: true}, duel.X, 1)
	checkValue(t, duel.Options{Variant: duel.Trails, Width: 3, Height: 3}, duel.O, 4)
	checkValue(t, duel.Options{Variant: duel.Trails, Width: 4, Height: 3}, duel.X, 5)
	checkValue(t, duel.Options{Variant: duel.Trails, Width: 4, Height: 4}, duel.O, 8)
	checkValue(t, duel.Options{Variant: duel.Trails, Width: 3, Height: 3, Directions: 8}, duel.O, 8)
	checkValue(t, duel.Options{Variant: duel.Trails, Width: 4, Height: 3, Directions: 8}, duel.O, 10)
	for w := 2; w <= 9; w++ {
		for h := 2; h <= 9; h++ {
			if options := (duel.Options{Width: w, Height: h, Directions: 4}); (w+h)%2 == 0 {
				checkValue(t, options, duel.O, 2*(w+h)-6)
			} else {
				checkValue(t, options, duel.X, 2*(w+h)-7)
			}
		}
	}
}

// minimax is the oracle: every line of play, through the game's own rules.
func minimax(g *duel.Game, known map[string]solver.Solution) solver.Solution {
	if result, over := g.Result(); over {
		return solver.Solution{Winner: result.Winner}
	}
	key := fmt.Sprint(g, g.MovesLeft())
	if s, ok := known[key]; ok {
		return s
	}
	var best solver.Solution
	bestMerit := -1 << 30
	for d := range g.Moves().All() {
		g.Advance(d)
		s := minimax(g, known)
		g.Undo()
		s.Moves, s.Best = s.Moves+1, d
		merit := map[duel.Player]int{g.Turn(): 1000 - s.Moves, g.Turn().Other(): s.Moves - 1000}[s.Winner]
		if merit > bestMerit {
			best, bestMerit = s, merit
		}
	}
	known[key] = best
	return best
}

func TestAgainstMinimax(t *testing.T) {
	rng := testseed.Source(t)
	trials := 1500
	if testing.Short() {
		trials = 150
	}
	var s solver.Solver
	for range trials {
		options := duel.Options{
			Variant:    []duel.Variant{duel.Classic, duel.Trails, duel.Trails}[rng.IntN(3)],
			Directions: 4 + 4*rng.IntN(2), Wrap: rng.IntN(4) == 0, MaxMoves: rng.IntN(18),
		}
		w := 1 + rng.IntN(5)
		for range 1 + rng.IntN(min(5, (26-2*options.Directions)/w)) {
			row := make([]byte, w)
			for x := range row {
				row[x] = "#     "[rng.IntN(6)]
			}
			options.Arena = append(options.Arena, string(row))
		}
		g, err := duel.New(options)
		if err != nil {
			continue
		}
		for known := map[string]solver.Solution{}; ; g.Advance(g.Moves().Nth(rng.IntN(g.Moves().Len()))) {
			got, err := s.Solve(t.Context(), g)
			if want := minimax(g, known); err != nil || got != want {
				t.Fatalf("%+v after %v\n%v\ngot %+v, %v; want %+v", g.Options(), g.History(), g, got, err, want)
			}
			if g.Over() {
				break
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for _, options := range []duel.Options{
		{Width: 65, Height: 64}, {Variant: duel.Trails}, {Variant: duel.Trails, Width: 7, Height: 6, Directions: 8},
	} {
		_, err := new(solver.Solver).Solve(t.Context(), newGame(t, options))
		if err == nil || !strings.Contains(err.Error(), "past the solver's limit") {
			t.Errorf("%+v: got %v", options, err)
		}
	}
	// Few moves leave few cells in play, however large the board.
	checkValue(t, duel.Options{Variant: duel.Trails, Width: 50, Height: 50, MaxMoves: 8}, duel.Nobody, 8)
}

func TestInterruptedWorkIsNotKept(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, options := range []duel.Options{{Directions: 4}, {Variant: duel.Trails, Width: 6, Height: 5}} {
		var s solver.Solver
		g := newGame(t, options)
		if _, err := s.Solve(cancelled, g); !errors.Is(err, context.Canceled) {
			t.Errorf("%+v: got %v", options, err)
		}
		got, _ := s.Solve(t.Context(), g)
		if want, _ := new(solver.Solver).Solve(t.Context(), g); got != want {
			t.Errorf("%+v: got %+v, want %+v", options, got, want)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, o := range []duel.Options{
		{Width: 10, Height: 10, Variant: duel.Classic, Directions: 4},
		{Width: 30, Height: 30, Variant: duel.Classic, Directions: 4},
		{Width: 64, Height: 64, Variant: duel.Classic, Directions: 4},
		{Width: 6, Height: 6, Variant: duel.Trails, Directions: 4},
		{Width: 7, Height: 7, Variant: duel.Trails, Directions: 4},
		{Width: 6, Height: 6, Variant: duel.Trails, Directions: 8},
		{Width: 7, Height: 7, Variant: duel.Trails, Directions: 4, Wrap: true},
		{Width: 6, Height: 6, Variant: duel.Trails, Directions: 8, Wrap: true},
	} {
		b.Run(fmt.Sprintf("%s/%dx%d/%d/wrap=%t", o.Variant, o.Width, o.Height, o.Directions, o.Wrap), func(b *testing.B) {
			g := newGame(b, o)
			for b.Loop() {
				if _, err := new(solver.Solver).Solve(b.Context(), g); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
