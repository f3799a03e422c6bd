package solver

import (
	"context"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/internal/memory"
)

// A classic position is just the mover's square and the other's, so all of
// them fit in one table, filled backwards from the captures. A position is won
// in n+1 moves once one move leads to a position lost in n, and lost in n+1
// once the last of its moves is found to lead to a position won in n. Taking
// positions in order of n makes the first the quickest win and the second the
// longest defence. Whatever is never reached is drawn.
//
// The move limit plays no part in the table: a forced capture in n moves is a
// win if n moves are left, and a draw if not.
type classicTable struct {
	game   *duel.Game // any position on the table's board
	number []int32    // of each open square, counting from 0
	size   int32
	// moves[other*size+mover] is the number of moves to the capture, odd if
	// the mover makes it. Until that is known it is minus the number of the
	// mover's moves that are known to lose.
	moves []int32
}

func openSquares(g *duel.Game) []int {
	var open []int
	for square := range g.Squares() {
		if !g.Blocked(square) {
			open = append(open, square)
		}
	}
	return open
}

type pair struct{ mover, other uint16 }

func newClassicTable(ctx context.Context, g *duel.Game) (*classicTable, error) {
	open := openSquares(g)
	t := &classicTable{game: g.Clone(), number: make([]int32, g.Squares()), size: int32(len(open))}
	for i, square := range open {
		t.number[square] = int32(i)
	}
	if err := memory.Check(12 * int64(len(open)) * int64(len(open))); err != nil { // the table, and two layers
		return nil, err
	}
	t.moves = make([]int32, len(open)*len(open))
	neighbours := make([][]uint16, len(open))
	var layer, next []pair
	for i, square := range open {
		for d := range g.Exits(square).All() {
			j := t.number[g.Step(square, d)]
			neighbours[i] = append(neighbours[i], uint16(j))
			// On a narrow board that wraps, two directions may lead to one square.
			if capture := &t.moves[j*t.size+int32(i)]; *capture == 0 {
				*capture = 1
				layer = append(layer, pair{uint16(i), uint16(j)})
			}
		}
	}
	for n := int32(1); len(layer) > 0; n++ {
		for i, p := range layer {
			if i%(1<<14) == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			// The other token has just arrived from one of its neighbours.
			row := t.moves[int32(p.mover)*t.size:][:t.size]
			for _, from := range neighbours[p.other] {
				if from == p.mover || row[from] > 0 {
					continue
				}
				if row[from]--; n%2 == 0 || int(-row[from]) == len(neighbours[from]) {
					row[from] = n + 1
					next = append(next, pair{from, p.mover})
				}
			}
		}
		layer, next = next, layer[:0]
	}
	return t, nil
}

func (t *classicTable) solve(g *duel.Game) Solution {
	best, bestScore := duel.North, -win
	mover, other := g.Square(g.Turn()), g.Square(g.Turn().Other())
	for d := range g.Moves().All() {
		if s := t.score(other, g.Step(mover, d), g.MovesLeft()-1).before(); s > bestScore {
			best, bestScore = d, s
		}
	}
	return bestScore.solution(g, best)
}

func (t *classicTable) score(mover, other, movesLeft int) score {
	n := t.moves[t.number[other]*t.size+t.number[mover]]
	switch {
	case mover == other, movesLeft > 0 && t.game.Exits(mover) == 0:
		return -win
	case n <= 0 || int(n) > movesLeft:
		return 0
	case n%2 == 1:
		return win - score(n)
	}
	return score(n) - win
}
