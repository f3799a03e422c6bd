package bots

import (
	"cmp"

	"github.com/gridsh/gridsh/engine/duel"
)

// cyclesOutlook sorts the legal moves of cycles as they stood when the round
// began. A contested move is to a cell that the opponent may take too, and an
// open one is not into a dead end.
func cyclesOutlook(g *duel.Game) (contested, open duel.DirectionSet) {
	me, opponent := g.Square(g.Turn()), g.Square(g.Turn().Other())
	if history := g.History(); len(history)%2 == 1 {
		back := history[len(history)-1] + 4
		opponent = g.Step(opponent, back)
	}
	if g.MovesLeft() <= 2 {
		open = g.Moves() // the game ends before anyone can be trapped
	}
	stride := duel.Direction(8 / g.Options().Directions)
	for d := range g.Moves().All() {
		to := g.Step(me, d)
		for onward := duel.North; onward < 8; onward += stride {
			next := g.Step(to, onward)
			if next == opponent {
				contested = contested.With(d)
			} else if next != duel.NoSquare && next != me && !g.Blocked(next) {
				open = open.With(d)
			}
		}
	}
	return contested, open
}

// sensibleInCycles would rather risk a collision, which draws, than be trapped.
func sensibleInCycles(g *duel.Game) duel.DirectionSet {
	contested, open := cyclesOutlook(g)
	return cmp.Or(open&^contested, open, contested, g.Moves())
}

// tryRounds is try for cycles, where depth counts whole rounds beyond this one,
// and the value is always to the player me. It assumes that the opponent knows
// the move that it must answer, so a move is judged by the worst that can follow.
func (b *searchBot) tryRounds(g *duel.Game, me duel.Player, d duel.Direction, depth, ply, alpha, beta int) int {
	g.Advance(d)
	defer g.Undo()
	if len(g.History())%2 == 0 {
		if !b.spendNode() {
			return 0
		}
		if result, over := g.Result(); over {
			return outcome(result, me, ply)
		}
		if depth == 0 {
			land := b.survey.share(b.ctx, g)
			return land[me].score() - land[me.Other()].score()
		}
		depth, ply = depth-1, ply+1
	}
	mine := g.Turn() == me
	for next := range g.Moves().All() {
		value := b.tryRounds(g, me, next, depth, ply, alpha, beta)
		if mine {
			alpha = max(alpha, value)
		} else {
			beta = min(beta, value)
		}
		if alpha >= beta {
			break
		}
	}
	if mine {
		return alpha
	}
	return beta
}
