package maze

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"math"

	"github.com/gridsh/gridsh/engine/textutil"
)

// A length is a cost kept exactly: so much for straight moves, and so much, times √2, for diagonal ones.
type length struct{ straight, diagonal int }

func (l *length) add(cost int, diagonal bool) {
	if diagonal {
		l.diagonal += cost
	} else {
		l.straight += cost
	}
}

func (l length) value() float64 {
	// The conversion forbids a fused multiply-add, whose rounding would differ between machines.
	return float64(l.straight) + float64(float64(l.diagonal)*math.Sqrt2)
}

// describe says how far a path of so many moves goes.
func (l length) describe(moves int, weighted bool) string {
	word := "length"
	if weighted {
		word = "cost"
	}
	switch {
	case l.diagonal > 0:
		return fmt.Sprintf("%s %.3f in %s", word, l.value(), textutil.Count(moves, "move"))
	case weighted:
		return fmt.Sprintf("%s %d in %s", word, l.straight, textutil.Count(moves, "move"))
	}
	return textutil.Count(moves, "move")
}

// clockwise lists the eight moves from north.
var clockwise = [8]int{0, 4, 1, 5, 2, 6, 3, 7}

// Neighbors yields each floor cell that is one move from x, y, clockwise from north, with the cost of that move.
// It yields nothing for a place off the map.
func (m *Maze) Neighbors(x, y int, diagonal bool) iter.Seq2[image.Point, float64] {
	return func(yield func(image.Point, float64) bool) {
		if !m.contains(x, y) {
			return
		}
		legal := m.legalMoves(m.cellAt(x, y))
		if !diagonal {
			legal &= 0xf
		}
		for _, move := range clockwise {
			if legal>>move&1 == 0 {
				continue
			}
			to := image.Pt(x+int(moveX[move]), y+int(moveY[move]))
			var l length
			l.add(m.costOf(m.cellAt(to.X, to.Y)), move >= 4)
			if !yield(to, l.value()) {
				return
			}
		}
	}
}

// CheckPath returns the cost of a path that runs from the start to a goal. For any other it returns a fault, which
// says what is wrong at which step; the first point is step 1. Of the query it heeds From, To and Diagonal, and
// err is for a query that cannot be asked.
func (m *Maze) CheckPath(path []image.Point, q Query) (cost float64, fault, err error) {
	posed, err := m.posed(q)
	if err != nil {
		return 0, nil, err
	}
	l, fault := posed.measure(path, q.Diagonal)
	return l.value(), fault, nil
}

// measure returns the length of a path from the start to a goal, or what is wrong with it.
func (m *Maze) measure(path []image.Point, diagonal bool) (length, error) {
	if len(path) == 0 {
		return length{}, errors.New("the path is empty")
	}
	first, last := path[0], path[len(path)-1]
	if m.start != nowhere && first != m.point(m.start) {
		hint := ""
		if last == m.point(m.start) {
			hint = "; it runs backwards"
		}
		return length{}, fmt.Errorf("step 1: the path begins at %s, and the start is %s%s", pointName(first), m.name(m.start), hint)
	}
	var l length
	for i, to := range path[1:] {
		from := path[i]
		if err := m.checkMove(from, to, diagonal); err != nil {
			return length{}, fmt.Errorf("step %d: %w", i+2, err)
		}
		l.add(m.Cost(to.X, to.Y), from.X != to.X && from.Y != to.Y)
	}
	if m.goals != nil && !m.isGoal(m.cellAt(last.X, last.Y)) {
		return length{}, fmt.Errorf("step %d: the path ends at %s, which is not a goal", len(path), pointName(last))
	}
	return l, nil
}

func (m *Maze) checkMove(from, to image.Point, diagonal bool) error {
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	switch {
	case !m.contains(to.X, to.Y):
		return fmt.Errorf("%s is off the %dx%d maze", pointName(to), m.width, m.height)
	case m.Wall(to.X, to.Y):
		return fmt.Errorf("%s is a wall", pointName(to))
	case from == to:
		return fmt.Errorf("%s comes twice in a row", pointName(to))
	case dx > 1 || dy > 1:
		return fmt.Errorf("%s is not next to %s", pointName(to), pointName(from))
	case dx+dy == 1:
		return nil
	case !diagonal:
		return fmt.Errorf("the move from %s to %s is diagonal", pointName(from), pointName(to))
	case m.Wall(from.X, to.Y) || m.Wall(to.X, from.Y):
		return fmt.Errorf("the move from %s to %s cuts the corner of a wall", pointName(from), pointName(to))
	}
	return nil
}
