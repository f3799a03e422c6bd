package bots

import (
	"reflect"
	"testing"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

// eachPosition visits the unfinished positions of random games under random rules.
func eachPosition(t *testing.T, games int, visit func(*duel.Game)) {
	rng := testseed.Source(t)
	for range games {
		g, err := duel.New(duel.Options{
			Width: 1 + rng.IntN(4), Height: 2 + rng.IntN(4), Wrap: rng.IntN(3) == 0, MaxMoves: rng.IntN(12),
			Variant: []duel.Variant{duel.Classic, duel.Trails, duel.Cycles}[rng.IntN(3)], Directions: 4 + 4*rng.IntN(2),
		})
		if err != nil {
			t.Fatal(err)
		}
		for ; !g.Over(); g.Advance(g.Moves().Nth(rng.IntN(g.Moves().Len()))) {
			visit(g)
		}
	}
}

// losesAtOnce is the oracle: whether some reply to a move wins the game.
func losesAtOnce(g *duel.Game, d duel.Direction) bool {
	next := g.Clone()
	next.Advance(d)
	for reply := range next.Moves().All() {
		next.Advance(reply)
		if result, over := next.Result(); over && result.Winner == g.Turn().Other() {
			return true
		}
		next.Undo()
	}
	return false
}

func TestOutlookAgreesWithLookingAhead(t *testing.T) {
	eachPosition(t, 3000, func(g *duel.Game) {
		if g.Cycles() {
			checkCyclesOutlook(t, g)
			return
		}
		captures, safe := Outlook(g)
		for d := range g.Moves().All() {
			capture := g.Step(g.Square(g.Turn()), d) == g.Square(g.Turn().Other())
			if captures.Has(d) != capture || captures == 0 && safe.Has(d) == losesAtOnce(g, d) {
				t.Fatalf("%v, %s moving %s in\n%v\ncaptures %v, safe %v", g.Options(), g.Turn(), d, g, captures.Names(), safe.Names())
			}
		}
	})
}

// A move of cycles is safe if, whatever the other chooses, it neither collides
// nor is left without a move. The second mover must not profit from the first's.
func checkCyclesOutlook(t *testing.T, g *duel.Game) {
	me, round := g.Turn(), g.Clone()
	if len(g.History())%2 == 1 {
		round.Undo()
		round.Lead(me)
	}
	want := round.Moves()
	for d := range round.Moves().All() {
		round.Advance(d)
		for reply := range round.Moves().All() {
			round.Advance(reply)
			if round.Square(duel.X) == round.Square(duel.O) {
				want = want.Without(d)
			}
			round.Undo()
		}
		free := false
		for exit := range round.Exits(round.Square(me)).All() {
			free = free || round.Mark(round.Step(round.Square(me), exit)) == " "
		}
		if !free && round.MovesLeft() > 1 {
			want = want.Without(d)
		}
		round.Undo()
	}
	if captures, safe := Outlook(g); captures != 0 || safe != want {
		t.Fatalf("%v, %s to move in\n%v\nsafe %v, want %v", g.Options(), me, g, safe.Names(), want.Names())
	}
}

func TestTerritoryAgreesWithDistances(t *testing.T) {
	eachPosition(t, 1000, func(g *duel.Game) {
		var want [2]int
		for p := range duel.Player(2) {
			theirs := g.Distances(p.Other())
			for square, mine := range g.Distances(p) {
				if mine > 0 && (theirs[square] == duel.Unreachable || mine < theirs[square]) {
					want[p]++
				}
			}
		}
		if x, o := Territory(t.Context(), g); [2]int{x, o} != want {
			t.Fatalf("%v: got %d and %d, want %v in\n%v", g.Options(), x, o, want, g)
		}
	})
}

func TestBuiltInsPlayLegallyAndLeaveTheGameAlone(t *testing.T) {
	for _, name := range Names() {
		bot := New(name)
		eachPosition(t, 60, func(g *duel.Game) {
			if name == "perfect" && g.Cycles() {
				return
			}
			before := g.Clone()
			if err := bot.Begin(t.Context(), g, 1); err != nil {
				t.Fatal(err)
			}
			d, err := bot.Move(t.Context(), g)
			if err != nil || !g.Moves().Has(d) || !reflect.DeepEqual(g.Clone(), before) {
				t.Fatalf("%s answered %s, %v in\n%v", name, d, err, before)
			}
			mayRisk := name == "random" || name == "perfect" || name == "search" && g.Cycles()
			if !mayRisk && !sensibleMoves(g).Has(d) {
				t.Fatalf("%s blundered with %s in\n%v", name, d, g)
			}
		})
	}
}

func TestStyles(t *testing.T) {
	fork := []string{
		"#### ######",
		"   X  #O   ",
		"#### ######",
	}
	for _, c := range []struct {
		bot   string
		arena []string
		want  duel.Direction
	}{
		{"chaser", []string{"     X   O"}, duel.East},
		{"voronoi", []string{"     X  #O "}, duel.West},
		// The larger room branches, so less of it can be used.
		{"voronoi", fork, duel.East},
		{"search", fork, duel.West},
	} {
		g, _ := duel.New(duel.Options{Arena: c.arena, Variant: duel.Trails})
		bot := New(c.bot)
		_ = bot.Begin(t.Context(), g, 1)
		if got, _ := bot.Move(t.Context(), g); got != c.want {
			t.Errorf("%s played %s in\n%v", c.bot, got, g)
		}
	}
}
