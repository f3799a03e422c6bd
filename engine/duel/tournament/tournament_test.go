package tournament

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/engine/random"
)

// northBot only ever heads north.
type northBot struct{ bots.Bot }

func (northBot) Move(context.Context, *duel.Game) (duel.Direction, error) { return duel.North, nil }

func newReferee(t testing.TB, options duel.Options, games int, names ...string) *Referee {
	t.Helper()
	start, err := duel.New(options)
	if err != nil {
		t.Fatal(err)
	}
	plan := &Plan{Bots: names, Game: start.Options(), Games: games, Opening: 4}
	players := make([]bots.Bot, len(names))
	for i, name := range names {
		if players[i] = bots.New(name); name == "north" {
			players[i] = northBot{bots.New("random")}
		}
	}
	return NewReferee(plan, start, 1, players)
}

func playAll(t *testing.T, r *Referee) Report {
	t.Helper()
	tally := NewTally(r.plan)
	for n, decided := 0, false; n < r.plan.Total() && !decided; n++ {
		record, err := r.Play(t.Context(), n)
		if err == nil {
			_, err = record.Replay(r.start)
		}
		if err == nil {
			decided, err = tally.Add(n, record)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return Report{Tally: tally, Seed: 1, Width: utf8.RuneCountInString}
}

var trails = duel.Options{Variant: duel.Trails}

func TestBuiltInsAreOrderedBeyondTheirErrorBars(t *testing.T) {
	if testing.Short() {
		t.Skip("plays hundreds of games")
	}
	for _, m := range []struct {
		strong, weak string
		games        int
	}{{"safe", "random", 200}, {"voronoi", "safe", 100}, {"search", "voronoi", 30}} {
		p := playAll(t, newReferee(t, trails, m.games, m.strong, m.weak)).Pairing(0, 1)
		if r := p.Rating(); r.Elo <= r.Error {
			t.Errorf("%s against %s: %+v, %+v", m.strong, m.weak, p.Score, r)
		}
	}
}

// A seed must give the same games in every release, or old logs would resume wrongly.
func TestBuiltInsPlayAsTheyAlwaysHave(t *testing.T) {
	r := newReferee(t, duel.Options{Width: 7, Height: 6, Variant: duel.Trails}, 2, bots.Names()...)
	hash := sha256.New()
	for n := range r.plan.Total() {
		record, err := r.Play(t.Context(), n)
		fmt.Fprintln(hash, record.History, err)
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "455a1008389df9cc" {
		t.Errorf("the games hash to %s", got)
	}
}

func TestPerfectNeverLosesAPairOfGames(t *testing.T) {
	for _, options := range []duel.Options{{Width: 5, Height: 4, Variant: duel.Trails}, {Width: 6, Height: 6, Directions: 4}} {
		for _, name := range []string{"safe", "chaser", "voronoi"} {
			r := newReferee(t, options, 20, "perfect", name)
			for n := 0; n < 20; n += 2 {
				first, _ := r.Play(t.Context(), n)
				second, _ := r.Play(t.Context(), n+1)
				if first.Winner == "O" && second.Winner != "O" || second.Winner == "X" && first.Winner != "X" {
					t.Errorf("%v: perfect lost to %s: %+v, %+v", options, name, first, second)
				}
			}
		}
	}
}

func TestGamesDoNotDependOnTheirOrder(t *testing.T) {
	names := []string{"random", "safe", "chaser", "voronoi"}
	forwards, backwards := newReferee(t, trails, 6, names...), newReferee(t, trails, 6, names...)
	records := make([]Record, forwards.plan.Total())
	met := map[[2]string]int{}
	for n := range records {
		records[n], _ = forwards.Play(t.Context(), n)
		met[[2]string{records[n].X, records[n].O}]++
	}
	for n := len(records) - 1; n >= 0; n-- {
		if got, _ := backwards.Play(t.Context(), n); got != records[n] {
			t.Errorf("game %d: got %+v, then %+v", n, records[n], got)
		}
		if twin := records[n^1]; twin.X != records[n].O || twin.History[:4] != records[n].History[:4] {
			t.Errorf("game %d is no mirror of its twin", n)
		}
	}
	for pair, games := range met {
		if games != 3 || pair[0] == pair[1] {
			t.Errorf("%v met %d times", pair, games)
		}
	}
}

func TestOpeningsLeaveTheGameUndecided(t *testing.T) {
	for _, c := range []struct {
		options     duel.Options
		asked, want int
	}{
		{trails, 4, 4}, {trails, 30, 30}, {trails, 0, 0}, {duel.Options{Wrap: true}, 4, 4},
		{duel.Options{Width: 2, Height: 2}, 4, 0}, {duel.Options{MaxMoves: 3}, 4, 2},
		{duel.Options{Width: 7, Height: 1, Variant: duel.Trails}, 9, 3},
	} {
		for seed := range uint64(50) {
			g, _ := duel.New(c.options)
			Open(g, c.asked, random.New(seed))
			if len(g.History()) != c.want || c.want > 0 && !undecided(g) {
				t.Fatalf("%v, seed %d: want %d moves, got %v", g.Options(), seed, c.want, g.History())
			}
		}
	}
}

func TestReport(t *testing.T) {
	got := playAll(t, newReferee(t, trails, 10, "north", "safe", "voronoi")).String()
	want := `3 bots, 30 games of trails on 10x10 in 4 directions, seed 1

#  bot      points  wins  losses  draws  forfeits   Elo    ±
1  voronoi      19    19       1      0         0  +401  244
2  safe         10    10      10      0         0    +0  186
3  north         1     1      19      0        19  -401  244

   points against  1  2   3
1  voronoi         -  9  10
2  safe            1  -   9
3  north           0  1   -

north forfeited 19 games, first game 1: made an illegal move: X cannot move north from (9, 2): a wall is in the way`
	if got != want {
		t.Errorf("got\n%s", got)
	}
	if drawn := playAll(t, newReferee(t, duel.Options{MaxMoves: 6}, 2, "safe", "chaser")).String(); !strings.Contains(drawn, "cycles variant") {
		t.Errorf("no pointer to cycles in\n%s", drawn)
	}
}

func TestSequentialTestStopsOnAWholePair(t *testing.T) {
	r := newReferee(t, trails, 10_000, "voronoi", "random")
	r.plan.SPRT = &rating.Test{Elo0: 0, Elo1: 50, Alpha: 0.05, Beta: 0.05}
	report := playAll(t, r)
	if report.Match = true; report.Games() > 60 || report.Games()%2 != 0 || !strings.Contains(report.String(), "H1 accepted") {
		t.Errorf("got\n%v", report)
	}
}

func TestInterruptionIsNoForfeit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := newReferee(t, trails, 2, "north", "search").Play(ctx, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkGames(b *testing.B) {
	for _, name := range []string{"safe", "voronoi", "search"} {
		b.Run(name, func(b *testing.B) {
			r := newReferee(b, trails, MaxGames, name, name)
			for n := 0; b.Loop(); n++ {
				if _, err := r.Play(b.Context(), n); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
