// Package tournament plays duels between bots, and sums them up.
//
// The games of a round robin are numbered, and each is a pure function of the
// plan, the seed and its number. So they may be played in any order, by any
// number of workers or machines, without changing a result. A match is a round
// robin of two.
//
// Games come in twos, the same opening with the colours swapped. A round gives
// every pairing those two games, all from one board, starts and opening,
// so that luck in those favours nobody and an unfinished run is still balanced.
package tournament

import (
	"errors"
	"fmt"
	"slices"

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

	// Against is how many of the last Bots are fixed opponents. If there are any,
	// the others play only them, and they play only the others.
	Against int `json:"against,omitempty"`
	// Arenas are further boards, of Game's variant. Rounds take Game's and these in turn.
	Arenas []duel.Options `json:"arenas,omitempty"`
	// RandomStarts says, for Game's board and then for each of Arenas, whether
	// each round draws its starts.
	RandomStarts []bool `json:"random_starts,omitempty"`
	// Code holds each bot's fingerprint, by name. It changes when the bot does.
	Code map[string]string `json:"-"`

	boards []*duel.Game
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
	case p.Against < 0 || p.Against >= len(p.Bots):
		return errors.New("there is no entry to play the fixed opponents")
	case slices.ContainsFunc(p.Arenas, func(o duel.Options) bool { return o.Variant != p.Game.Variant }):
		return errors.New("the arenas must all be of one variant")
	case p.SPRT == nil:
		return nil
	case len(p.Bots) != 2:
		return errors.New("a sequential test needs exactly two bots")
	}
	return p.SPRT.Check()
}
