// Package solver works out how a duel ends under perfect play, with the
// winner hurrying and the loser stalling.
package solver

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridsh/gridsh/engine/duel"
)

// The most open cells that a position may have. With trails, only the cells
// that a token could still reach before the move limit count.
const (
	maxClassicCells = 4096
	maxTrailsCells4 = 49 // in 4 directions
	maxTrailsCells8 = 36 // in 8 directions
)

// A Solution is the value of a position.
type Solution struct {
	Winner duel.Player
	Moves  int            // still to be played, by both players; 0 in a finished game
	Best   duel.Direction // the first perfect move clockwise from north, if Moves > 0
}

// A Solver keeps its tables from one position to the next, which makes the
// later positions of a game cheap. The zero value is ready for use.
type Solver struct {
	classic *classicTable
	trails  trailsSearch
}

// Check reports whether a position is of cycles, or past the solver's limit.
func Check(g *duel.Game) error {
	options := g.Options()
	var cells int
	limit, game := maxClassicCells, "a classic game"
	switch {
	case options.Variant == duel.Cycles:
		return errors.New("cycles cannot be solved, since both players move at once")
	case g.Over():
		return nil
	case !g.Trails():
		cells = len(openSquares(g))
	default:
		cells, limit = len(squaresInPlay(g)), maxTrailsCells4
		game = fmt.Sprintf("trails in %d directions", options.Directions)
		if options.Directions == 8 {
			limit = maxTrailsCells8
		}
	}
	if cells > limit {
		return fmt.Errorf("the position has %d open cells, past the solver's limit of %d for %s", cells, limit, game)
	}
	return nil
}

// Solve returns the value of the game's position, which it leaves as it was.
func (s *Solver) Solve(ctx context.Context, g *duel.Game) (Solution, error) {
	if err := Check(g); err != nil {
		return Solution{}, err
	}
	if result, over := g.Result(); over {
		return Solution{Winner: result.Winner}, nil
	}
	if g.Trails() {
		return s.trails.solve(ctx, g)
	}
	if s.classic == nil || !s.classic.game.SameSetting(g) {
		table, err := newClassicTable(ctx, g)
		if err != nil {
			return Solution{}, err
		}
		s.classic = table
	}
	return s.classic.solve(g), nil
}

// A score is the value of a position to the player about to move: win-n for
// a win in n moves, n-win for a loss in n, and 0 for a draw.
type score int32

const win score = 1 << 30

// before turns the score of a position into that of the move that led to it.
func (s score) before() score {
	switch {
	case s > 0:
		return 1 - s
	case s < 0:
		return -1 - s
	}
	return 0
}

// after is the inverse of before, for the bounds of a search window.
func (s score) after() score {
	switch {
	case s > 0:
		return -1 - s
	case s < 0:
		return 1 - s
	}
	return 0
}

// solution states the score of the best move in the game's own terms.
func (s score) solution(g *duel.Game, best duel.Direction) Solution {
	switch {
	case s > 0:
		return Solution{g.Turn(), int(win - s), best}
	case s < 0:
		return Solution{g.Turn().Other(), int(win + s), best}
	}
	return Solution{duel.Nobody, g.MovesLeft(), best}
}
