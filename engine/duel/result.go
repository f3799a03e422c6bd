package duel

import (
	"fmt"

	"github.com/gridsh/gridsh/engine/textutil"
)

// A Reason says how a game ended.
type Reason string

// The ways a game can end.
const (
	Capture   Reason = "capture"
	Trapped   Reason = "trapped"
	MoveLimit Reason = "move_limit"
	Forfeit   Reason = "forfeit"

	collision Reason = "collision" // in cycles, both moved to one cell
)

// A Result is the outcome of a finished game.
type Result struct {
	Winner Player
	Reason Reason
	Moves  int    // by both players
	Why    string // for a forfeit, what the loser did, or both
}

// String returns a sentence such as "X wins after 9 moves."
func (r Result) String() string {
	if r.Winner == Nobody {
		return fmt.Sprintf("Draw after %s.", textutil.Count(r.Moves, "move"))
	}
	return fmt.Sprintf("%s wins after %s.", r.Winner, textutil.Count(r.Moves, "move"))
}

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.legal == 0 }

// Result returns the outcome, and whether there is one yet.
func (g *Game) Result() (Result, bool) {
	r := Result{Winner: g.turn.Other(), Moves: len(g.history)}
	switch {
	case !g.Over():
		return Result{}, false
	case g.forfeited[X] && g.forfeited[O]:
		r.Winner, r.Reason, r.Why = Nobody, Forfeit, "X "+g.why[X]+"; O "+g.why[O]
	case g.forfeited[g.turn]:
		r.Reason, r.Why = Forfeit, g.why[g.turn]
	case g.at[X] == g.at[O] && g.cycles:
		r.Winner, r.Reason = Nobody, collision
	case g.at[X] == g.at[O]:
		r.Reason = Capture
	case g.MovesLeft() == 0:
		r.Winner, r.Reason = Nobody, MoveLimit
	case g.cycles:
		r.Winner, r.Reason = g.survivor(), Trapped
	default:
		r.Reason = Trapped
	}
	return r, true
}

// Forfeit ends an unfinished game as a loss for the player whose turn it is.
func (g *Game) Forfeit(why string) { g.ForfeitBy(g.turn, why) }

// ForfeitBy ends an unfinished game as a loss for a player, who is then the one
// on turn. In cycles it may be called for both, which makes a draw.
func (g *Game) ForfeitBy(p Player, why string) {
	both := g.cycles && g.forfeited[p.Other()] && !g.forfeited[p]
	if g.Over() && !both {
		return
	}
	g.forfeited[p], g.why[p], g.legal, g.turn = true, why, 0, p
	if both {
		g.turn = X
	}
}

// Caption says in one line whose turn it is, or how the game ended.
func (g *Game) Caption() string {
	if r, over := g.Result(); over {
		return r.String()
	}
	if g.cycles && len(g.history)%2 == 0 {
		return fmt.Sprintf("Both to play round %d.", len(g.history)/2+1)
	}
	return fmt.Sprintf("%s to play move %d of %d.", g.Turn(), len(g.history)+1, g.options.MaxMoves)
}
