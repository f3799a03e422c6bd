// Package maze holds rectangular maps of wall and floor, and what can be done with them: reading and writing
// them, generating them, walking them by hand or along a wall, and searching them for a route.
//
// Everything outside a map is wall. Every result keeps the maze as it was when the result was computed.
package maze

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"sync/atomic"

	"github.com/gridsh/gridsh/engine/textutil"
)

// maxCells is the most cells that a maze may have.
const maxCells = 1 << 28

var (
	errNoStart = errors.New("the maze has no start; mark one with S, or call set_start(x, y)")
	errNoGoal  = errors.New("the maze has no goal; mark one with G, or call set_goal(x, y)")
)

// A Maze is a map of wall and floor, with at most one start and any number of goals, all on floor.
// Entering a floor cell costs from 1 to 9.
// Any number of goroutines may read, clone and solve it, as long as none changes it.
type Maze struct {
	*floorPlan
	start cell   // nowhere when there is none
	goals []cell // in reading order; replaced, never edited, since clones share it

	terrain *terrain // nil when every cell costs 1
	carving []cell   // the floor in the order in which it was dug, if that was traced and no wall has changed since

	spare atomic.Pointer[workspace] // the last search's memory, for the next to take
}

// New returns a maze that is all floor, with no start and no goal.
func New(width, height int) (*Maze, error) {
	return FromRows(width, height, func(int) []uint64 { return nil })
}

// FromRows returns a maze with no start and no goal, that has a wall at x, y if bit x%64 of row(y)[x/64] is set.
// Past the end of a short row there is floor.
func FromRows(width, height int, row func(y int) []uint64) (*Maze, error) {
	m, err := solid(width, height)
	if err != nil {
		return nil, err
	}
	for y := range height {
		words := row(y)
		for x := 0; x < width; x += 32 {
			floor := uint64(1)<<min(32, width-x) - 1
			if x/64 < len(words) {
				floor &^= words[x/64] >> (x % 64)
			}
			m.floor.add(m.cellAt(x, y), floor)
		}
	}
	return m, nil
}

// solid returns a maze that is all wall.
func solid(width, height int) (*Maze, error) {
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	return &Maze{floorPlan: newFloorPlan(width, height)}, nil
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 {
		return fmt.Errorf("a maze must be at least 1x1, not %dx%d", width, height)
	}
	if width > maxCells/height {
		return fmt.Errorf("a %dx%d maze is past the limit of 2^28 cells", width, height)
	}
	return nil
}

// Width returns the number of columns.
func (m *Maze) Width() int { return m.width }

// Height returns the number of rows.
func (m *Maze) Height() int { return m.height }

// Check returns an error if x, y is off the map.
func (m *Maze) Check(x, y int) error {
	if !m.contains(x, y) {
		return fmt.Errorf("(%d, %d) is off the %dx%d maze: x must be from 0 to %d, and y from 0 to %d", x, y, m.width, m.height, m.width-1, m.height-1)
	}
	return nil
}

// Wall reports whether x, y is a wall or off the map.
func (m *Maze) Wall(x, y int) bool {
	return !m.contains(x, y) || !m.floor.has(m.cellAt(x, y))
}

// SetWall builds or removes a wall. It refuses to bury the start or a goal.
func (m *Maze) SetWall(x, y int, wall bool) error {
	if err := m.Check(x, y); err != nil {
		return err
	}
	c := m.cellAt(x, y)
	switch {
	case wall != m.floor.has(c):
		return nil
	case c == m.start:
		return fmt.Errorf("(%d, %d) is the start; move the start before building a wall there", x, y)
	case m.isGoal(c):
		return fmt.Errorf("(%d, %d) is a goal; move the goal before building a wall there", x, y)
	}
	if m.shared.Load() {
		m.floorPlan = m.duplicate()
	}
	m.putCost(c, 1)
	m.floor.flip(c)
	m.carving = nil
	if w := m.spare.Load(); w != nil {
		w.wallChanged(x, y)
	}
	return nil
}

// Start returns the start, and whether there is one.
func (m *Maze) Start() (image.Point, bool) {
	if m.start == nowhere {
		return image.Point{}, false
	}
	return m.point(m.start), true
}

// Goals returns the goals in reading order.
func (m *Maze) Goals() []image.Point { return m.points(m.goals) }

// CheckGoal returns an error, which says how to set one, if the maze has no goal.
func (m *Maze) CheckGoal() error {
	if len(m.goals) == 0 {
		return errNoGoal
	}
	return nil
}

// SetStart moves the start to a floor cell, which then costs 1.
func (m *Maze) SetStart(x, y int) error {
	c, err := m.floorCell(image.Pt(x, y))
	if err == nil {
		m.putCost(c, 1)
		m.start = c
	}
	return err
}

// SetGoal makes a floor cell the only goal. It then costs 1.
func (m *Maze) SetGoal(x, y int) error {
	c, err := m.floorCell(image.Pt(x, y))
	if err == nil {
		m.putCost(c, 1)
		m.goals = []cell{c}
	}
	return err
}

// AddGoal makes a floor cell a goal, beside those that there are. It then costs 1.
func (m *Maze) AddGoal(x, y int) error {
	c, err := m.floorCell(image.Pt(x, y))
	if err != nil {
		return err
	}
	m.putCost(c, 1)
	if i, found := slices.BinarySearch(m.goals, c); !found {
		m.goals = slices.Insert(slices.Clip(m.goals), i, c)
	}
	return nil
}

// Clone returns an independent maze in constant time: walls and costs are copied only when one of the two changes them.
func (m *Maze) Clone() *Maze {
	m.shared.Store(true)
	if m.terrain != nil {
		m.terrain.shared.Store(true)
	}
	return &Maze{floorPlan: m.floorPlan, start: m.start, goals: m.goals, terrain: m.terrain, carving: m.carving}
}

// Equal reports whether two mazes have the same size, walls, costs, start and goals.
func (m *Maze) Equal(other *Maze) bool {
	return m.width == other.width && m.height == other.height && m.start == other.start &&
		slices.Equal(m.goals, other.goals) && slices.Equal(m.floor, other.floor) && slices.Equal(m.extras(), other.extras())
}

// Caption describes the maze in one line.
func (m *Maze) Caption() string {
	start, goal := "no start", "no goal"
	if m.start != nowhere {
		start = "start " + m.name(m.start)
	}
	if len(m.goals) == 1 {
		goal = "goal " + m.name(m.goals[0])
	} else if len(m.goals) > 1 {
		goal = textutil.Count(len(m.goals), "goal")
	}
	if m.weighted() {
		goal += ", with costs"
	}
	return fmt.Sprintf("maze %dx%d, %s, %s", m.width, m.height, start, goal)
}

func (m *Maze) isGoal(c cell) bool { return among(m.goals, c) }

// floorCell returns the cell at p, which must be floor.
func (m *Maze) floorCell(p image.Point) (cell, error) {
	if err := m.Check(p.X, p.Y); err != nil {
		return nowhere, err
	}
	if m.Wall(p.X, p.Y) {
		return nowhere, fmt.Errorf("(%d, %d) is inside a wall", p.X, p.Y)
	}
	return m.cellAt(p.X, p.Y), nil
}

// origin returns the floor cell at from, or the start when from is nil.
func (m *Maze) origin(from *image.Point) (cell, error) {
	if from != nil {
		return m.floorCell(*from)
	}
	if m.start == nowhere {
		return nowhere, errNoStart
	}
	return m.start, nil
}
