package bots

import (
	"context"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/machine"
)

// Territory counts the free cells that X needs fewer moves to reach than O, and
// those that O does. The counts mean nothing once ctx is done.
func Territory(ctx context.Context, g *duel.Game) (x, o int) {
	if g.Square(duel.X) == g.Square(duel.O) {
		return 0, 0
	}
	land := new(survey).share(ctx, g)
	return land[duel.X].cells - 1, land[duel.O].cells - 1
}

// A survey divides the board between the players, by who reaches each cell
// first. It keeps its memory from one position to the next.
type survey struct {
	// visited[square] == pass marks a square as claimed, so that no pass needs
	// to clear the marks of the one before.
	visited []uint32
	pass    uint32
	queue   []int32

	claims []int32 // for share: a square's distance times 4, plus a bit for each player at that distance
}

// A territory is the cells that one player reaches first, its token's included.
type territory struct {
	cells int
	exits int // summed over its cells: open country has more than a corridor
}

func (t territory) score() int { return t.cells + t.exits }

// divide returns each player's territory. A cell that is equally far from
// both goes to the player whose turn it is, who would get there first. The
// answer means nothing once ctx is done.
func (s *survey) divide(ctx context.Context, g *duel.Game) (land [2]territory) {
	s.pass++
	if s.pass == 0 || len(s.visited) != g.Squares() {
		machine.Claim(8 * int64(g.Squares()))
		s.visited, s.queue, s.pass = make([]uint32, g.Squares()), make([]int32, 0, g.Squares()), 1
	}
	visited, pass, queue := s.visited, s.pass, s.queue[:0] // of squares times two, plus the claimant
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

// share is divide for players who move at once: a cell that is equally far from
// both is neither's.
func (s *survey) share(ctx context.Context, g *duel.Game) [2]territory {
	const players = 3
	if len(s.claims) != g.Squares() {
		machine.Claim(8 * int64(g.Squares()))
		s.claims, s.queue = make([]int32, g.Squares()), make([]int32, 0, g.Squares())
	}
	claims := s.claims
	queue := append(s.queue[:0], int32(g.Square(duel.X)), int32(g.Square(duel.O)))
	claims[queue[0]], claims[queue[1]] = 1<<duel.X, 1<<duel.O
	var byClaim [4]territory
	stride := duel.Direction(8 / g.Options().Directions)
	for head := 0; head < len(queue); head++ {
		if head&0xffff == 0xffff && ctx.Err() != nil {
			break
		}
		from := int(queue[head])
		claim, exits := claims[from]+4, 0
		for d := duel.North; d < 8; d += stride {
			to := g.Step(from, d)
			if to == duel.NoSquare || g.Blocked(to) {
				continue
			}
			exits++
			if claims[to] == 0 {
				claims[to] = claim
				queue = append(queue, int32(to))
			} else if claims[to]|players == claim|players {
				claims[to] |= claim
			}
		}
		byClaim[claim&players].cells++
		byClaim[claim&players].exits += exits
	}
	for _, square := range queue {
		claims[square] = 0
	}
	s.queue = queue
	return [2]territory{byClaim[1<<duel.X], byClaim[1<<duel.O]}
}
