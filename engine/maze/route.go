package maze

import (
	"fmt"
	"image"
	"math"
)

// A Route is a way from one cell to another, and an account of the search that found it.
type Route struct {
	maze                 *Maze
	algorithm            string
	stops                []cell // each joined to the next by a straight or a diagonal line
	straights, diagonals int
	expanded             int
	visited              []cell
}

// measure counts the moves between the stops.
func (r *Route) measure() {
	from := r.maze.point(r.stops[0])
	for _, stop := range r.stops[1:] {
		to := r.maze.point(stop)
		dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
		r.diagonals += min(dx, dy)
		r.straights += abs(dx - dy)
		from = to
	}
}

func abs(n int) int { return max(n, -n) }

// Algorithm returns the name of the solver that found the route.
func (r *Route) Algorithm() string { return r.algorithm }

// Length returns the cost of the route: 1 for each straight move and √2 for each diagonal one.
func (r *Route) Length() float64 {
	// The conversion forbids a fused multiply-add, whose rounding would differ between machines.
	return float64(r.straights) + float64(float64(r.diagonals)*math.Sqrt2)
}

// Moves returns the number of moves, which is one less than the cells of the path.
func (r *Route) Moves() int { return r.straights + r.diagonals }

// Expanded returns the number of cells that the search examined.
func (r *Route) Expanded() int { return r.expanded }

// Path returns every cell of the route, both ends included.
func (r *Route) Path() []image.Point {
	path := make([]image.Point, 0, r.Moves()+1)
	r.retrace(func(c cell) { path = append(path, r.maze.point(c)) })
	return path
}

// Traced reports whether the query asked for the search to be recorded.
func (r *Route) Traced() bool { return r.visited != nil }

// Visited returns the expanded cells in order, if the search was traced.
func (r *Route) Visited() []image.Point { return r.maze.points(r.visited) }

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
	size := plural(r.Moves(), "move")
	if r.diagonals > 0 {
		size = fmt.Sprintf("length %.3f in %s", r.Length(), size)
	}
	return fmt.Sprintf("route of %s; %s expanded %s", size, r.algorithm, plural(r.expanded, "cell"))
}
