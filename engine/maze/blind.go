package maze

import (
	"math/bits"
	"slices"
)

// The solvers in this file know neither costs nor where the goal lies.

func (s *search) breadthFirst() []cell { return s.floodOver(s.floor) }

// floodOver searches breadth first among the given cells.
//
// It needs only one bit a cell to find the way back. Neighbours always differ in distance by exactly 1, so the
// second bit of the distance, the phase, tells the nearer neighbours from the farther.
func (s *search) floodOver(floor cellSet) []cell {
	f := &s.flood
	f.steps, f.dry = s.steps(), append(f.dry[:0], floor...)
	if s.phase == nil {
		s.phase = s.newSet()
	}
	clear(s.phase)
	goal, length := nowhere, 0
	var queued cellSet
	if s.trace != nil {
		queued = s.newSet()
		s.opened(s.start, 0)
	}
	err := f.run(s.ctx, s.start, func(wave []cell, distance int) bool {
		phase := byte(distance >> 1 & 1)
		for _, c := range wave {
			s.phase[c>>3] |= phase << (c & 7)
		}
		for _, c := range wave {
			if !s.expand(c) {
				return false
			}
			if s.isGoal(c) {
				goal, length = c, distance
				return false
			}
			if queued != nil {
				s.traceQueue(c, queued, distance+1)
			}
		}
		return true
	})
	if err != nil {
		s.err = err
	}
	if goal == nowhere {
		return nil
	}
	var stops []cell
	at, heading := goal, cell(0)
	for distance := length - 1; distance >= 0; distance-- {
		if distance%pollEvery == 0 && !s.running() {
			return nil
		}
		for _, step := range &f.steps {
			if c := at + step; floor.has(c) && !f.dry.has(c) && s.phase.has(c) == (distance&2 != 0) {
				if step != heading {
					stops = append(stops, at)
				}
				at, heading = c, step
				break
			}
		}
	}
	return append(stops, at)
}

// traceQueue records the neighbours that c adds to the flood's next wave, as a search with a queue would find them.
func (s *search) traceQueue(c cell, queued cellSet, distance int) {
	for _, step := range &s.flood.steps {
		if to := c + step; s.flood.dry.has(to) && !queued.has(to) {
			queued.set(to)
			s.trace.open(to, numberTag(float64(distance)))
		}
	}
}

// fillDeadEnds walls up each dead end as far back as its junction. In a perfect maze only the route is left;
// where there are loops, a flood picks the shortest way through what remains.
func (s *search) fillDeadEnds() []cell {
	left := s.duplicate()
	for first := s.cellAt(0, 0); first <= s.cellAt(s.width-1, s.height-1); first++ {
		if first%pollEvery == 0 && !s.running() {
			return nil
		}
		for c := first; left.floor.has(c); {
			exits := left.legalMoves(c) & 0xf
			if bits.OnesCount(exits) != 1 || c == s.start || s.isGoal(c) {
				break
			}
			if !s.expand(c) {
				return nil
			}
			left.floor.unset(c)
			c += s.moves[bits.TrailingZeros(exits)]
		}
	}
	return s.floodOver(left.floor)
}

// depthFirst always goes on from the cell that it found last.
func (s *search) depthFirst() []cell {
	t := s.trees[0].reset(s.span())
	t.put(s.start, newLabel(0, 0))
	for stack := []cell{s.start}; len(stack) > 0; {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !s.expand(c) {
			return nil
		}
		if s.isGoal(c) {
			return t.climb(c, &s.moves)
		}
		for moves := s.movesFrom(c); moves != 0; moves &= moves - 1 {
			move := bits.TrailingZeros(moves)
			if to := c + s.moves[move]; t.labels[to] == 0 {
				t.put(to, newLabel(1, move))
				stack = append(stack, to)
				s.openedUnlabeled(to)
			}
		}
	}
	return nil
}

// tremaux walks as a person with chalk would: into an unmarked passage, straight on if it can, and back the way
// it came when there is none. A passage into a known place is given up at once. The passages marked exactly
// once always lead from the start to the walker, and are the route.
func (s *search) tremaux() []cell {
	unmarked := slices.Clone(s.floor)
	markedOnce := []cell{s.start}
	facing := north
	for arrived := true; len(markedOnce) > 0; {
		at := markedOnce[len(markedOnce)-1]
		if arrived {
			unmarked.unset(at)
			if !s.expand(at) {
				return nil
			}
			if s.isGoal(at) {
				slices.Reverse(markedOnce)
				return markedOnce
			}
		} else if len(markedOnce)%pollEvery == 0 && !s.running() {
			return nil
		}
		arrived = false
		for _, side := range [...]Side{Ahead, Left, Right, Back} {
			if way := facing.turned(side); unmarked.has(at + s.moves[way]) {
				markedOnce, facing, arrived = append(markedOnce, at+s.moves[way]), way, true
				break
			}
		}
		if !arrived {
			markedOnce = markedOnce[:len(markedOnce)-1]
		}
	}
	return nil
}
