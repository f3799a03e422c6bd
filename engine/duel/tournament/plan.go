// Package tournament plays duels between bots, and sums them up.
//
// The games of a round robin are numbered, and each is a pure function of the
// plan, the seed and its number. So they may be played in any order, by any
// number of workers or machines, without changing a result. A match is a round
// robin of two.
//
// Games come in twos, the same opening with the colours swapped. A round gives
// every pairing those two games, all from one opening, so that luck in the
// openings favours nobody and an unfinished run is still balanced.
package tournament

import (
	"errors"
	"fmt"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/rating"
)

// Limits on a plan.
const (
	MaxBots    = 500
	MaxGames   = 1 << 32 // for each pairing
	MaxOpening = 1000
)

// A Plan says which games are to be played.
type Plan struct {
	Bots    []string     `json:"bots"`
	Game    duel.Options `json:"game"`
	Games   int          `json:"games"`   // for each pairing
	Opening int          `json:"opening"` // random moves, before the bots take over
	SPRT    *rating.Test `json:"sprt,omitempty"`
}

// Check reports why the plan cannot be carried out, if so.
func (p *Plan) Check() error {
	switch {
	case len(p.Bots) < 2 || len(p.Bots) > MaxBots:
		return fmt.Errorf("it takes from 2 to %d bots, not %d", MaxBots, len(p.Bots))
	case p.Games < 2 || p.Games > MaxGames:
		return fmt.Errorf("games must be from 2 to %d, not %d", MaxGames, p.Games)
	case p.Games%2 != 0:
		return fmt.Errorf("games must be even, since each opening is played with both colours; got %d", p.Games)
	case p.Opening < 0 || p.Opening > MaxOpening:
		return fmt.Errorf("an opening has from 0 to %d moves, not %d", MaxOpening, p.Opening)
	case p.SPRT == nil:
		return nil
	case len(p.Bots) != 2:
		return errors.New("a sequential test needs exactly two bots")
	}
	return p.SPRT.Check()
}

// Total returns the number of games in all.
func (p *Plan) Total() int { return p.pairings() * p.Games }

func (p *Plan) pairings() int { return len(p.Bots) * (len(p.Bots) - 1) / 2 }

// seating returns the round of game n, counted from 0, and who plays X and O.
func (p *Plan) seating(n int) (round int, seated [2]int) {
	round, rank := n/2/p.pairings(), n/2%p.pairings()
	first := 0
	for opponents := len(p.Bots) - 1; rank >= opponents; opponents-- {
		rank -= opponents
		first++
	}
	seated[n%2], seated[1-n%2] = first, first+1+rank
	return round, seated
}

// A Record is all that is kept of one game.
type Record struct {
	Number  int         `json:"number"` // counted from 1
	X       string      `json:"x"`
	O       string      `json:"o"`
	Winner  string      `json:"winner"`
	Reason  duel.Reason `json:"reason"`
	Moves   int         `json:"moves"`
	History string      `json:"history"` // as duel.Digits has it, the opening included
	Why     string      `json:"why,omitempty"`
	Stderr  string      `json:"stderr,omitempty"`
}

// Replay plays the record through on a copy of start, and checks that it
// comes to the recorded end.
func (r *Record) Replay(start *duel.Game) (*duel.Game, error) {
	g := start.Clone()
	if err := g.PlayDigits(r.History); err != nil {
		return nil, err
	}
	if r.Reason == duel.Forfeit {
		g.Forfeit(r.Why)
	}
	if result, over := g.Result(); !over || result.Winner.String() != r.Winner || result.Reason != r.Reason || result.Moves != r.Moves {
		return nil, errors.New("its moves do not lead to its result")
	}
	g.SetTags(duel.Tags{X: r.X, O: r.O, Number: r.Number, Stderr: r.Stderr})
	return g, nil
}
