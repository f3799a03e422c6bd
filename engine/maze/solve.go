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

// ErrNoRoute is what Solve's error wraps when no goal can be reached.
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
	// Trace records the cells expanded, for Route.Visited.
	Trace bool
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

func (q Query) solver(goals int) (solver, error) {
	name := q.Algorithm
	switch {
	case name != "":
	case !q.Diagonal && q.To == nil:
		// A flood wins a lone query. One that brings its own goal is usually one of many, and there kept jumps win.
		name = "bfs"
	case goals <= fewGoals:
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
	return solvers[i], nil
}

// Solve searches for a route. Its result depends only on the maze and the query, though a second query on the
// same walls is faster, since the maze keeps the search's memory.
func (m *Maze) Solve(ctx context.Context, q Query) (*Route, error) {
	posed, err := m.posed(q)
	if err != nil {
		return nil, err
	}
	solver, err := q.solver(len(posed.goals))
	if err != nil {
		return nil, err
	}
	s := &search{Maze: posed, workspace: m.spare.Swap(nil), ctx: ctx, diagonal: q.Diagonal, trace: q.Trace}
	if s.workspace == nil {
		s.workspace = new(workspace)
	}
	for move := range s.moves {
		s.moves[move] = cell(moveX[move]) + cell(moveY[move])*m.stride
	}
	stops := solver.run(s)
	m.spare.Store(s.workspace)
	if s.err != nil {
		return nil, s.err
	}
	if stops == nil {
		target := "any goal"
		if len(posed.goals) == 1 {
			target = m.name(posed.goals[0])
		}
		return nil, fmt.Errorf("%w from %s to %s", ErrNoRoute, m.name(posed.start), target)
	}
	slices.Reverse(stops)
	r := &Route{maze: posed, algorithm: solver.name, stops: stops, expanded: s.expanded, visited: s.visited}
	r.measure()
	return r, nil
}

// posed returns a clone of the maze whose start and goals are those of the query.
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
		if err := posed.SetGoal(q.To.X, q.To.Y); err != nil {
			return nil, fmt.Errorf("to: %w", err)
		}
	}
	return posed, posed.CheckGoal()
}

// A search is one query in progress.
type search struct {
	*Maze
	*workspace
	ctx             context.Context
	diagonal, trace bool
	moves           [8]cell // what each move adds to a cell

	expanded int
	claimed  int // the value of expanded when memory was last claimed
	visited  []cell
	err      error
}

// expand counts a cell as examined, and reports whether the search may go on.
func (s *search) expand(c cell) bool {
	s.expanded++
	return !s.trace && s.expanded%pollEvery != 0 || s.record(c)
}

func (s *search) record(c cell) bool {
	if s.trace {
		s.visited = append(s.visited, c)
	}
	return s.running()
}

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
