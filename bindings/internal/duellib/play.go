package duellib

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
)

func openingOption(moves int) api.Param {
	return api.Option("opening", api.IntegerIn(0, tournament.MaxOpening), "random moves to make before the bots take over").Default(api.Int(moves))
}

func (l *library) declarePlay() {
	l.module.Func("play", "Have two bots play one game, and return it finished.",
		api.Arg("x", botKind()),
		api.Arg("o", botKind()),
		gameOptions(),
		api.Option("from", l.Game.Kind(), "a game to carry on from, in place of the options above; it is left as it is"),
		openingOption(0),
		api.Option("seed", api.Seed, "fixes the bots' random choices"),
		budgetOptions(),
		api.Option("on_move", api.Function, "called with a copy of the game after each bot's move"),
		api.Returns(l.Game.Class()),
		api.Example(`duel.play("voronoi", function(game) return game:moves()[1] end, {variant = "trails"})`),
	).Do(l.play)
}

func (l *library) play(c *api.Call) error {
	g, err := startingGame(c)
	if err != nil {
		return err
	}
	f, err := l.newField(c, []*entrant{api.Get[*entrant](c, "x"), api.Get[*entrant](c, "o")}, g)
	if err != nil {
		return err
	}
	defer f.close()
	if err := f.refusal(); err != nil {
		return err
	}
	players, release := f.players()
	defer release()
	if c.Has("on_move") {
		for i, player := range players {
			players[i] = watchedBot{player, func(next *duel.Game) error {
				_, err := c.Invoke(api.Get[*lua.LFunction](c, "on_move"), l.Game.New(next))
				return err
			}}
		}
	}
	if !c.Has("on_move") && f.entrants[0].function == nil && f.entrants[1].function == nil {
		c.Progress("playing", 0) // a function may be a person at the keyboard
	}
	chance := random.New(c.Seed())
	if g.Over() {
		return c.Return(l.Game.New(g))
	}
	g.SetTags(duel.Tags{}) // those of an earlier game would mislead the bots
	tournament.Open(g, c.Int("opening"), chance)
	stderr, err := tournament.Play(c.Context(), g, [2]bots.Bot(players), chance)
	if err != nil {
		return err
	}
	if stderr != "" {
		c.Warnf("%s forfeited; its output ended with:\n%s", f.entrants[g.Turn()].name, stderr)
	}
	g.SetTags(duel.Tags{X: f.entrants[duel.X].name, O: f.entrants[duel.O].name, Stderr: stderr})
	return c.Return(l.Game.New(g))
}

func startingGame(c *api.Call) (*duel.Game, error) {
	if !c.Has("from") {
		return newGame(c)
	}
	for _, name := range []string{"width", "height", "variant", "directions", "max_moves", "wrap", "arena", "keys"} {
		if c.Has(name) {
			return nil, fmt.Errorf("%s cannot be given with from, since that game has its own", name)
		}
	}
	return api.Get[*duel.Game](c, "from").Clone(), nil
}

// A watchedBot shows the outcome of each of its moves to a spectator.
type watchedBot struct {
	bots.Bot
	watch func(*duel.Game) error
}

func (b watchedBot) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	d, err := b.Bot.Move(ctx, g)
	if err != nil {
		return d, err
	}
	next := g.Clone()
	next.Advance(d)
	return d, b.watch(next)
}
