package duellib

import (
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/duellib/programbot"
	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/maze"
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
		api.Option("variant", api.Choice("variant", string(duel.Classic), string(duel.Trails)), "classic by default; with trails, each cell that a token leaves becomes a wall"),
		api.Option("directions", directions, "8 by default, but 4 with trails"),
		api.Option("max_moves", api.IntegerIn(1, duel.MaxMoveLimit), "moves in all before the game is drawn; width times height by default"),
		api.Option("wrap", api.Bool, "whether the edges join"),
		api.Option("arena", api.NewKind("a maze", "maze.Maze|string[]", toArena), `a maze to play in, from its start and goal; or rows of "#", " ", "X" and "O"`),
		api.Option("keys", api.Choice("layout", string(duel.Qwerty), string(duel.Azerty)), "the letters that press takes; qwerty by default"),
	}
}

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

func newGame(c *api.Call) (*duel.Game, error) {
	return duel.New(duel.Options{
		Width: c.Int("width"), Height: c.Int("height"), Variant: duel.Variant(c.String("variant")),
		Directions: c.Int("directions"), MaxMoves: c.Int("max_moves"), Wrap: c.Bool("wrap"),
		Keys: duel.Layout(c.String("keys")), Arena: api.Get[[]string](c, "arena"),
	})
}

// budgets are what a bot may use.
type budgets struct {
	Instructions int64   `json:"instructions"`
	Seconds      float64 `json:"seconds"`
	Memory       int64   `json:"memory"` // in bytes
}

func budgetOptions() api.Group {
	return api.Group{
		api.Option("instructions", api.IntegerIn(1, 1e15), "what a Lua bot may run for each move").Default(api.Int(5_000_000)),
		api.Option("seconds", api.NumberIn(0.001, 86400), "what an external program may take for each move").Default(api.Int(1)),
		api.Option("memory", api.Bytes, "what a bot file or an external program may hold: bytes, or a string with a unit").Default(api.Str("256MiB")),
	}
}

func budgetsOf(c *api.Call) budgets {
	return budgets{int64(c.Int("instructions")), c.Float("seconds"), api.Get[int64](c, "memory")}
}

func (b budgets) forPrograms() programbot.Limits {
	return programbot.Limits{Time: time.Duration(b.Seconds * float64(time.Second)), Memory: b.Memory}
}

func (b budgets) forFiles() sandbox.Limits {
	return sandbox.Limits{Instructions: b.Instructions, Seconds: b.Seconds, Memory: b.Memory}
}
