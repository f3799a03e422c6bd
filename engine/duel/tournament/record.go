package tournament

import (
	"errors"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
)

// A Record is all that is kept of one game.
type Record struct {
	Number  int          `json:"number"` // counted from 1
	X       string       `json:"x"`
	O       string       `json:"o"`
	Winner  string       `json:"winner"`
	Reason  duel.Reason  `json:"reason"`
	Moves   int          `json:"moves"`
	History string       `json:"history"` // as duel.Digits has it, the opening included
	Why     string       `json:"why,omitempty"`
	Stderr  string       `json:"stderr,omitempty"`
	Starts  *duel.Starts `json:"starts,omitempty"` // nil for the board's own
	// Both is X's fault and O's, if both forfeited in one round of cycles.
	Both   *[2]bots.Fault `json:"both,omitempty"`
	Reused bool           `json:"reused,omitempty"` // copied from an earlier log
}

// faults returns what each player forfeited for, or nil.
func (r *Record) faults() (faults [2]*bots.Fault) {
	switch {
	case r.Reason != duel.Forfeit:
	case r.Both != nil:
		faults = [2]*bots.Fault{&r.Both[duel.X], &r.Both[duel.O]}
	case r.Winner == duel.X.String():
		faults[duel.O] = &bots.Fault{Why: r.Why}
	default:
		faults[duel.X] = &bots.Fault{Why: r.Why}
	}
	return faults
}

// Replay plays the record through on a copy of start, and checks that it
// comes to the recorded end.
func (r *Record) Replay(start *duel.Game) (*duel.Game, error) {
	g := start.Clone()
	if r.Starts != nil {
		if err := g.Place(*r.Starts); err != nil {
			return nil, err
		}
	}
	if err := g.PlayDigits(r.History); err != nil {
		return nil, err
	}
	for p, fault := range r.faults() {
		couldMove := duel.Player(p) == g.Turn() || g.Cycles()
		if fault != nil && couldMove {
			g.ForfeitBy(duel.Player(p), fault.Why)
		}
	}
	result, over := g.Result()
	if !over || result.Winner.String() != r.Winner || result.Reason != r.Reason || result.Moves != r.Moves {
		return nil, errors.New("its moves do not lead to its result")
	}
	g.SetTags(duel.Tags{X: r.X, O: r.O, Number: r.Number, Stderr: r.Stderr})
	return g, nil
}
