package maze

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/machine"
)

// ErrNoRoute is what Solve's error wraps when no goal can be reached. If the query was traced, that error also has
// the method Trace() *Trace, which returns the search that failed.
var ErrNoRoute = errors.New("no route")

// A Query says what to search for, and how. The zero Query asks for a shortest route from the start to the
// nearest goal.
type Query struct {
	// Algorithm is one of Solvers, or empty for the fastest that gives a shortest route.
	Algorithm string
	// From and To stand in for the start and the goals.
	From, To *image.Point
	// Diagonal allows diagonal moves, which cost √2 and may not cut the corner of a wall.
	Diagonal bool
	// Trace records the search, for Route.Visited and Route.Picture.
	Trace bool
	// Heuristic is manhattan, octile, euclidean or zero, for astar and greedy. If it is empty they take the first
	// of those that never overestimates.
	Heuristic string
	// Estimate is a heuristic of the caller's own. Its error ends the search.
	Estimate func(x, y int) (float64, error)
	// Weight multiplies astar's heuristic. Above 1, a route may cost that many times the least.
	Weight *float64
}

type solver struct {
	name string
	// run returns the stops of a route from the goal back to the start, or nil.
	run func(*search) []cell
	// noDiagonals says why the algorithm cannot take diagonal moves, if it cannot.
	noDiagonals string
}

var solvers = [...]solver{
	{"bfs", (*search).breadthFirst, "it counts every move as 1"},
	{"dfs", (*search).depthFirst, ""},
	{"dijkstra", (*search).dijkstra, ""},
	{"astar", (*search).aStar, ""},
	{"greedy", (*search).greedy, ""},
	{"bidirectional", (*search).bidirectional, ""},
	{"jps", (*search).jumpPoints, ""},
	{"dead_end_filling", (*search).fillDeadEnds, "it works on corridors"},
	{"tremaux", (*search).tremaux, "it marks the passages between neighbouring cells"},
}

// Solvers returns the names that Query.Algorithm takes.
func Solvers() []string {
	names := make([]string, len(solvers))
	for i, s := range solvers {
		names[i] = s.name
	}
	return names
}

// fewGoals is the most goals for which jump point search, which tries each in turn, is the best default.
const fewGoals = 16

func (q Query) solver(m *Maze) (solver, error) {
	name := q.Algorithm
	switch {
	case name != "":
	case q.guided() || m.weighted():
		name = "astar"
	case !q.Diagonal && q.To == nil:
		// A flood wins a lone query. One that brings its own goal is usually one of many, and there kept jumps win.
		name = "bfs"
	case len(m.goals) <= fewGoals:
		name = "jps"
	default:
		name = "astar"
	}
	i := slices.IndexFunc(solvers[:], func(s solver) bool { return s.name == name })
	if i < 0 {
		return solver{}, fmt.Errorf("unknown solver '%s'; the solvers are %s", name, strings.Join(Solvers(), ", "))
	}
	if why := solvers[i].noDiagonals; q.Diagonal && why != "" {
		return solver{}, fmt.Errorf("%s cannot take diagonal moves, since %s; try dijkstra, astar or jps", name, why)
	}
	if name == "jps" && m.weighted() {
		return solver{}, errors.New("jps cannot solve a maze with costs, since it jumps over cells unseen; try astar or dijkstra")
	}
	return solvers[i], q.checkHeuristic(name)
}

// noRoute is the error of a search that reached no goal.
type noRoute struct {
	from, to string
	trace    *Trace
}

func (e *noRoute) Error() string { return fmt.Sprintf("%v from %s to %s", ErrNoRoute, e.from, e.to) }
func (e *noRoute) Unwrap() error { return ErrNoRoute }
func (e *noRoute) Trace() *Trace { return e.trace }

// Solve searches for a route. Its result depends only on the maze and the query, though a second query on the
// same walls is faster, since the maze keeps the search's memory.
func (m *Maze) Solve(ctx context.Context, q Query) (*Route, error) {
	posed, err := m.posed(q)
	if err != nil {
		return nil, err
	}
	solver, err := q.solver(posed)
	if err != nil {
		return nil, err
	}
	s := &search{Maze: posed, workspace: m.spare.Swap(nil), ctx: ctx, query: q, diagonal: q.Diagonal}
	if q.Trace {
		s.trace = posed.Trace()
		s.trace.name, s.trace.ended = solver.name, true
	}
	if s.workspace == nil {
		s.workspace = new(workspace)
	}
	for move := range s.moves {
		s.moves[move] = cell(moveX[move]) + cell(moveY[move])*m.stride
	}
	stops := solver.run(s)
	if m.floorPlan == posed.floorPlan { // or else the caller's heuristic has changed a wall
		m.spare.Store(s.workspace)
	}
	if s.err != nil {
		return nil, s.err
	}
	if stops == nil {
		target := "any goal"
		if len(posed.goals) == 1 {
			target = m.name(posed.goals[0])
		}
		return nil, &noRoute{m.name(posed.start), target, s.trace}
	}
	slices.Reverse(stops)
	r := &Route{maze: posed, algorithm: solver.name, stops: stops, expanded: s.expanded, trace: s.trace}
	r.measure()
	return r, nil
}

// posed returns a clone of the maze whose start and goals are those of the query. They keep their costs.
func (m *Maze) posed(q Query) (*Maze, error) {
	start, err := m.origin(q.From)
	if err != nil {
		if q.From != nil {
			err = fmt.Errorf("from: %w", err)
		}
		return nil, err
	}
	posed := m.Clone()
	posed.start = start
	if q.To != nil {
		goal, err := m.floorCell(*q.To)
		if err != nil {
			return nil, fmt.Errorf("to: %w", err)
		}
		posed.goals = []cell{goal}
	}
	return posed, posed.CheckGoal()
}

// A search is one query in progress.
type search struct {
	*Maze
	*workspace
	ctx      context.Context
	query    Query
	diagonal bool
	moves    [8]cell // what each move adds to a cell

	expanded int
	claimed  int    // the value of expanded when memory was last claimed
	trace    *Trace // nil unless the query asks for one
	err      error
}

// expand counts a cell as examined, and reports whether the search may go on.
func (s *search) expand(c cell) bool {
	s.expanded++
	return s.trace == nil && s.expanded%pollEvery != 0 || s.record(c)
}

func (s *search) record(c cell) bool {
	if s.trace != nil {
		s.trace.visit(c, 0)
	}
	return s.running()
}

// opened records, if the search is traced, that a cell has joined the frontier with the given label.
func (s *search) opened(c cell, label cost) {
	if s.trace != nil {
		s.recordOpen(c, label)
	}
}

func (s *search) openedUnlabeled(c cell) {
	if s.trace != nil {
		s.trace.open(c, 0)
	}
}

func (s *search) recordOpen(c cell, label cost) { s.trace.open(c, numberTag(label.moves())) }

// A search's lists grow as it goes. Now and then it claims what their next move to larger ones may take.
const (
	claimEvery = 1 << 16 // cells expanded, and a sixteenth more
	listBytes  = 12      // for each of them
)

// running reports whether the search is still wanted.
func (s *search) running() bool {
	if s.expanded >= s.claimed+s.claimed/16+claimEvery {
		s.claimed = s.expanded
		machine.Claim(listBytes * int64(s.expanded))
	}
	machine.Claim(0)
	s.err = s.ctx.Err()
	return s.err == nil
}

// movesFrom returns a bit for each move that the query allows from c.
func (s *search) movesFrom(c cell) uint {
	if s.diagonal {
		return s.legalMoves(c)
	}
	return s.legalMoves(c) & 0xf
}

func (s *search) estimator() estimator {
	e := newEstimator(s.point(s.goals[0]), s.diagonal)
	for _, goal := range s.goals[1:] {
		e.include(s.point(goal))
	}
	return e
}
