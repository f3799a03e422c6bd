// Package luabot plays duels through bots written in Lua: functions in the
// shell's own state, and files in sandboxed worker processes. It declares the
// part of the game object that both may use.
package luabot

import (
	"errors"
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

// A Host is a Lua state in which the game object is declared.
type Host struct {
	Game     api.Type[*duel.Game]
	registry *api.Registry
	meter    *sandbox.Meter
}

// Declare declares the game object, without what is out of a bot file's reach.
func Declare(r *api.Registry) *Host {
	h := &Host{registry: r, meter: sandbox.MeterOf(r)}
	h.Game = api.NewType[*duel.Game](r, "duel game", "A duel between X and O: its board, and the moves made so far.")
	h.declareQuestions()
	h.declareMoves()
	h.declareGeometry()
	h.declareSearch()
	return h
}

// A call into the engine costs a thinking bot about as many instructions as
// the Lua machine would run in the same time.
const (
	callCost            = 8
	tableCost           = 12
	bytesPerInstruction = 32 // copied
)

func (h *Host) instructionsLeft() lua.LValue {
	if left, running := h.meter.Left(); running {
		return api.Int(left)
	}
	return lua.LNumber(math.Inf(1))
}

// costed has a method pay for its work before doing it.
func (h *Host) costed(cost func(*duel.Game) int, body func(*api.Call, *duel.Game) error) func(*api.Call, *duel.Game) error {
	return func(c *api.Call, g *duel.Game) error {
		if err := h.meter.Charge(callCost + cost(g)); err != nil {
			return err
		}
		return body(c, g)
	}
}

// affords pays for a simple question on the quick path. If the budget cannot
// bear it, the method's ordinary body must run, to raise the error.
func (h *Host) affords() bool {
	left, running := h.meter.Left()
	return !running || left >= callCost && h.meter.Charge(callCost) == nil
}

func quick(*duel.Game) int     { return 0 }
func oneTable(*duel.Game) int  { return tableCost }
func copying(g *duel.Game) int { return tableCost + (g.Squares()+len(g.History()))/bytesPerInstruction }

var (
	playerKind = api.Kind[duel.Player]{
		Traits:  api.Traits{Want: `"X" or "O"`, Type: "string", Choices: func() []string { return []string{"X", "O"} }, Closed: true},
		Convert: toPlayer,
	}
	directionKind = api.Kind[duel.Direction]{
		Traits:  api.Traits{Want: "a direction", Type: "string", Choices: directionNames, Closed: true},
		Convert: toDirection,
	}
)

func toPlayer(_ *api.Call, v lua.LValue) (duel.Player, error) {
	switch v {
	case lua.LString("X"), lua.LString("x"):
		return duel.X, nil
	case lua.LString("O"), lua.LString("o"):
		return duel.O, nil
	}
	return 0, api.ErrKind
}

func directionNames() []string { return (^duel.DirectionSet(0)).Names() }

func toDirection(_ *api.Call, v lua.LValue) (duel.Direction, error) {
	name, ok := v.(lua.LString)
	if !ok {
		return 0, api.ErrKind
	}
	d, ok := parseDirection(name)
	if !ok {
		return 0, api.Unknown("direction", string(name), directionNames())
	}
	return d, nil
}

func parseDirection(name lua.LString) (duel.Direction, bool) {
	const longest = 32 // so that a huge string costs no more than a short one
	if len(name) > longest {
		return 0, false
	}
	return duel.ParseDirection(string(name))
}

func directionValue(d duel.Direction) lua.LValue { return api.Str(d.String()) }

// OptionsTable returns the options as duel.new takes them.
func OptionsTable(o duel.Options) *lua.LTable {
	table := api.Table(
		api.F("width", api.Int(o.Width)), api.F("height", api.Int(o.Height)), api.F("variant", api.Str(o.Variant)),
		api.F("directions", api.Int(o.Directions)), api.F("max_moves", api.Int(o.MaxMoves)),
		api.F("wrap", lua.LBool(o.Wrap)), api.F("keys", api.Str(o.Keys)),
	)
	if o.Arena != nil {
		table.RawSetString("arena", api.List(o.Arena, api.Str))
	}
	if s := o.Starts; s != nil {
		table.RawSetString("starts", api.Table(api.F("X", api.Point(s[duel.X]).Table()), api.F("O", api.Point(s[duel.O]).Table())))
	}
	return table
}

func (h *Host) declareQuestions() {
	ask := func(name, doc, luaType string, cost func(*duel.Game) int, answer func(*duel.Game) lua.LValue) {
		h.Game.Method(name, doc, api.Returns(luaType), api.Example(`duel.new(3, 3):move("south"):`+name+`()`)).
			Do(h.costed(cost, func(c *api.Call, g *duel.Game) error { return c.Return(answer(g)) }))
	}
	ask("width", "The number of columns.", "integer", quick, func(g *duel.Game) lua.LValue { return api.Int(g.Width()) })
	ask("height", "The number of rows.", "integer", quick, func(g *duel.Game) lua.LValue { return api.Int(g.Height()) })
	ask("options", "The game's options with the defaults filled in, as duel.new takes them.",
		"{width: integer, height: integer, variant: string, directions: integer, max_moves: integer, wrap: boolean, keys: string, arena?: string[], starts?: {X: Point, O: Point}}",
		func(g *duel.Game) int { return 3*tableCost + len(g.Options().Arena) },
		func(g *duel.Game) lua.LValue { return OptionsTable(g.Options()) })
	ask("turn", `Who moves next: "X" or "O".`, "string", quick, func(g *duel.Game) lua.LValue { return api.Str(g.Turn().String()) })
	ask("moves", "The legal moves, clockwise from north. A finished game has none.", "string[]", oneTable,
		func(g *duel.Game) lua.LValue { return api.List(g.Moves().Names(), api.Str) })
	ask("history", "The moves made so far, X's first in each round.", "string[]",
		func(g *duel.Game) int { return tableCost + len(g.History()) },
		func(g *duel.Game) lua.LValue { return api.List(g.History(), directionValue) })
	ask("over", "Whether the game has ended.", "boolean", quick, func(g *duel.Game) lua.LValue { return lua.LBool(g.Over()) })
	ask("result", `Nil while playing. Then the winner ("X", "O" or "draw"), the reason (capture, collision, trapped, move_limit or forfeit), the number of moves, and for a forfeit why, and as stderr the end of the bot's output with any traceback.`,
		"{winner: string, reason: string, moves: integer, why: string?, stderr: string?}?", oneTable, resultTable)
	ask("budget", "The instructions left to the bot that is choosing a move; math.huge when none is.", "number", quick,
		func(*duel.Game) lua.LValue { return h.instructionsLeft() })
	ask("clone", "An independent copy.", h.Game.Class(), copying, func(g *duel.Game) lua.LValue { return h.Game.New(g.Clone()) })

	h.Game.Method("size", "The width and the height.",
		api.Returns("integer", "width", "height"),
		api.Example(`duel.new(4, 3):size()`),
	).Do(h.costed(quick, func(c *api.Call, g *duel.Game) error { return c.Return(api.Int(g.Width()), api.Int(g.Height())) }))

	h.Game.Method("__eq", "Whether two games have the same rules, the same cells and the same player to move.",
		api.Arg("other", h.Game.Kind()),
		api.Returns("boolean"),
		api.Example(`print(duel.new():move("south"):undo() == duel.new())`),
	).Do(h.costed(copying, func(c *api.Call, g *duel.Game) error {
		return c.Return(lua.LBool(g.Equal(api.Get[*duel.Game](c, "other"))))
	}))
}

func resultTable(g *duel.Game) lua.LValue {
	r, over := g.Result()
	if !over {
		return lua.LNil
	}
	table := api.Table(api.F("winner", api.Str(r.Winner.String())), api.F("reason", api.Str(r.Reason)), api.F("moves", api.Int(r.Moves)))
	if r.Reason == duel.Forfeit {
		table.RawSetString("why", api.Str(sandbox.OneLine(r.Why)))
		table.RawSetString("stderr", api.Str(term.Clean(g.Tags().Stderr)))
	}
	return table
}

// NotAMove is the error for a key that stands for no direction.
func NotAMove(key string, layout duel.Layout) error {
	letters := strings.Split(layout.Letters(), "")
	return fmt.Errorf("%s is not a move; the keys are %s, the number pad and the arrows", api.Quote(key), strings.Join(letters, " "))
}

func (h *Host) declareMoves() {
	h.Game.Method("move", "Move the token whose turn it is; in cycles the other player then has the moves that it had when the round began. An illegal move raises an error, and changes nothing.",
		api.Arg("direction", directionKind),
		api.Example(`duel.new(4, 4):move("southwest"):move("up")`),
	).Change(h.costed(quick, func(c *api.Call, g *duel.Game) error { return g.Move(api.Get[duel.Direction](c, "direction")) }))

	h.Game.Method("press", `Move by a key: a letter of the game's layout, a digit of the number pad, or an arrow such as "up".`,
		api.Arg("key", api.Text),
		api.Example(`duel.new(4, 4):press("z"):press("8")`),
	).Change(h.costed(quick, func(c *api.Call, g *duel.Game) error {
		key, layout := c.String("key"), g.Options().Keys
		d, ok := layout.Direction(key[:min(len(key), 8)])
		if !ok {
			return NotAMove(key, layout)
		}
		return g.Move(d)
	}))

	h.Game.Method("undo", "Take back the last move.",
		api.Example(`duel.new(4, 4):move("south"):undo()`),
	).Change(h.costed(quick, func(_ *api.Call, g *duel.Game) error {
		if !g.Undo() {
			return errors.New("there is no move to take back")
		}
		return nil
	}))

	h.Game.Method("after", "The game as it would be after a move.",
		api.Arg("direction", directionKind),
		api.Returns(h.Game.Class()),
		api.Example(`duel.new(4, 4):after("west")`),
	).Do(h.costed(copying, func(c *api.Call, g *duel.Game) error {
		next := g.Clone()
		if err := next.Move(api.Get[duel.Direction](c, "direction")); err != nil {
			return err
		}
		return c.Return(h.Game.New(next))
	}))

	h.Game.Method("__tostring", "The board in a frame.",
		api.Returns("string"),
		api.Example(`tostring(duel.new(4, 2))`),
	).Do(h.costed(func(g *duel.Game) int { return tableCost + g.Squares()/8 + g.Height() },
		func(c *api.Call, g *duel.Game) error { return c.Return(api.Str(g.String())) }))
}
