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
			Variant: []duel.Variant{duel.Classic, duel.Trails}[rng.IntN(2)], Directions: 4 + 4*rng.IntN(2),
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
		captures, safe := Outlook(g)
		for d := range g.Moves().All() {
			capture := g.Step(g.Square(g.Turn()), d) == g.Square(g.Turn().Other())
			if captures.Has(d) != capture || captures == 0 && safe.Has(d) == losesAtOnce(g, d) {
				t.Fatalf("%v, %s moving %s in\n%v\ncaptures %v, safe %v", g.Options(), g.Turn(), d, g, captures.Names(), safe.Names())
			}
		}
	})
}

func TestBuiltInsPlayLegallyAndLeaveTheGameAlone(t *testing.T) {
	for _, name := range Names() {
		bot := New(name)
		eachPosition(t, 60, func(g *duel.Game) {
			before := g.Clone()
			if err := bot.Begin(t.Context(), g, 1); err != nil {
				t.Fatal(err)
			}
			d, err := bot.Move(t.Context(), g)
			if err != nil || !g.Moves().Has(d) || !reflect.DeepEqual(g.Clone(), before) {
				t.Fatalf("%s answered %s, %v in\n%v", name, d, err, before)
			}
			if name != "random" && name != "perfect" && !sensibleMoves(g).Has(d) {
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
