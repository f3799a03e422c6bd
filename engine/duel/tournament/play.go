package tournament

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/random"
)

// Play has two bots, X's first, finish a game. If one forfeits, Play returns
// the end of what it wrote to its stderr. After an error the game stands where
// the bot was asked, so it can be carried on.
func Play(ctx context.Context, g *duel.Game, players [2]bots.Bot, chance *random.Source) (stderr string, err error) {
	faults, err := play(ctx, g, players, chance)
	return lastOutput(faults), err
}

// lastOutput is that of the bot that forfeited, or of both.
func lastOutput(faults [2]*bots.Fault) string {
	x, o := faults[duel.X], faults[duel.O]
	if x == nil || o == nil {
		return cmp.Or(x, o, new(bots.Fault)).Output
	}
	var parts []string
	for p, fault := range faults {
		if fault.Output != "" {
			parts = append(parts, duel.Player(p).String()+":\n"+fault.Output)
		}
	}
	return strings.Join(parts, "\n")
}

// A seat is one bot's part in a game.
type seat struct {
	bots.Bot
	seed  uint64
	begun bool
	fault *bots.Fault
}

// ask gets the bot's move, or notes its fault. A bot begins only when its first
// turn comes, so that whatever goes wrong is the fault of the player on turn.
func (s *seat) ask(ctx context.Context, g *duel.Game) (d duel.Direction, err error) {
	if !s.begun {
		s.begun = true
		err = s.Begin(ctx, g, s.seed)
	}
	if err == nil {
		d, err = s.Move(ctx, g)
	}
	if ctx.Err() != nil { // the interruption may be what broke the bot
		return 0, ctx.Err()
	}
	if err == nil {
		err = bots.CheckMove(g, d)
	}
	if err == nil {
		return d, nil
	}
	if fault, forfeits := errors.AsType[*bots.Fault](err); forfeits {
		s.fault = fault
		return 0, nil
	}
	return 0, err
}

func play(ctx context.Context, g *duel.Game, players [2]bots.Bot, chance *random.Source) (faults [2]*bots.Fault, err error) {
	seats := [2]seat{{Bot: players[duel.X], seed: chance.Uint64()}, {Bot: players[duel.O], seed: chance.Uint64()}}
	defer func() {
		for p := range seats {
			if seats[p].begun {
				seats[p].End()
			}
		}
	}()
	for !g.Over() && err == nil {
		if g.Cycles() {
			err = playRound(ctx, g, &seats)
		} else {
			err = playTurn(ctx, g, &seats)
		}
	}
	return [2]*bots.Fault{seats[duel.X].fault, seats[duel.O].fault}, err
}

func playTurn(ctx context.Context, g *duel.Game, seats *[2]seat) error {
	s := &seats[g.Turn()]
	d, err := s.ask(ctx, g)
	switch {
	case err != nil:
		return err
	case s.fault != nil:
		g.Forfeit(s.fault.Why)
	default:
		g.Advance(d)
	}
	return nil
}

// playRound plays a round of cycles. Neither move is made until both are known.
// In a round that has begun, the move already made stands, but is hidden too.
func playRound(ctx context.Context, g *duel.Game, seats *[2]seat) (err error) {
	var moves [2]duel.Direction
	committed := duel.Nobody
	if history := g.History(); len(history)%2 == 1 {
		committed = g.Turn().Other()
		moves[committed] = history[len(history)-1]
		g.Undo()
	}
	for p := duel.X; p <= duel.O && err == nil; p++ {
		if p != committed {
			g.Lead(p)
			moves[p], err = seats[p].ask(ctx, g)
		}
	}
	g.Lead(duel.X)
	if err != nil {
		return err
	}
	for p := range duel.Player(2) {
		if fault := seats[p].fault; fault != nil {
			g.ForfeitBy(p, fault.Why)
		}
	}
	if !g.Over() {
		g.Advance(moves[duel.X])
		g.Advance(moves[duel.O])
	}
	return nil
}
