package maze

import (
	"fmt"
	"image"

	"github.com/gridsh/gridsh/engine/textutil"
)

// A Route is a way from one cell to another, and an account of the search that found it.
type Route struct {
	maze      *Maze
	algorithm string
	stops     []cell // each joined to the next by a straight or a diagonal line
	moves     int
	length    length
	expanded  int
	trace     *Trace // nil unless the query asked for one
}

// measure counts the moves between the stops, and what they cost.
func (r *Route) measure() {
	m := r.maze
	from := m.point(r.stops[0])
	for _, stop := range r.stops[1:] {
		to := m.point(stop)
		dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
		sum := max(dx, dy)
		r.moves += sum
		if m.weighted() {
			for at := to; at != from; at = at.Add(toward(to, from)) {
				sum += m.Cost(at.X, at.Y) - 1
			}
		}
		r.length.add(sum, dx == dy)
		from = to
	}
}

func abs(n int) int { return max(n, -n) }

// Algorithm returns the name of the solver that found the route.
func (r *Route) Algorithm() string { return r.algorithm }

// Length returns the cost of the route: that of each cell entered, times √2 for a diagonal move.
func (r *Route) Length() float64 { return r.length.value() }

// Moves returns the number of moves, which is one less than the cells of the path.
func (r *Route) Moves() int { return r.moves }

// Expanded returns the number of cells that the search examined.
func (r *Route) Expanded() int { return r.expanded }

// Path returns every cell of the route, both ends included.
func (r *Route) Path() []image.Point {
	path := make([]image.Point, 0, r.Moves()+1)
	r.retrace(func(c cell) { path = append(path, r.maze.point(c)) })
	return path
}

// Traced reports whether the query asked for the search to be recorded.
func (r *Route) Traced() bool { return r.trace != nil }

// Visited returns the expanded cells in order, if the search was traced.
func (r *Route) Visited() []image.Point {
	if r.trace == nil {
		return []image.Point{}
	}
	visited := make([]image.Point, 0, r.trace.visits)
	for _, e := range r.trace.events {
		if e.at < 0 {
			visited = append(visited, r.maze.point(-e.at))
		}
	}
	return visited
}

func (r *Route) retrace(visit func(cell)) {
	at := r.stops[0]
	visit(at)
	for _, stop := range r.stops[1:] {
		move := toward(r.maze.point(at), r.maze.point(stop))
		step := cell(move.X) + cell(move.Y)*r.maze.stride
		for at != stop {
			at += step
			visit(at)
		}
	}
}

// String returns the map with a * on each cell between the ends of the route.
func (r *Route) String() string {
	s := r.maze.sheet()
	r.retrace(func(c cell) { s.put(c, '*') })
	return s.withEnds().String()
}

// Caption describes the route in one line.
func (r *Route) Caption() string {
	size := r.length.describe(r.moves, r.maze.weighted())
	return fmt.Sprintf("route of %s; %s expanded %s", size, r.algorithm, textutil.Count(r.expanded, "cell"))
}
