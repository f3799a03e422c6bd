package maze

import (
	"context"
	"math/bits"
	"slices"
)

// Statistics describes the shape of a maze, with no diagonal moves.
type Statistics struct {
	Floor      int // cells, the start and the goals included
	DeadEnds   int // floor cells with one way out, other than the start and the goals
	Junctions  int // floor cells with three or four ways out
	Loops      int // how many links between neighbours must be cut to leave no cycle
	Components int // separate regions of floor
	Shortest   int // moves from the start to the nearest goal, or -1 if there is no route
}

// Statistics measures the maze.
func (m *Maze) Statistics(ctx context.Context) (Statistics, error) {
	s := Statistics{Shortest: -1}
	f := flood{steps: m.steps(), dry: slices.Clone(m.floor)}
	exits, withStart := 0, m.start != nowhere
	count := func(wave []cell, distance int) bool {
		s.Floor += len(wave)
		for _, c := range wave {
			n, goal := bits.OnesCount(m.legalMoves(c)&0xf), m.isGoal(c)
			exits += n
			if n >= 3 {
				s.Junctions++
			} else if n == 1 && !goal && c != m.start {
				s.DeadEnds++
			}
			if goal && withStart && s.Shortest < 0 {
				s.Shortest = distance
			}
		}
		return true
	}
	if withStart {
		s.Components++
		if err := f.run(ctx, m.start, count); err != nil {
			return Statistics{}, err
		}
		withStart = false
	}
	for i := range f.dry {
		for ; f.dry[i] != 0; s.Components++ {
			if err := f.run(ctx, cell(8*i+bits.TrailingZeros8(f.dry[i])), count); err != nil {
				return Statistics{}, err
			}
		}
	}
	s.Loops = exits/2 - s.Floor + s.Components
	return s, nil
}
