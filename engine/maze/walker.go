package maze

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/gridsh/gridsh/engine/textutil"
)

// A direction is one of the four ways to face.
type direction uint8

// The directions, clockwise.
const (
	north direction = iota
	east
	south
	west
)

func (d direction) String() string { return [...]string{"north", "east", "south", "west"}[d&3] }

// A Side is a direction relative to the way that a walker faces.
type Side uint8

// The sides, clockwise.
const (
	Ahead Side = iota
	Right
	Back
	Left
)

func (s Side) String() string { return [...]string{"ahead", "right", "back", "left"}[s&3] }

func (d direction) turned(s Side) direction { return (d + direction(s)) & 3 }

// footprints are the moves that someone has made from the start of a maze.
type footprints struct {
	maze  *Maze
	moves []direction
	extra int // what the moves have cost beyond 1 each
}

// Maze returns the maze as it was when the walk began.
func (f *footprints) Maze() *Maze { return f.maze.Clone() }

// Length returns the cost of the moves, which without costs is their number. Turns are free.
func (f *footprints) Length() int { return len(f.moves) + f.extra }

// Moves returns the number of moves, which is one less than the cells of the path.
func (f *footprints) Moves() int { return len(f.moves) }

// distance says how far the walk has gone.
func (f *footprints) distance() string {
	if f.maze.weighted() {
		return fmt.Sprintf("%s that cost %d", textutil.Count(len(f.moves), "move"), f.Length())
	}
	return textutil.Count(len(f.moves), "move")
}

// Path returns every cell stood on, in order, the start included.
func (f *footprints) Path() []image.Point {
	path := make([]image.Point, 0, len(f.moves)+1)
	f.retrace(func(c cell) { path = append(path, f.maze.point(c)) })
	return path
}

func (f *footprints) retrace(visit func(cell)) {
	at, steps := f.maze.start, f.maze.steps()
	visit(at)
	for _, d := range f.moves {
		at += steps[d]
		visit(at)
	}
}

// sheet draws the maze with a space on each floor cell that was stood on.
func (f *footprints) sheet() sheet {
	s := f.maze.sheet()
	f.retrace(func(c cell) { s.put(c, ' ') })
	return s.withEnds()
}

// A Walker is moved through a maze one step at a time, and remembers where it has been.
type Walker struct {
	footprints
	at     cell
	facing direction
	fog    *fog // nil for a walker that is drawn on the whole maze
}

// Walker returns a walker on the start. It faces away from the edge that the start lies on, or north from inside.
func (m *Maze) Walker() (*Walker, error) {
	if m.start == nowhere {
		return nil, errNoStart
	}
	w := &Walker{footprints: footprints{maze: m.Clone()}, at: m.start}
	switch p := m.point(m.start); {
	case p.Y == 0:
		w.facing = south
	case p.Y == m.height-1:
		w.facing = north
	case p.X == 0:
		w.facing = east
	case p.X == m.width-1:
		w.facing = west
	}
	return w, nil
}

// Position returns the cell that the walker stands on.
func (w *Walker) Position() image.Point { return w.maze.point(w.at) }

// Facing returns the way that the walker faces.
func (w *Walker) Facing() string { return w.facing.String() }

// AtGoal reports whether the walker stands on a goal.
func (w *Walker) AtGoal() bool { return w.maze.isGoal(w.at) }

// Blocked reports whether there is a wall, or the edge of the map, on one side. In fog, the walker then knows that cell.
func (w *Walker) Blocked(side Side) bool {
	c := w.at + w.maze.steps()[w.facing.turned(side)]
	w.sense(c)
	return !w.maze.floor.has(c)
}

// Turn makes the walker face one of its sides.
func (w *Walker) Turn(side Side) { w.facing = w.facing.turned(side) }

// maxMoves bounds a walker's memory. A wall follower needs at most two moves for each cell.
const maxMoves = 4 * maxCells

// Forward moves one cell ahead. Into a wall, it fails and the walker stays.
func (w *Walker) Forward() error {
	if w.Blocked(Ahead) {
		return fmt.Errorf("walked into a wall, facing %s at %s", w.facing, w.maze.name(w.at))
	}
	if len(w.moves) == maxMoves {
		return errors.New("the walker has reached its limit of 2^30 moves")
	}
	w.moves = roomForOne(w.moves, 1)
	w.advance()
	w.extra += w.maze.costOf(w.at) - 1
	return nil
}

func (w *Walker) advance() {
	w.at += w.maze.steps()[w.facing]
	w.moves = append(w.moves, w.facing)
}

// Clone returns an independent walker with the same past.
func (w *Walker) Clone() *Walker {
	clone := *w
	clone.moves, clone.fog = slices.Clip(w.moves), w.fog.clone()
	return &clone
}

// String returns the map with a space on each cell stood on, and the walker as ^, >, v or <. Fog is ?.
func (w *Walker) String() string {
	s := w.sheet()
	if w.fog != nil {
		w.fog.cover(s)
		s = s.withEnds()
	}
	s.put(w.at, "^>v<"[w.facing])
	return s.String()
}

// Caption describes the walker in one line.
func (w *Walker) Caption() string {
	place := w.maze.name(w.at)
	if w.AtGoal() {
		place = "the goal " + place
	}
	return fmt.Sprintf("walker at %s, facing %s, after %s", place, w.facing, w.distance())
}

// A Walk is what came of keeping one hand on the wall.
type Walk struct {
	footprints
	hand   Side
	solved bool
}

// FollowWall walks from the start with the Left or Right hand on the wall, until it reaches a goal or is about
// to repeat itself. It can miss a goal that a search would find.
func (m *Maze) FollowWall(ctx context.Context, hand Side) (*Walk, error) {
	if hand != Left && hand != Right {
		return nil, fmt.Errorf("the hand must be left or right, not %s", hand)
	}
	w, err := m.Walker()
	if err != nil {
		return nil, err
	}
	if err := m.CheckGoal(); err != nil {
		return nil, err
	}
	seen := [4]cellSet{m.newSet(), m.newSet(), m.newSet(), m.newSet()} // by facing
	steps := m.steps()
	for n := 0; !w.AtGoal() && !seen[w.facing].has(w.at); n++ {
		if n%pollEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		seen[w.facing].set(w.at)
		switch {
		case m.floor.has(w.at + steps[w.facing.turned(hand)]):
			w.Turn(hand)
			w.advance()
		case m.floor.has(w.at + steps[w.facing]):
			w.advance()
		default:
			w.Turn(hand + Back)
		}
	}
	if m.weighted() {
		w.retrace(func(c cell) { w.extra += m.costOf(c) - 1 })
	}
	return &Walk{w.footprints, hand, w.AtGoal()}, nil
}

// Solved reports whether the walk ended on a goal.
func (w *Walk) Solved() bool { return w.solved }

// String returns the map with a space on each floor cell stood on.
func (w *Walk) String() string { return w.sheet().String() }

// Caption describes the walk in one line.
func (w *Walk) Caption() string {
	if w.solved {
		return fmt.Sprintf("the %s hand reaches the goal in %s", w.hand, w.distance())
	}
	return fmt.Sprintf("the %s hand circles after %s without reaching the goal", w.hand, w.distance())
}
