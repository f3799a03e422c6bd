package duel

// In cycles both players choose from the same position. A Game still takes one
// move at a time, so that code which looks ahead works in every variant: the
// leader's token moves at once, and the other player is then on turn with the
// moves that it had when the round began. A referee keeps the choices secret by
// asking each player in a game that it leads, before making either move.

// Cycles reports whether the variant is Cycles.
func (g *Game) Cycles() bool { return g.cycles }

// Lead puts a player on turn at the start of a round of cycles, and has it move
// first in later rounds too. In any other position it does nothing.
func (g *Game) Lead(p Player) {
	if g.cycles && len(g.history)%2 == 0 && !g.Over() && g.leader != p {
		g.leader = p
		g.findMoves()
	}
}

// mover returns who made a move of the history, counted from 0.
func (g *Game) mover(move int) Player {
	if move%2 == 0 && move == len(g.history)-1 {
		return g.leader
	}
	return Player(move & 1)
}

// findCyclesMoves is findMoves for the start of a round, when both must have a move.
func (g *Game) findCyclesMoves() {
	if g.freeExits(g.turn.Other()) != 0 {
		g.legal = g.freeExits(g.turn)
	}
}

// swapLastRound turns a whole round that O led from the order of play into the
// history's order, which has X first, or back again.
func (g *Game) swapLastRound() {
	if n := len(g.history); g.leader == O && n > 0 && n%2 == 0 {
		g.history[n-2], g.history[n-1] = g.history[n-1], g.history[n-2]
	}
}

// freeExits returns the directions from a player's token to an empty cell.
func (g *Game) freeExits(p Player) DirectionSet { return g.exitsTo(g.Square(p), tokenX) }

// survivor returns the player who can still move, when one at most can.
func (g *Game) survivor() Player {
	for p := range Player(2) {
		if g.freeExits(p) != 0 {
			return p
		}
	}
	return Nobody
}
