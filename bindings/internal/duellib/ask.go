package duellib

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/interp/api"
)

func (l *library) declareAsk() {
	l.module.Func("ask", "Have a bot choose one move for the player on turn, under a match's budgets, and show what it prints. "+
		"A failure is raised with the bot's traceback. Only a Lua bot counts instructions.",
		api.Arg("bot", botKind()),
		api.Arg("game", l.Game.Kind()),
		api.Option("seed", api.Seed, "fixes the bot's random choices"),
		budgetOptions(),
		api.Returns("string", "direction"), api.Returns("integer?", "instructions"),
		api.Example(`duel.ask(function(game) return game:moves()[1] end, duel.new{variant = "cycles"})`),
	).Do(l.ask)
}

// soloBot returns a bot whose output is shown, and the function that releases it.
func (l *library) soloBot(c *api.Call, e *entrant, b budgets) (bot bots.Bot, release func(), err error) {
	f, err := l.newField(c, []*entrant{e}, b)
	switch {
	case err != nil:
		return nil, nil, err
	case e.human:
		return nil, nil, errNoPerson
	case e.broken != nil:
		return nil, nil, fmt.Errorf("cannot load %s", e.complaint())
	}
	f.echo = sandbox.CleanWriter{To: c.Registry.Terminal.Out}
	players, stop := f.players()
	return players[0], func() {
		stop()
		f.close()
	}, nil
}

// instructionsOf returns what a bot's last move took, or nil if it does not count them.
func instructionsOf(bot bots.Bot) lua.LValue {
	if counted, ok := bot.(interface{ Used() int64 }); ok {
		return api.Int(counted.Used())
	}
	return lua.LNil
}

func (l *library) ask(c *api.Call) error {
	e, game := api.Get[*entrant](c, "bot"), api.Get[*duel.Game](c, "game")
	if game.Over() {
		return errors.New("the game is over")
	}
	bot, release, err := l.soloBot(c, e, budgetsOf(c))
	if err != nil {
		return err
	}
	defer release()
	g := asSeenBy(game, game.Turn())
	g.SetTags(duel.Tags{})
	var d duel.Direction
	defer bot.End()
	err = bot.Begin(c.Context(), g, c.Seed())
	if err == nil {
		d, err = bot.Move(c.Context(), g)
	}
	if fault, ok := errors.AsType[*bots.Fault](err); ok {
		return errors.New(strings.TrimSpace(e.name + " " + fault.Why + "\n" + fault.Output))
	}
	if err != nil {
		return err
	}
	return c.Return(api.Str(d.String()), instructionsOf(bot))
}
