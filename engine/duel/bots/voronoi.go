package bots

import (
	"context"

	"github.com/gridsh/gridsh/engine/duel"
)

// voronoiBot plays the sensible move that leaves it the most territory, and
// among those keeps to the walls, which wastes least space.
type voronoiBot struct {
	dice
	survey survey
}

func (b *voronoiBot) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	me := g.Turn()
	move := b.pickBest(sensibleMoves(g), func(d duel.Direction) int {
		if ctx.Err() != nil {
			return 0
		}
		g.Advance(d)
		defer g.Undo()
		merit := 16 * b.survey.divide(ctx, g)[me].cells
		if g.Trails() {
			merit -= g.Exits(g.Square(me)).Len()
		}
		return merit
	})
	return move, ctx.Err()
}
