// Package duellib declares the Lua module duel: games, bots, matches and
// tournaments.
package duellib

import (
	"context"
	"fmt"
	"io"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/drawlib"
	"github.com/gridsh/gridsh/bindings/internal/duellib/luabot"
	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/solver"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
)

// library is the module's state in one Lua state.
type library struct {
	*luabot.Host
	module *api.Module
	solver solver.Solver

	matches     api.Type[matchReport]
	tournaments api.Type[tournamentReport]
}

// Declare declares the module.
func Declare(r *api.Registry) {
	l := &library{Host: luabot.Declare(r), module: r.Module("duel", "A game of pursuit for two, with bots, matches and tournaments.")}
	l.declareGames()
	l.declareTags()
	l.declareCommands(r)
	l.declareBots()
	l.declarePlay()
	l.declareAsk()
	l.declareReports(r)
	l.declareLogs(r)
	l.declareRerun()
	l.declareContests()
	l.declareCheck()
	l.declareRatings()
	l.declareRebuilding(r)
}

func (l *library) declareGames() {
	side := api.IntegerIn(1, duel.MaxCells)
	l.module.Func("new", "Start a game, by default with X top right and O bottom left.",
		api.Optional("width", side).OrOption(widthDoc),
		api.Optional("height", side).OrOption(heightDoc),
		ruleOptions(),
		api.Option("seed", api.Seed, "fixes random starts"),
		api.Returns(l.Game.Class()),
		api.Example(`duel.new{width = 6, height = 4, variant = "cycles", starts = "random"}`),
	).Do(func(c *api.Call) error {
		g, err := newBoard(c, api.Get[[]string](c, "arena"))
		if err == nil && startsOf(c).random {
			err = placeRandomly(g, random.New(c.Seed()))
		}
		if err != nil {
			return err
		}
		return c.Return(l.Game.New(g))
	})

	l.module.Func("load", "Read a game that was saved as .duel or .json.",
		api.Arg("path", api.Path),
		api.Returns(l.Game.Class()),
		api.Example("duel.new():move(\"south\"):save(\"game.duel\")\nprint(duel.load(\"game.duel\"))"),
	).Do(func(c *api.Call) error {
		g, err := api.Read(c, c.String("path"), duel.Read)
		if err != nil {
			return err
		}
		return c.Return(l.Game.New(g))
	})

	write := func(_ context.Context, w io.Writer, g *duel.Game) error { return g.Write(w) }
	drawlib.DeclareSave(l.Game, api.Example(`duel.play("safe", "random", {variant = "cycles"}):save("game.duel")`),
		drawlib.Format[*duel.Game]{Extension: ".duel", Write: write},
		drawlib.Format[*duel.Game]{Extension: ".json", Write: write},
		drawlib.Format[*duel.Game]{Extension: ".txt", Write: func(_ context.Context, w io.Writer, g *duel.Game) error {
			_, err := fmt.Fprintln(w, g)
			return err
		}},
	)

	l.Game.Method("solve", "How the game ends under perfect play: the winner, the moves still to come, and the best one now. Cycles cannot be solved.",
		api.Returns("{winner: string, moves: integer, best: string?}"),
		api.Example(`duel.new{directions = 4}:solve()`),
	).Do(func(c *api.Call, g *duel.Game) error {
		c.Progress("solving", 0)
		s, err := l.solver.Solve(c.Context(), g)
		if err != nil {
			return err
		}
		best := lua.LNil
		if s.Moves > 0 {
			best = api.Str(s.Best.String())
		}
		return c.Return(api.Table(api.F("winner", api.Str(s.Winner.String())), api.F("moves", api.Int(s.Moves)), api.F("best", best)))
	})
}

// declareTags declares what is known of a game that has been played. A bot is
// never told, so it cannot treat one opponent unlike another.
func (l *library) declareTags() {
	l.Game.Method("players", "The names of the bots that played the game, or nil if none did.",
		api.Returns("{X: string, O: string}?"),
		api.Example("local game = duel.play(\"voronoi\", \"safe\", {variant = \"cycles\"})\nprint(game:players().X)"),
	).Do(func(c *api.Call, g *duel.Game) error {
		tags := g.Tags()
		if tags.X == "" && tags.O == "" {
			return c.Return(lua.LNil)
		}
		return c.Return(api.Table(api.F("X", api.Str(sandbox.SafeName(tags.X))), api.F("O", api.Str(sandbox.SafeName(tags.O)))))
	})

	l.Game.Method("number", "The game's number in the log that it came from, or nil if it came from none.",
		api.Returns("integer?"),
		api.Example("duel.match(\"safe\", \"random\", {games = 4, log = \"match.jsonl\"})\nprint(duel.games(\"match.jsonl\")[3]:number())"),
	).Do(func(c *api.Call, g *duel.Game) error {
		if number := g.Tags().Number; number > 0 {
			return c.Return(api.Int(number))
		}
		return c.Return(lua.LNil)
	})
}
