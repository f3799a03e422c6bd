package bots_test

import (
	"testing"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/tournament"
)

func playCycles(tb testing.TB, games int, players ...bots.Bot) *tournament.Tally {
	tb.Helper()
	start, _ := duel.New(duel.Options{Variant: duel.Cycles, Width: 11, Height: 11})
	plan := &tournament.Plan{Bots: []string{"a", "b"}, Game: start.Options(), Games: games, RandomStarts: []bool{true}}
	referee, tally := tournament.NewReferee(plan, start, 1, players), tournament.NewTally(plan)
	for n := range games {
		record, err := referee.Play(tb.Context(), n)
		if err == nil {
			_, err = tally.Add(n, record)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	return tally
}

func TestCyclesRanksBotsBySkill(t *testing.T) {
	if testing.Short() {
		t.Skip("plays hundreds of games")
	}
	hasty := bots.NewHastySearch
	for name, m := range map[string]struct {
		strong, weak bots.Bot
		games        int
	}{
		"safe over random":            {bots.New("safe"), bots.New("random"), 400},
		"voronoi over safe":           {bots.New("voronoi"), bots.New("safe"), 60},
		"a short search over voronoi": {hasty(), bots.New("voronoi"), 60},
	} {
		pairs := playCycles(t, m.games, m.strong, m.weak).Pairs()
		if r, _ := pairs.Rating(); r.Elo <= r.Error {
			t.Errorf("%s: %v, %+v", name, pairs, r)
		}
	}
}

func TestCyclesIsFairToBothColors(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 1,000 games")
	}
	colors := playCycles(t, 1000, bots.New("voronoi"), bots.New("voronoi")).Colors()
	if points := colors[duel.X] + colors[duel.Nobody]/2; points < 440 || points > 560 || colors[duel.Nobody] >= 400 {
		t.Errorf("X, O and draws: %v", colors)
	}
}

// BenchmarkSearchAgainstATenthOfItself is too slow for a test: -benchtime 100x plays 100 pairs of games.
func BenchmarkSearchAgainstATenthOfItself(b *testing.B) {
	r, _ := playCycles(b, 2*b.N, bots.New("search"), bots.NewHastySearch()).Pairs().Rating()
	b.ReportMetric(r.Elo, "elo")
	b.ReportMetric(r.Error, "±elo")
}
