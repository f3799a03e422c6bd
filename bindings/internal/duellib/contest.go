package duellib

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
)

// The kinds of job. They differ only in their reports.
const (
	matchKind      = "match"
	tournamentKind = "tournament"
)

func contestOptions(gamesDoc string) api.Group {
	return api.Group{
		gameOptions(), arenasOption(),
		api.Option("games", api.IntegerIn(2, tournament.MaxGames), gamesDoc),
		openingOption("4 by default, but none in cycles"),
		api.Option("seed", api.Seed, "fixes the starts, the openings and the bots' random choices"),
		budgetOptions(),
		joblib.Options(),
		api.Option("reuse", api.Path, "an earlier log of cycles, whose games between unchanged bots are copied rather than played"),
	}
}

func (l *library) declareContests() {
	l.module.Func("match", "Have two bots play many games, each start with both colours, and report from the first one's side.",
		api.Arg("a", botKind()),
		api.Arg("b", botKind()),
		contestOptions("how many games, an even number; 100 by default, or at most 100000 with sprt"),
		api.Option("sprt", api.Fields("sprt", "{elo0: number, elo1: number, alpha: number?, beta: number?}", testOf, testOptions()),
			"stop as soon as duel.sprt with these options has a verdict"),
		api.Returns(l.matches.Class()),
		api.Example(`duel.match("voronoi", "safe", {variant = "cycles", games = 200})`),
	).Do(func(c *api.Call) error {
		entrants := []*entrant{api.Get[*entrant](c, "a"), api.Get[*entrant](c, "b")}
		return l.hold(c, contest{kind: matchKind, entrants: entrants, test: api.Get[*rating.Test](c, "sprt")})
	})

	l.module.Func("tournament", "Have every bot play every other, and rank them. Bots are given as a list, or by name: {ada = \"ada/bot.lua\"}.",
		api.Arg("bots", entrantsKind()),
		contestOptions("how many games each two bots play, an even number; 100 by default"),
		api.Option("against", entrantsKind(), "fixed opponents; every bot then plays only those"),
		api.Option("skip_broken", api.Bool, "leave out the bots that cannot be loaded, rather than stop"),
		api.Returns(l.tournaments.Class()),
		api.Example(`duel.tournament({"random", "safe", "voronoi"}, {variant = "cycles", games = 20})`),
	).Do(func(c *api.Call) error {
		opponents := api.Get[[]*entrant](c, "against")
		for _, e := range opponents {
			e.opponent = true
		}
		entrants := slices.Concat(api.Get[[]*entrant](c, "bots"), opponents)
		return l.hold(c, contest{kind: tournamentKind, entrants: entrants, skipBroken: c.Bool("skip_broken")})
	})
}

// A contest is a match or a tournament that has been asked for.
type contest struct {
	kind       string
	entrants   []*entrant
	test       *rating.Test
	skipBroken bool
}

// hold runs a contest, and returns its report.
func (l *library) hold(c *api.Call, k contest) error {
	boards, err := contestBoards(c)
	if err != nil {
		return err
	}
	t := newTerms(c, boards, k.test)
	earlier, err := openEarlier(c, t)
	if err != nil {
		return err
	}
	defer earlier.close()
	run, err := joblib.Open(c)
	if err != nil {
		return err
	}
	defer run.Close()
	seed, err := earlier.seed(c, run)
	if err != nil {
		return err
	}
	f, err := l.newField(c, k.entrants, t.budgets)
	if err != nil {
		return err
	}
	defer f.close()
	if err := k.admit(c, f, boards); err != nil {
		return err
	}
	t.enter(f)
	t.keepBytecodeFingerprints(run.Logged, f.entrants)
	if err := t.Check(); err != nil {
		return err
	}
	if pairs := t.Games / 2; pairs < len(boards) {
		c.Warnf("%d games use only %d of the %d arenas, since a pair of games shares one", t.Games, pairs, len(boards))
	}
	options, err := json.Marshal(t)
	if err != nil {
		return err
	}
	games := t.newCount(run.Shard)
	work := job.Work[tournament.Record]{
		Header: job.Header{Kind: k.kind, Seed: seed, Units: int64(t.Total()), Options: options},
		Fold:   k.warnOfForfeits(c, games.fold),
		NewWorker: func() (job.Worker[tournament.Record], error) {
			players, release := f.players()
			return referee{tournament.NewReferee(&t.Plan, boards[0].Game, seed, players), earlier, release}, nil
		},
	}
	if earlier != nil {
		work.Fold = earlier.start(c.Context(), t, run.Shard, work.Fold)
	}
	if f.hasFunction() {
		work.Workers = 1
	}
	if err := joblib.Do(run, work); err != nil {
		return err
	}
	return c.Return(l.report(work.Header, t, games, f.skipped))
}

// admit checks the field, and fails unless its broken entries may be skipped.
func (k contest) admit(c *api.Call, f *field, boards []board) error {
	if err := f.dropBroken(c, preflight{boards, func(e *entrant) bool { return e.folder }, c.Int("jobs")}); err != nil {
		return err
	}
	refusal := f.refusal()
	switch {
	case refusal == nil:
	case k.kind == matchKind || slices.ContainsFunc(f.skipped, func(e *entrant) bool { return e.opponent }):
		return refusal
	case !f.canPlay():
		return fmt.Errorf("%w\nthat leaves no games to play", refusal)
	case !k.skipBroken:
		return fmt.Errorf("%w\n--skip-broken (in Lua, skip_broken = true) plays without such bots", refusal)
	}
	for _, e := range f.skipped {
		c.Warnf("skipping %s", e.complaint())
	}
	return nil
}

// warnOfForfeits tells of each bot's first forfeit as it is counted. Every bot
// plays early in the first round, so a broken entry shows while there is still
// time to mend it. A match has only its two bots to report on, so it warns only
// to show output or a traceback.
func (k contest) warnOfForfeits(c *api.Call, fold job.Fold[tournament.Record]) job.Fold[tournament.Record] {
	warned := map[string]bool{}
	warn := func(name string, unit int64, fault bots.Fault) {
		if !warned[name] && (k.kind == tournamentKind || fault.Output != "") {
			warned[name] = true
			c.Warnf("%s forfeited game %d: %s%s", name, unit+1, sandbox.OneLine(fault.Why), indentedEnd(fault.Output))
		}
	}
	return func(unit int64, record tournament.Record) (bool, error) {
		stop, err := fold(unit, record)
		switch {
		case err != nil || record.Reason != duel.Forfeit:
		case record.Both != nil:
			warn(record.X, unit, record.Both[duel.X])
			warn(record.O, unit, record.Both[duel.O])
		case record.Winner == duel.X.String():
			warn(record.O, unit, bots.Fault{Why: record.Why, Output: record.Stderr})
		default:
			warn(record.X, unit, bots.Fault{Why: record.Why, Output: record.Stderr})
		}
		return stop, err
	}
}

// referee is a job's worker.
type referee struct {
	*tournament.Referee
	earlier *earlierLog // or nil
	release func()
}

func (r referee) Do(ctx context.Context, unit int64) (tournament.Record, error) {
	if r.earlier != nil {
		record, found, err := r.earlier.take(unit)
		if found || err != nil {
			return record, err
		}
	}
	return r.Play(ctx, int(unit))
}

func (r referee) Close() { r.release() }
