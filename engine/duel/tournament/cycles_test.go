package tournament

import (
	"context"
	"crypto/sha256"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

var cycles = duel.Options{Variant: duel.Cycles, Width: 7, Height: 7}

// newLeague gives each bot its name as its fingerprint.
func newLeague(t testing.TB, games, against int, names ...string) *Referee {
	r := newReferee(t, cycles, games, names...)
	r.plan.Opening, r.plan.RandomStarts, r.plan.Against, r.plan.Code = 0, []bool{true}, against, map[string]string{}
	for _, name := range names {
		r.plan.Code[name] = name
	}
	return r
}

// A spy notes every game that it is shown.
type spy struct {
	bots.Bot
	seen *[]string
}

func (s spy) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	*s.seen = append(*s.seen, fmt.Sprint(g.Turn(), duel.Digits(g.History()), g.Rows()))
	return s.Bot.Move(ctx, g)
}

func TestBothChooseFromOnePosition(t *testing.T) {
	for _, begun := range []string{"", "4", "484"} {
		g, _ := duel.New(cycles)
		_ = g.PlayDigits(begun)
		var seen [2][]string
		players := [2]bots.Bot{spy{bots.New("safe"), &seen[0]}, spy{bots.New("safe"), &seen[1]}}
		if _, err := Play(t.Context(), g, players, testseed.Source(t)); err != nil || !strings.HasPrefix(duel.Digits(g.History()), begun) {
			t.Fatal(err, g.History())
		}
		var want [2][]string
		replay, _ := duel.New(cycles)
		for move, d := range g.History() {
			if move >= len(begun) {
				round := replay.Clone()
				if move%2 == 1 {
					round.Undo()
				}
				want[move%2] = append(want[move%2], fmt.Sprint(duel.Player(move%2), duel.Digits(round.History()), round.Rows()))
			}
			replay.Advance(d)
		}
		if !reflect.DeepEqual(seen, want) {
			t.Errorf("the bots saw\n%q\nwant\n%q", seen, want)
		}
	}
}

func TestAGameIsTheSameInAnyField(t *testing.T) {
	old := newLeague(t, 6, 0, "safe", "random", "chaser")
	for _, next := range []struct {
		*Referee
		shared int
	}{
		{newLeague(t, 8, 0, "chaser", "voronoi", "random", "safe"), 18},
		{newLeague(t, 4, 0, "random", "safe"), 4},
		{newLeague(t, 6, 1, "voronoi", "chaser", "random", "safe"), 12},
		{newLeague(t, 6, 2, "random", "chaser", "safe"), 12},
	} {
		reuse, shared := next.plan.Reuse(old.plan), 0
		for m := range old.plan.Total() {
			was, _ := old.Play(t.Context(), m)
			was, ok := reuse(was)
			if !ok {
				continue
			}
			shared++
			is, _ := next.Play(t.Context(), was.Number-1)
			is.Reused = true
			if !reflect.DeepEqual(was, is) {
				t.Errorf("%v: a game is %+v, but was %+v", next.plan.Bots, is, was)
			}
		}
		if shared != next.shared {
			t.Errorf("%v shares %d games, want %d", next.plan.Bots, shared, next.shared)
		}
	}
}

// A seed must give the same games in every release, or old logs would be reused wrongly.
func TestBuiltInsPlayCyclesAsTheyAlwaysHave(t *testing.T) {
	r := newLeague(t, 2, 0, "random", "safe", "chaser", "voronoi", "search")
	hash := sha256.New()
	for n := range r.plan.Total() {
		record, err := r.Play(t.Context(), n)
		fmt.Fprintln(hash, record.Starts, record.History, err)
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "e27349f3f110782a" {
		t.Errorf("the games hash to %s", got)
	}
}

func TestBothForfeitingIsADrawThatCountsForEach(t *testing.T) {
	r := newLeague(t, 2, 0, "north", "safe")
	r.players[1], r.plan.RandomStarts = r.players[0], nil
	_ = r.start.Place(duel.Starts{{0, 1}, {5, 1}})
	report := playAll(t, r)
	for _, s := range report.Standings() {
		if s.Draws != 2 || s.Forfeits != 2 {
			t.Errorf("got %+v", s)
		}
	}
	if text := report.String(); !strings.Contains(text, "safe forfeited 2 games, first game 1: made an illegal move: O cannot move north from (5, 0)") {
		t.Errorf("got\n%s", text)
	}
}

func TestOpeningsOfCyclesAreWholeRounds(t *testing.T) {
	rng := testseed.Source(t)
	for asked := range 60 {
		g, _ := duel.New(cycles)
		Open(g, asked, rng)
		if made := len(g.History()); made%2 != 0 || asked <= 10 && made != asked+asked%2 || !undecided(g) || g.Turn() != duel.X {
			t.Fatalf("asked for %d, got %v", asked, g.History())
		}
	}
}

func TestReportSaysWhenTheColorDecides(t *testing.T) {
	for _, c := range []struct {
		x, o int
		want bool
	}{{39, 0, false}, {30, 10, false}, {31, 9, true}, {0, 40, true}} {
		tally := NewTally(&Plan{Bots: []string{"a", "b"}, Game: trails, Games: 100})
		for n := range c.x + c.o + 20 {
			record := Record{X: "a", O: "b", Winner: "draw"}
			if n%2 == 1 {
				record.X, record.O = "b", "a"
			}
			if n < c.x {
				record.Winner = "X"
			} else if n < c.x+c.o {
				record.Winner = "O"
			}
			_, _ = tally.Add(n, record)
		}
		text := Report{Tally: tally, Match: true}.String()
		if strings.Contains(text, "colour is deciding") != c.want || tally.Colors() != [3]int{c.x, c.o, 20} {
			t.Errorf("%+v: got\n%s", c, text)
		}
	}
}

func TestOnlyWholePairsAreCounted(t *testing.T) {
	tally := NewTally(&Plan{Bots: []string{"a", "b"}, Game: cycles, Games: 12})
	for n, winner := range []string{"X", "O", "X", "", "", "X", "draw", "X", "O", "O", "X"} {
		if winner != "" {
			_, _ = tally.Add(n, Record{X: "ab"[n%2:][:1], O: "ba"[n%2:][:1], Winner: winner})
		}
	}
	if got := tally.Pairs(); got != (rating.Pairs{0, 1, 1, 0, 1}) {
		t.Errorf("got %v", got)
	}
}

func BenchmarkCycles(b *testing.B) {
	for _, name := range []string{"safe", "voronoi", "search"} {
		b.Run(name, func(b *testing.B) {
			r := newReferee(b, duel.Options{Variant: duel.Cycles, Width: 11, Height: 11}, MaxGames, name, name)
			r.plan.Opening, r.plan.RandomStarts = 0, []bool{true}
			for n := 0; b.Loop(); n++ {
				if _, err := r.Play(b.Context(), n); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
