package duellib

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

func openingOption(byDefault string) api.Param {
	return api.Option("opening", api.IntegerIn(0, tournament.MaxOpening), "random moves to make before the bots take over; "+byDefault)
}

func (l *library) declarePlay() {
	l.module.Func("play", `Have two bots play one game, and return it finished. A player may also be "human", at the keyboard.`,
		api.Arg("x", botKind()),
		api.Arg("o", botKind()),
		gameOptions(),
		api.Option("from", l.Game.Kind(), "a game to carry on from, in place of the options above; it is left as it is"),
		openingOption("none by default"),
		api.Option("seed", api.Seed, "fixes any random starts, and the bots' random choices"),
		budgetOptions(),
		api.Option("on_move", api.Function, "called with a copy of the game after each move, or each round of cycles, and after an undo"),
		api.Returns(l.Game.Class()),
		api.Example(`duel.play("voronoi", function(game) return game:moves()[1] end, {variant = "cycles", starts = "random"})`),
	).Do(l.play)
}

func (l *library) play(c *api.Call) error {
	g, err := startingGame(c)
	if err != nil {
		return err
	}
	x, o := api.Get[*entrant](c, "x"), api.Get[*entrant](c, "o")
	f, err := l.newField(c, []*entrant{x, o}, budgetsOf(c))
	if err != nil {
		return err
	}
	defer f.close()
	s := &liveGame{game: g}
	if x.human || o.human {
		if !c.Registry.HasInput() {
			return errors.New("a worker has no input, so no person can play in it")
		}
		s.human = &human{terminal: c.Registry.Terminal, seats: [2]bool{x.human, o.human}, names: [2]string{x.name, o.name}}
		f.human = s.human
	}
	if err := cmp.Or(f.dropBroken(c, preflight{boards: []board{{Game: g}}}), f.refusal()); err != nil {
		return err
	}
	if c.Has("on_move") {
		s.onMove = func(position *duel.Game) error {
			_, err := c.Invoke(c.Value("on_move"), l.Game.New(position))
			return err
		}
	}
	if s.onMove == nil && s.human == nil && !f.hasFunction() {
		c.Progress("playing", 0) // Lua code may be using the terminal
	}
	chance := random.New(c.Seed())
	if startsOf(c).random {
		if err := placeRandomly(g, chance); err != nil {
			return err
		}
	}
	if g.Over() {
		return cmp.Or(s.showPeople(), c.Return(l.Game.New(g)))
	}
	g.SetTags(duel.Tags{}) // those of an earlier game would mislead the bots
	tournament.Open(g, c.Int("opening"), chance)
	players, release := f.players()
	defer release()
	stderr, err := s.finish(c.Context(), [2]bots.Bot(players), chance)
	if err != nil {
		return err
	}
	if result, _ := g.Result(); stderr != "" && result.Winner == duel.Nobody {
		c.Warnf("both forfeited; their output ended with:\n%s", stderr)
	} else if stderr != "" {
		c.Warnf("%s forfeited; its output ended with:\n%s", f.entrants[g.Turn()].name, stderr)
	}
	g.SetTags(duel.Tags{X: x.name, O: o.name, Stderr: stderr})
	return c.Return(l.Game.New(g))
}

func startingGame(c *api.Call) (*duel.Game, error) {
	if !c.Has("from") {
		return newBoard(c, api.Get[[]string](c, "arena"))
	}
	for _, name := range []string{"width", "height", "variant", "directions", "max_moves", "wrap", "arena", "starts", "keys"} {
		if c.Has(name) {
			return nil, fmt.Errorf("%s cannot be given with from, since that game has its own", name)
		}
	}
	return api.Get[*duel.Game](c, "from").Clone(), nil
}

// A liveGame is one game, with whoever watches it. They are shown a position
// when the next player is about to be asked, so in cycles only whole rounds.
type liveGame struct {
	game   *duel.Game
	human  *human                 // or nil
	onMove func(*duel.Game) error // or nil
	seen   int                    // the moves that they have been shown
}

// finish plays the game out. After an undo the bots begin again from the earlier position.
func (s *liveGame) finish(ctx context.Context, players [2]bots.Bot, chance *random.Source) (stderr string, err error) {
	if s.human != nil && s.human.terminal.Interactive() {
		leave, err := s.human.terminal.Enter(term.Unechoed) // a key that is typed ahead would move the cursor
		if err != nil {
			return "", err
		}
		defer leave()
	}
	watched := [2]bots.Bot{watchedBot{players[duel.X], s}, watchedBot{players[duel.O], s}}
	s.seen = len(s.game.History())
	err = s.showPeople()
	for err == nil && !s.game.Over() {
		stderr, err = tournament.Play(ctx, s.game, watched, chance)
		if undo, ok := errors.AsType[undoTo](err); ok {
			for len(s.game.History()) > int(undo) {
				s.game.Undo()
			}
			err = s.show()
		}
	}
	if err != nil {
		return "", err
	}
	if len(s.game.History()) == s.seen && s.human != nil && s.human.terminal.Interactive() {
		return stderr, s.showPeople() // a forfeit leaves no prompt behind
	}
	return stderr, s.showNews()
}

func (s *liveGame) showPeople() error {
	if s.human == nil {
		return nil
	}
	return s.human.show(asSeenBy(s.game, duel.X))
}

func (s *liveGame) show() error {
	s.seen = len(s.game.History())
	if err := s.showPeople(); err != nil || s.onMove == nil {
		return err
	}
	return s.onMove(asSeenBy(s.game, duel.X))
}

func (s *liveGame) showNews() error {
	if len(s.game.History()) <= s.seen {
		return nil
	}
	return s.show()
}

// A watchedBot lets its liveGame show the position before it is asked.
type watchedBot struct {
	bots.Bot
	liveGame *liveGame
}

func (b watchedBot) Begin(ctx context.Context, g *duel.Game, seed uint64) error {
	if err := b.liveGame.showNews(); err != nil {
		return err
	}
	return b.Bot.Begin(ctx, g, seed)
}

func (b watchedBot) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	if err := b.liveGame.showNews(); err != nil {
		return 0, err
	}
	return b.Bot.Move(ctx, g)
}
