package duellib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/interp/api"
)

func (l *library) declareRerun() {
	const answerType = "{move: integer, logged: string?, answer: string?, instructions: integer?, why: string?, traceback: string?}"
	l.module.Func("rerun", "Put the positions of a logged game to a bot again, with that game's budgets and random numbers, and show what it prints. "+
		"The game follows the log whatever the bot answers, and stops if the bot fails.",
		api.Arg("log", api.Path),
		api.Arg("number", api.Positive),
		api.Arg("bot", botKind()),
		api.Option("player", api.Choice("player", "X", "O"), "whose side to take; by default that of the bot's namesake, or of the one that forfeited"),
		api.Option("on_move", api.Function, "called with each answer as it is given"),
		api.Returns(answerType+"[]", "answers"), api.Returns("string", "player"),
		api.Example("duel.match(\"safe\", \"random\", {variant = \"cycles\", games = 2, log = \"match.jsonl\"})\n"+
			`print(#duel.rerun("match.jsonl", 1, "safe"))`),
	).Do(l.rerun)
}

// rerun has a referee play the game again, which gives the same starts, opening
// and seeds. Both seats make the logged moves, and one also asks the bot.
func (l *library) rerun(c *api.Call) error {
	log, err := openGameLog(c.String("log"))
	if err != nil {
		return err
	}
	defer log.close()
	game, err := log.find(c.Context(), c.Int("number"))
	if err != nil {
		return err
	}
	e := api.Get[*entrant](c, "bot")
	bot, release, err := l.soloBot(c, e, log.terms.budgets)
	if err != nil {
		return err
	}
	defer release()
	side, err := sideToRerun(c.String("player"), e, game, log.terms)
	if err != nil {
		return err
	}
	answers := api.Table()
	logged := loggedBot{game}
	players := slices.Repeat([]bots.Bot{logged}, len(log.terms.Bots))
	players[slices.Index(log.terms.Bots, playerNames(game)[side])] = &rerunBot{logged: logged, bot: bot, tell: func(answer *lua.LTable) (err error) {
		answers.Append(answer)
		if c.Has("on_move") {
			_, err = c.Invoke(c.Value("on_move"), answer)
		}
		return err
	}}
	first, _ := log.terms.Board(0) // made when the log was opened
	if _, err := tournament.NewReferee(&log.terms.Plan, first, log.Seed, players).Play(c.Context(), c.Int("number")-1); err != nil {
		return err
	}
	return c.Return(answers, api.Str(side.String()))
}

func (log *gameLog) find(ctx context.Context, number int) (game *duel.Game, err error) {
	err = log.each(ctx, func(record tournament.Record) (stop bool, err error) {
		if record.Number == number {
			game, err = log.replay(record)
		}
		return record.Number >= number, err
	})
	if err == nil && game == nil {
		err = fmt.Errorf("%s has no game %d", log.path, number)
	}
	return game, err
}

func playerNames(g *duel.Game) [2]string { return [2]string{g.Tags().X, g.Tags().O} }

// sideToRerun takes the first clue that fits just one of the players.
func sideToRerun(asked string, e *entrant, game *duel.Game, t *terms) (duel.Player, error) {
	names := playerNames(game)
	result, _ := game.Result()
	for _, fits := range []func(duel.Player) bool{
		func(p duel.Player) bool { return asked == p.String() },
		func(p duel.Player) bool { return slices.Contains(e.possibleNames(), names[p]) },
		func(p duel.Player) bool { return t.Code[names[p]] == e.fingerprint },
		func(p duel.Player) bool {
			return slices.Contains(strings.Split(filepath.ToSlash(e.path), "/"), names[p])
		},
		func(p duel.Player) bool { return result.Reason == duel.Forfeit && result.Winner == p.Other() },
	} {
		if fits(duel.X) && !fits(duel.O) {
			return duel.X, nil
		}
		if fits(duel.O) && !fits(duel.X) {
			return duel.O, nil
		}
	}
	return 0, fmt.Errorf("say which side %s takes, with --player (in Lua, player): X is %s and O is %s", e.name, names[duel.X], names[duel.O])
}

// A loggedBot makes the moves of a finished game, and gives up where they end.
type loggedBot struct{ game *duel.Game }

func (loggedBot) Begin(context.Context, *duel.Game, uint64) error { return nil }

func (loggedBot) End() {}

// next returns the place in the history of the move that is asked for.
func (loggedBot) next(g *duel.Game) int {
	if g.Cycles() {
		return len(g.History()) + int(g.Turn())
	}
	return len(g.History())
}

func (b loggedBot) Move(_ context.Context, g *duel.Game) (duel.Direction, error) {
	if n := b.next(g); n < len(b.game.History()) {
		return b.game.History()[n], nil
	}
	return 0, new(bots.Fault)
}

// A rerunBot asks a bot, tells of its answer, and makes the logged move.
type rerunBot struct {
	logged loggedBot
	bot    bots.Bot
	tell   func(answer *lua.LTable) error
}

func (b *rerunBot) Begin(ctx context.Context, g *duel.Game, seed uint64) error {
	err := b.bot.Begin(ctx, g, seed)
	if err != nil {
		return b.report(ctx, g, 0, err)
	}
	return nil
}

func (b *rerunBot) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	d, err := b.bot.Move(ctx, g)
	if err := b.report(ctx, g, d, err); err != nil {
		return 0, err
	}
	return b.logged.Move(ctx, g)
}

func (b *rerunBot) End() { b.bot.End() }

// report tells of an answer or a fault, and passes the failure on.
func (b *rerunBot) report(ctx context.Context, g *duel.Game, d duel.Direction, failure error) error {
	answer := api.Table(api.F("move", api.Int(b.logged.next(g)+1)))
	if logged, err := b.logged.Move(ctx, g); err == nil {
		answer.RawSetString("logged", api.Str(logged.String()))
	}
	fault, failed := errors.AsType[*bots.Fault](failure)
	switch {
	case ctx.Err() != nil || failure != nil && !failed:
		return failure
	case failed:
		answer.RawSetString("why", api.Str(sandbox.OneLine(fault.Why)))
		if fault.Output != "" {
			answer.RawSetString("traceback", api.Str(fault.Output))
		}
	default:
		answer.RawSetString("answer", api.Str(d.String()))
		answer.RawSetString("instructions", instructionsOf(b.bot))
	}
	return cmp.Or(b.tell(answer), failure)
}
