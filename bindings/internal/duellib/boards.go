package duellib

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
)

const (
	widthDoc  = "cells across; 10 by default"
	heightDoc = "cells down; 10 by default"
)

// gameOptions are those of duel.new, for the functions that make their own games.
func gameOptions() api.Group {
	side := api.IntegerIn(1, duel.MaxCells)
	return api.Group{api.Option("width", side, widthDoc), api.Option("height", side, heightDoc), ruleOptions()}
}

func ruleOptions() api.Group {
	directions := api.NewKind("4 or 8", "integer", func(_ *api.Call, v lua.LValue) (int, error) {
		if n, _ := v.(lua.LNumber); n == 4 || n == 8 {
			return int(n), nil
		}
		return 0, api.ErrKind
	})
	return api.Group{
		api.Option("variant", api.Choice("variant", string(duel.Classic), string(duel.Trails), string(duel.Cycles)),
			"classic by default; with trails, each cell that a token leaves becomes a wall; in cycles, both also move at once"),
		api.Option("directions", directions, "8 in the classic game, and otherwise 4"),
		api.Option("max_moves", api.IntegerIn(1, duel.MaxMoveLimit), "moves in all before the game is drawn; width times height by default"),
		api.Option("wrap", api.Bool, "whether the edges join"),
		api.Option("arena", arenaKind(), `a maze to play in, from its start and goal; or rows of "#", " ", "X" and "O"`),
		api.Option("starts", startsKind(), `"random", "fixed" (the corners, or the arena's marks), or a point for each player; `+
			"fixed by default, but random in a match or a tournament of cycles on a board with no marks"),
		api.Option("keys", api.Choice("layout", string(duel.Qwerty), string(duel.Azerty)), "the letters that press takes; qwerty by default"),
	}
}

func arenasOption() api.Param {
	return api.Option("arenas", api.ListOf(arenaKind()), "several arenas, which pairs of games take in turn")
}

func arenaKind() api.Kind[[]string] { return api.NewKind("a maze", "maze.Maze|string[]", toArena) }

func toArena(c *api.Call, v lua.LValue) ([]string, error) {
	m, ok := api.As[*maze.Maze](v)
	if !ok {
		rows, err := api.ListOf(api.Text).Convert(c, v)
		if err == nil && len(rows) == 0 {
			err = api.ErrKind
		}
		return rows, err
	}
	if err := duel.CheckSize(m.Width(), m.Height()); err != nil {
		return nil, err
	}
	start, hasStart := m.Start()
	rows, row := make([]string, m.Height()), make([]byte, m.Width())
	goals := m.Goals()
	for y := range rows {
		for x := range row {
			switch {
			case m.Wall(x, y):
				row[x] = '#'
			case hasStart && start.X == x && start.Y == y:
				row[x] = 'X'
			case len(goals) > 0 && goals[0].X == x && goals[0].Y == y:
				row[x] = 'O'
			default:
				row[x] = ' '
			}
		}
		rows[y] = string(row)
	}
	return rows, nil
}

// A startsChoice is the option "starts".
type startsChoice struct {
	random bool
	points *duel.Starts
}

func startsKind() api.Kind[startsChoice] {
	const luaType = "string|{X: Point, O: Point}"
	names := api.Choice("kind of starts", "random", "fixed")
	points := api.Fields("starts", luaType, func(c *api.Call) (startsChoice, error) {
		x, o := api.Get[api.Point](c, "X"), api.Get[api.Point](c, "O")
		return startsChoice{points: &duel.Starts{image.Point(x), image.Point(o)}}, nil
	}, api.Option("X", api.XY, "").Needed(), api.Option("O", api.XY, "").Needed())
	return api.NewKind(`"random", "fixed" or {X = point, O = point}`, luaType, func(c *api.Call, v lua.LValue) (startsChoice, error) {
		if v.Type() == lua.LTTable {
			return points.Convert(c, v)
		}
		name, err := names.Convert(c, v)
		return startsChoice{random: name == "random"}, err
	}).Suggesting(names.Choices)
}

func startsOf(c *api.Call) startsChoice { return api.Get[startsChoice](c, "starts") }

// newBoard makes a game by the call's options, but draws no starts.
func newBoard(c *api.Call, arena []string) (*duel.Game, error) {
	return duel.New(duel.Options{
		Width: c.Int("width"), Height: c.Int("height"), Variant: duel.Variant(c.String("variant")),
		Directions: c.Int("directions"), MaxMoves: c.Int("max_moves"), Wrap: c.Bool("wrap"),
		Keys: duel.Layout(c.String("keys")), Arena: arena, Starts: startsOf(c).points,
	})
}

// placeRandomly restarts a game from random starts.
func placeRandomly(g *duel.Game, chance *random.Source) error {
	starts, err := g.RandomStarts(chance)
	if err != nil {
		return err
	}
	return g.Place(starts)
}

// A board is one of those on which a contest is played.
type board struct {
	*duel.Game
	randomStarts bool
}

// start returns a game to play on the board, which is always the same one.
func (b board) start() (*duel.Game, error) {
	g := b.Clone()
	if b.randomStarts {
		return g, placeRandomly(g, random.New(0))
	}
	return g, nil
}

// contestBoards makes the boards of a call that has arenasOption.
func contestBoards(c *api.Call) ([]board, error) {
	arenas := api.Get[[][]string](c, "arenas")
	switch {
	case !c.Has("arenas"):
		arenas = [][]string{api.Get[[]string](c, "arena")}
	case c.Has("arena"):
		return nil, errors.New("give arena or arenas, not both")
	case len(arenas) == 0:
		return nil, errors.New("the list of arenas is empty")
	}
	boards := make([]board, len(arenas))
	for i, arena := range arenas {
		b, err := contestBoard(c, arena)
		if err != nil && len(arenas) > 1 {
			return nil, fmt.Errorf("arena %d: %w", i+1, err)
		}
		if err != nil {
			return nil, err
		}
		boards[i] = b
	}
	return boards, nil
}

func contestBoard(c *api.Call, arena []string) (board, error) {
	g, err := newBoard(c, arena)
	if err != nil {
		return board{}, err
	}
	b := board{g, startsOf(c).random}
	if !c.Has("starts") && g.Cycles() {
		b.randomStarts = !slices.ContainsFunc(arena, func(row string) bool { return strings.ContainsAny(row, "XO") })
	}
	first, err := b.start()
	if err == nil && g.Cycles() && first.Over() {
		err = errors.New("there is no room for two starts: a player begins with no move")
	}
	return b, err
}

// asSeenBy returns a copy of the game as a player may see it. In cycles the
// round has not begun, and that player is on turn.
func asSeenBy(g *duel.Game, p duel.Player) *duel.Game {
	seen := g.Clone()
	if g.Cycles() && len(g.History())%2 == 1 {
		seen.Undo()
	}
	seen.Lead(p)
	return seen
}
