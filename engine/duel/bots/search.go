package bots

import (
	"context"

	"github.com/gridsh/gridsh/engine/duel"
)

// searchBot deepens an alpha-beta search, judging positions by territory,
// until its nodes for the move are spent. The budget is a count and not a
// time, so that it plays alike on every machine.
type searchBot struct {
	dice
	survey       survey
	ctx          context.Context
	cellsPerMove int
	nodes        int // left for this move
}

const (
	// A node costs a survey of the board, so larger boards get fewer nodes.
	cellsPerMove = 200_000
	minNodes     = 24
	maxNodes     = 4000

	victory = 1 << 30 // less the moves that it takes
	maxPly  = 64
)

func (b *searchBot) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	moves := make([]duel.Direction, 0, 8)
	candidates, cycles := sensibleMoves(g), g.Cycles()
	if cycles {
		candidates = g.Moves() // one that is behind does well to collide
	}
	for d := range candidates.All() {
		moves = append(moves, d)
	}
	b.source.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	b.ctx, b.nodes = ctx, min(max(b.cellsPerMove/g.Squares(), minNodes), maxNodes)

	// The best move so far is kept first. So a pass cut short is still of use:
	// it only changes the choice for a move proved better at the new depth.
	for depth := 0; len(moves) > 1 && b.nodes > 0 && depth < min(maxPly, g.MovesLeft()); depth++ {
		best := -victory
		for i, d := range moves {
			var value int
			if cycles {
				value = b.tryRounds(g, g.Turn(), d, depth, 1, best, victory)
			} else {
				value = b.try(g, d, depth, 1, best, victory)
			}
			if b.nodes > 0 && value > best {
				best = value
				copy(moves[1:], moves[:i])
				moves[0] = d
			}
		}
		if best >= victory-maxPly || best <= maxPly-victory {
			break
		}
	}
	return moves[0], ctx.Err()
}

// try returns the value of a move to the player who makes it, looking depth
// moves beyond it. The value means nothing once the nodes are spent.
func (b *searchBot) try(g *duel.Game, d duel.Direction, depth, ply, alpha, beta int) int {
	if !b.spendNode() {
		return 0
	}
	me := g.Turn()
	g.Advance(d)
	defer g.Undo()
	if result, over := g.Result(); over {
		return outcome(result, me, ply)
	}
	if depth == 0 {
		land := b.survey.divide(b.ctx, g)
		return land[me].score() - land[me.Other()].score()
	}
	worst := victory
	for reply := range sensibleMoves(g).All() {
		worst = min(worst, -b.try(g, reply, depth-1, ply+1, -min(beta, worst), -alpha))
		if worst <= alpha {
			break
		}
	}
	return worst
}

// spendNode reports whether the search may go on.
func (b *searchBot) spendNode() bool {
	b.nodes--
	if b.nodes <= 0 || b.ctx.Err() != nil {
		b.nodes = 0
	}
	return b.nodes > 0
}

// outcome is the value of a finished game to the player me.
func outcome(result duel.Result, me duel.Player, ply int) int {
	switch result.Winner {
	case me:
		return victory - ply
	case duel.Nobody:
		return 0
	}
	return ply - victory
}
