package bots

import (
	"context"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/machine"
)

// A survey divides the board between the players, by who reaches each cell
// first. It keeps its memory from one position to the next.
type survey struct {
	// visited[square] == pass marks a square as claimed, so that no pass needs
	// to clear the marks of the one before.
	visited []uint32
	pass    uint32
	queue   []int32 // of squares times two, plus the claimant
}

// A territory is the cells that one player reaches first.
type territory struct {
	cells int
	exits int // summed over its cells: open country has more than a corridor
}

// divide returns each player's territory. A cell that is equally far from
// both goes to the player whose turn it is, who would get there first. The
// answer means nothing once ctx is done.
func (s *survey) divide(ctx context.Context, g *duel.Game) (land [2]territory) {
	s.pass++
	if s.pass == 0 || len(s.visited) != g.Squares() {
		machine.Claim(8 * int64(g.Squares()))
		s.visited, s.queue, s.pass = make([]uint32, g.Squares()), make([]int32, 0, g.Squares()), 1
	}
	visited, pass, queue := s.visited, s.pass, s.queue[:0]
	for _, p := range [2]duel.Player{g.Turn(), g.Turn().Other()} {
		visited[g.Square(p)] = pass
		queue = append(queue, int32(g.Square(p))<<1|int32(p))
	}
	stride := duel.Direction(8 / g.Options().Directions)
	for head := 0; head < len(queue); head++ {
		if head&0xffff == 0xffff && ctx.Err() != nil {
			break
		}
		from, p := int(queue[head]>>1), queue[head]&1
		exits := 0
		for d := duel.North; d < 8; d += stride {
			to := g.Step(from, d)
			if to == duel.NoSquare || g.Blocked(to) {
				continue
			}
			exits++
			if visited[to] != pass {
				visited[to] = pass
				queue = append(queue, int32(to)<<1|p)
			}
		}
		land[p].cells++
		land[p].exits += exits
	}
	s.queue = queue
	return land
}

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
