package maze

import (
	"container/heap"
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// metrics has the heuristics that Query.Heuristic names, as functions of the columns and rows left to cross.
// The conversions forbid a fused multiply-add, whose rounding would differ between machines.
var metrics = map[string]func(dx, dy float64) float64{
	"manhattan": func(dx, dy float64) float64 { return dx + dy },
	"octile":    func(dx, dy float64) float64 { return math.Abs(dx-dy) + float64(min(dx, dy)*math.Sqrt2) },
	"euclidean": func(dx, dy float64) float64 { return math.Sqrt(float64(dx*dx) + float64(dy*dy)) },
	"zero":      func(_, _ float64) float64 { return 0 },
}

// guided reports whether the query says anything of a heuristic.
func (q Query) guided() bool { return q.Heuristic != "" || q.Estimate != nil || q.Weight != nil }

func (q Query) checkHeuristic(algorithm string) error {
	switch {
	case q.Weight != nil && algorithm != "astar":
		return fmt.Errorf("%s takes no weight; only astar does", algorithm)
	case q.guided() && algorithm != "astar" && algorithm != "greedy":
		return fmt.Errorf("%s takes no heuristic; only astar and greedy do", algorithm)
	case q.Heuristic != "" && q.Estimate != nil:
		return errors.New("give a heuristic by name or as a function, not both")
	case q.Heuristic != "" && metrics[q.Heuristic] == nil:
		return fmt.Errorf("unknown heuristic '%s'; the heuristics are manhattan, octile, euclidean and zero", q.Heuristic)
	case q.Weight != nil && !(*q.Weight >= 0 && *q.Weight <= math.MaxFloat64):
		return fmt.Errorf("the weight must be 0 or more, not %g", *q.Weight)
	}
	return nil
}

// heuristic returns the query's estimate of the cost from a cell to the nearest goal. A named one measures to the
// smallest rectangle around the goals.
func (s *search) heuristic() func(x, y int) (float64, error) {
	if s.query.Estimate != nil {
		return s.query.Estimate
	}
	metric, goals := metrics["manhattan"], s.estimator()
	if s.query.Heuristic != "" {
		metric = metrics[s.query.Heuristic]
	} else if s.diagonal {
		metric = metrics["octile"]
	}
	return func(x, y int) (float64, error) {
		dx, dy := goals.offsets(int32(x), int32(y))
		return metric(float64(dx), float64(dy)), nil
	}
}

// guidedSearch is A*, or else greedy search, with the query's own heuristic. Nothing is known of that, so the keys
// may rise and fall, and a cheaper way to an expanded cell may turn up. A* then expands the cell again, which keeps
// it exact for any heuristic that never overestimates. Weighted A* has given up exactness, and does not.
func (s *search) guidedSearch(greedy bool) []cell {
	weight := 1.0
	if s.query.Weight != nil {
		weight = *s.query.Weight
	}
	estimate, t, open := s.heuristic(), s.trees[0].reset(s.span()), new(lowestFirst)
	arrivals := 0
	reach := func(c cell, total cost, move int) bool {
		at := s.point(c)
		left, err := estimate(at.X, at.Y)
		if err != nil {
			s.err = err
			return false
		}
		key, shown := total.moves(), total.moves()
		if greedy {
			key, shown = left, left
		} else if weight > 0 {
			key += float64(weight * left)
		}
		arrivals++
		t.put(c, newLabel(total, move))
		heap.Push(open, candidate{key, arrivals, c})
		if s.trace != nil {
			s.trace.open(c, numberTag(shown))
		}
		return true
	}
	if !reach(s.start, 0, 0) {
		return nil
	}
	for open.Len() > 0 {
		c := heap.Pop(open).(candidate).at
		if t.labels[c].settled() {
			continue
		}
		t.labels[c] |= settledBit
		if !s.expand(c) {
			return nil
		}
		if s.isGoal(c) {
			return t.climb(c, &s.moves)
		}
		for moves := s.movesFrom(c); moves != 0; moves &= moves - 1 {
			move := bits.TrailingZeros(moves) & 7
			to := c + s.moves[move]
			old, total := t.labels[to], t.labels[c].cost()+moveCost(move)*cost(s.costOf(to))
			closed := greedy && old != 0 || weight > 1 && old.settled()
			if total < old.cost() && !closed && !reach(to, total, move) {
				return nil
			}
		}
	}
	return nil
}

type candidate struct {
	key     float64
	arrival int
	at      cell
}

// lowestFirst is a heap of candidates. Of equal keys the latest comes out first, as from an openList.
type lowestFirst []candidate

func (h lowestFirst) Len() int      { return len(h) }
func (h lowestFirst) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *lowestFirst) Push(c any)   { *h = append(roomForOne(*h, 24), c.(candidate)) }

func (h lowestFirst) Less(i, j int) bool {
	return h[i].key < h[j].key || h[i].key == h[j].key && h[i].arrival > h[j].arrival
}

func (h *lowestFirst) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
