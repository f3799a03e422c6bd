package maze

import (
	"container/heap"
	"math"
	"math/bits"
	"slices"
)

// dijkstra is A* with an estimate of 0 everywhere.
func (s *search) dijkstra() []cell {
	return s.bestFirst(estimator{right: int32(s.width), bottom: int32(s.height)})
}

func (s *search) aStar() []cell {
	if s.query.guided() {
		return s.guidedSearch(false)
	}
	return s.bestFirst(s.estimator())
}

// bestFirst settles cells in order of cost plus estimate. A cell whose cost improves is queued again, and its
// older entry is dropped when it comes up.
func (s *search) bestFirst(h estimator) []cell {
	at := s.point(s.start)
	least := h.from(int32(at.X), int32(at.Y))
	t, open := s.trees[0].reset(s.span()), s.open[0].reset(least)
	t.put(s.start, newLabel(0, 0))
	open.push(least, int32(s.start))
	s.opened(s.start, 0)
	labels, extras := t.labels, s.extras()
	for open.ready() {
		c := cell(open.pop())
		if labels[c].settled() {
			continue
		}
		labels[c] |= settledBit
		if !s.expand(c) {
			return nil
		}
		if s.isGoal(c) {
			return t.climb(c, &s.moves)
		}
		at, soFar := s.point(c), labels[c].cost()
		for moves := s.movesFrom(c); moves != 0; moves &= moves - 1 {
			move := bits.TrailingZeros(moves) & 7
			to, total := c+s.moves[move], soFar+moveCost(move)
			if extras != nil {
				total += moveCost(move) * cost(extras[to])
			}
			if total < labels[to].cost() {
				t.put(to, newLabel(total, move))
				open.push(total+h.from(int32(at.X)+moveX[move], int32(at.Y)+moveY[move]), int32(to))
				s.opened(to, total)
			}
		}
	}
	return nil
}

// bidirectional grows one tree from the start and one from the goals, always the one of smaller radius. The first
// meeting need not be the best: it stops when the two radii add up to the best meeting so far.
func (s *search) bidirectional() []cell {
	for side, roots := range [2][]cell{{s.start}, s.goals} {
		t, open := s.trees[side].reset(s.span()), s.open[side].reset(0)
		for _, root := range roots {
			t.put(root, newLabel(0, 0))
			open.push(0, int32(root))
			s.opened(root, 0)
		}
	}
	if s.isGoal(s.start) {
		s.expand(s.start)
		return []cell{s.start}
	}
	extras := s.extras()
	best, meeting := cost(math.MaxUint64), nowhere
	for s.open[0].ready() && s.open[1].ready() && s.open[0].least()+s.open[1].least() < best {
		side := 0
		if s.open[1].least() < s.open[0].least() {
			side = 1
		}
		t, other, open := &s.trees[side], &s.trees[1-side], &s.open[side]
		c := cell(open.pop())
		if t.labels[c].settled() {
			continue
		}
		t.labels[c] |= settledBit
		if !s.expand(c) {
			return nil
		}
		for moves := s.movesFrom(c); moves != 0; moves &= moves - 1 {
			move := bits.TrailingZeros(moves) & 7
			to, total := c+s.moves[move], t.labels[c].cost()+moveCost(move)
			if extras != nil {
				entered := [2]cell{to, c}[side] // the tree from the goals grows against the way of travel
				total += moveCost(move) * cost(extras[entered])
			}
			if total >= t.labels[to].cost() {
				continue
			}
			t.put(to, newLabel(total, move))
			open.push(total, int32(to))
			s.opened(to, total)
			if rest := other.labels[to]; rest != 0 && total+rest.cost() < best {
				best, meeting = total+rest.cost(), to
			}
		}
	}
	if meeting == nowhere {
		return nil
	}
	stops := s.trees[1].climb(meeting, &s.moves)
	slices.Reverse(stops)
	return append(stops, s.trees[0].climb(meeting, &s.moves)[1:]...)
}

// greedy always expands the cell that looks nearest to the goal, whatever it cost to get there.
func (s *search) greedy() []cell {
	if s.query.guided() {
		return s.guidedSearch(true)
	}
	h, t, start := s.estimator(), s.trees[0].reset(s.span()), s.point(s.start)
	t.put(s.start, newLabel(0, 0))
	s.opened(s.start, h.from(int32(start.X), int32(start.Y)))
	open := &nearestFirst{{item: int32(s.start)}}
	for open.Len() > 0 {
		c := cell(heap.Pop(open).(entry).item)
		if !s.expand(c) {
			return nil
		}
		if s.isGoal(c) {
			return t.climb(c, &s.moves)
		}
		at := s.point(c)
		for moves := s.movesFrom(c); moves != 0; moves &= moves - 1 {
			move := bits.TrailingZeros(moves) & 7
			if to := c + s.moves[move]; t.labels[to] == 0 {
				t.put(to, newLabel(1, move))
				left := h.from(int32(at.X)+moveX[move], int32(at.Y)+moveY[move])
				heap.Push(open, entry{key: left, item: int32(to)})
				s.opened(to, left)
			}
		}
	}
	return nil
}

// nearestFirst is the heap of a greedy search, whose keys rise and fall and so cannot go in an openList.
type nearestFirst []entry

func (h nearestFirst) Len() int      { return len(h) }
func (h nearestFirst) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *nearestFirst) Push(e any)   { *h = append(*h, e.(entry)) }

func (h nearestFirst) Less(i, j int) bool {
	return h[i].key < h[j].key || h[i].key == h[j].key && h[i].item < h[j].item
}

func (h *nearestFirst) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
