package duellib

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
)

// A preflight finds the broken entries of a field before it plays. Every Lua
// file is loaded. Some entries also get a trial: a few moves with each colour,
// against "safe". That owes nothing to the run's seed, so all shards agree.
type preflight struct {
	boards   []board
	getTrial func(*entrant) bool // nil for none
	workers  int
}

const trialMoves = 4

func (l *library) declareCheck() {
	l.module.Func("check", "Try each bot for a few moves with each colour, and say which fail and why.",
		api.Arg("bots", entrantsKind()),
		gameOptions(), arenasOption(), budgetOptions(),
		api.Option("jobs", api.IntegerIn(1, 4096), "how many bots to try at once; by default one for each core"),
		api.Returns("{name: string, passed: boolean, why: string?, stderr: string?}[]"),
		api.Example(`duel.check({"safe", southward = function() return "south" end}, {variant = "cycles"})`),
	).Do(l.check)
}

func (l *library) check(c *api.Call) error {
	boards, err := contestBoards(c)
	if err != nil {
		return err
	}
	entrants := api.Get[[]*entrant](c, "bots")
	f, err := l.newField(c, slices.Clone(entrants), budgetsOf(c))
	if err != nil {
		return err
	}
	defer f.close()
	if err := f.dropBroken(c, preflight{boards, func(*entrant) bool { return true }, c.Int("jobs")}); err != nil {
		return err
	}
	return c.Return(api.List(entrants, func(e *entrant) lua.LValue {
		verdict := api.Table(api.F("name", api.Str(e.name)), api.F("passed", lua.LBool(e.broken == nil)))
		if e.broken != nil {
			verdict.RawSetString("why", api.Str(e.reason()))
			verdict.RawSetString("stderr", api.Str(e.lastOutput()))
		}
		return verdict
	}))
}

// dropBroken moves the entrants that fail to skipped.
func (f *field) dropBroken(c *api.Call, a preflight) error {
	for _, e := range f.entrants {
		if e.human && f.human == nil {
			return errNoPerson
		}
	}
	progress := c.Progress("loading bots", float64(len(f.entrants)))
	defer progress.End()
	work := job.Work[error]{
		Header:  job.Header{Units: int64(len(f.entrants))},
		Workers: cmp.Or(a.workers, runtime.GOMAXPROCS(0)),
		NewWorker: func() (job.Worker[error], error) {
			players, release := f.players()
			return checker{a, f.entrants, players, release}, nil
		},
		Fold: func(unit int64, broken error) (bool, error) {
			f.entrants[unit].broken = broken
			return false, nil
		},
		Progress: func(done int64) { progress.Set(float64(done)) },
	}
	if f.hasFunction() || a.getTrial == nil {
		work.Workers = 1
	}
	if err := job.Run(c.Context(), work); err != nil {
		return err
	}
	for _, e := range f.entrants {
		if e.broken != nil {
			f.skipped = append(f.skipped, e)
		}
	}
	f.entrants = slices.DeleteFunc(f.entrants, func(e *entrant) bool { return e.broken != nil })
	return nil
}

// A checker is a worker of a preflight.
type checker struct {
	preflight
	entrants []*entrant
	players  []bots.Bot
	release  func()
}

func (x checker) Close() { x.release() }

// Do returns what is wrong with an entrant, apart from an error that is not its doing.
func (x checker) Do(ctx context.Context, unit int64) (broken, err error) {
	e, bot := x.entrants[unit], x.players[unit]
	if e.broken != nil || e.human {
		return e.broken, nil
	}
	if e.program == nil { // a program shows nothing until it is asked for a move
		err = bot.Begin(ctx, x.boards[0].Game, 0)
		bot.End()
	}
	if err == nil && x.getTrial != nil && x.getTrial(e) {
		err = x.trial(ctx, bot)
	}
	if _, isFault := errors.AsType[*bots.Fault](err); isFault || e.builtIn != "" {
		return err, nil
	}
	return nil, err
}

func (x checker) trial(ctx context.Context, bot bots.Bot) error {
	for p := range duel.Player(2) {
		g, err := x.boards[int(p)%len(x.boards)].start()
		if err != nil {
			return err
		}
		var players [2]bots.Bot
		players[p], players[p.Other()] = &briefBot{Bot: bot, movesLeft: trialMoves}, bots.New("safe")
		output, err := tournament.Play(ctx, g, players, random.New(uint64(p)))
		if err != nil && !errors.Is(err, errTrialOver) {
			return err
		}
		if result, _ := g.Result(); result.Reason == duel.Forfeit {
			return &bots.Fault{Why: result.Why, Output: output}
		}
	}
	return nil
}

var errTrialOver = errors.New("the trial is over")

// A briefBot stops its game after some moves.
type briefBot struct {
	bots.Bot
	movesLeft int
}

func (b *briefBot) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	if b.movesLeft == 0 {
		return 0, errTrialOver
	}
	b.movesLeft--
	return b.Bot.Move(ctx, g)
}
