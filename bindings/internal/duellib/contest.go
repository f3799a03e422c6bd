package duellib

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

// The kinds of job. They differ only in their reports.
const (
	matchKind      = "match"
	tournamentKind = "tournament"
)

const (
	defaultGames = 100
	// defaultTestGames only keeps a sequential test from running for ever.
	defaultTestGames = 100_000
)

// terms are all that a contest's results depend on, besides the seed. They
// head its log, so that a run under other terms cannot resume it.
type terms struct {
	tournament.Plan
	budgets
	Code    map[string]string `json:"code"` // each bot's fingerprint
	Skipped []string          `json:"skipped,omitempty"`
}

func contestOptions(gamesDoc string) api.Group {
	return api.Group{
		gameOptions(),
		api.Option("games", api.IntegerIn(2, tournament.MaxGames), gamesDoc),
		openingOption(4),
		api.Option("seed", api.Seed, "fixes the openings and the bots' random choices"),
		budgetOptions(),
		joblib.Options(),
	}
}

func (l *library) declareContests(r *api.Registry) {
	l.declareReports(r)
	l.declareLogs(r)

	l.module.Func("match", "Have two bots play many games, each opening with both colours, and report from the first one's side.",
		api.Arg("a", botKind()),
		api.Arg("b", botKind()),
		contestOptions("how many games, an even number; 100 by default, or at most 100000 with sprt"),
		api.Option("sprt", api.Fields("sprt", "{elo0: number, elo1: number, alpha: number?, beta: number?}", testOf, testOptions()),
			"stop as soon as duel.sprt with these options has a verdict"),
		api.Returns(l.matches.Class()),
		api.Example(`duel.match("voronoi", "safe", {variant = "trails", games = 200})`),
	).Do(func(c *api.Call) error {
		entrants := []*entrant{api.Get[*entrant](c, "a"), api.Get[*entrant](c, "b")}
		return l.hold(c, matchKind, entrants, api.Get[*rating.Test](c, "sprt"))
	})

	l.module.Func("tournament", "Have every bot play every other, and rank them. Bots are given as a list, or by name: {ada = \"ada/bot.lua\"}.",
		api.Arg("bots", api.NewKind("a list of bots", "table<integer|string, "+botType+">", toEntrants)),
		contestOptions("how many games each two bots play, an even number; 100 by default"),
		api.Option("skip_broken", api.Bool, "leave out the bots that cannot be loaded, rather than stop"),
		api.Returns(l.tournaments.Class()),
		api.Example(`duel.tournament({"random", "safe", "voronoi"}, {variant = "trails", games = 20})`),
	).Do(func(c *api.Call) error {
		return l.hold(c, tournamentKind, api.Get[[]*entrant](c, "bots"), nil)
	})
}

// hold runs a match or a tournament, and returns its report.
func (l *library) hold(c *api.Call, kind string, entrants []*entrant, test *rating.Test) error {
	start, err := newGame(c)
	if err != nil {
		return err
	}
	run, err := joblib.Open(c)
	if err != nil {
		return err
	}
	defer run.Close()
	seed, err := run.Seed()
	if err != nil {
		return err
	}
	f, err := l.newField(c, entrants, start)
	if err != nil {
		return err
	}
	defer f.close()
	switch err := f.refusal(); {
	case err == nil:
	case kind == matchKind:
		return err
	case !c.Bool("skip_broken"):
		return fmt.Errorf("%w\n--skip-broken (in Lua, skip_broken = true) plays without such bots", err)
	}
	for _, e := range f.skipped {
		c.Warnf("skipping %s", e.complaint())
	}
	t := newTerms(c, f, start, test)
	t.keepBytecodeFingerprints(run.Logged, f.entrants)
	if err := t.Check(); err != nil {
		return err
	}
	options, err := json.Marshal(t)
	if err != nil {
		return err
	}
	tally := tournament.NewTally(&t.Plan)
	work := job.Work[tournament.Record]{
		Header: job.Header{Kind: kind, Seed: seed, Units: int64(t.Total()), Options: options},
		Fold:   foldInto(tally, run.Shard),
		NewWorker: func() (job.Worker[tournament.Record], error) {
			players, release := f.players()
			return referee{tournament.NewReferee(&t.Plan, start, seed, players), release}, nil
		},
	}
	if kind == tournamentKind {
		work.Fold = warnOfForfeits(c, work.Fold)
	}
	for _, e := range f.entrants {
		if e.function != nil {
			work.Workers = 1 // a Lua state belongs to one goroutine
		}
	}
	if err := joblib.Do(run, work); err != nil {
		return err
	}
	return c.Return(l.report(work.Header, t, tally))
}

func newTerms(c *api.Call, f *field, start *duel.Game, test *rating.Test) *terms {
	t := &terms{budgets: f.budgets, Code: map[string]string{}}
	t.Plan = tournament.Plan{Game: start.Options(), Games: defaultGames, Opening: c.Int("opening"), SPRT: test}
	if c.Has("games") {
		t.Games = c.Int("games")
	} else if test != nil {
		t.Games = defaultTestGames
	}
	for _, e := range f.entrants {
		t.Bots, t.Code[e.name] = append(t.Bots, e.name), e.fingerprint
	}
	for _, e := range f.skipped {
		t.Skipped = append(t.Skipped, e.name)
	}
	return t
}

// readTerms takes the terms from a log's header, which anyone may have edited,
// and returns them with the position that their games start from.
func readTerms(header job.Header) (*terms, *duel.Game, error) {
	if header.Kind != matchKind && header.Kind != tournamentKind {
		return nil, nil, fmt.Errorf("the log is of %s, not of a tournament or a match", api.Quote(header.Kind))
	}
	t := new(terms)
	if json.Unmarshal(header.Options, t) != nil || t.Check() != nil || int64(t.Total()) != header.Units {
		return nil, nil, errors.New("the log's first line is damaged")
	}
	for _, names := range [][]string{t.Bots, t.Skipped} {
		for _, name := range names {
			if !harmless(name) {
				return nil, nil, fmt.Errorf("the log's first line is damaged: no bot can be named %s", api.Quote(name))
			}
		}
	}
	start, err := duel.New(t.Game)
	if err != nil {
		return nil, nil, fmt.Errorf("the log's first line is damaged: %w", err)
	}
	t.Game = start.Options()
	return t, start, nil
}

// foldInto counts games. A shard sees only some of them, so it plays on
// whatever a sequential test makes of those; merging finds the true stop.
func foldInto(tally *tournament.Tally, shard job.Shard) job.Fold[tournament.Record] {
	return func(unit int64, record tournament.Record) (bool, error) {
		record.Why = sandbox.OneLine(record.Why)
		decided, err := tally.Add(int(unit), record)
		return decided && shard.Whole(), err
	}
}

// warnOfForfeits tells of each bot's first forfeit as it is counted. Every bot
// plays early in the first round, so a broken entry shows while there is still
// time to mend it.
func warnOfForfeits(c *api.Call, fold job.Fold[tournament.Record]) job.Fold[tournament.Record] {
	const linesShown = 5
	warned := map[string]bool{}
	return func(unit int64, record tournament.Record) (bool, error) {
		stop, err := fold(unit, record)
		loser := record.X
		if record.Winner == duel.X.String() {
			loser = record.O
		}
		if err == nil && record.Reason == duel.Forfeit && !warned[loser] {
			warned[loser] = true
			lines := slices.Collect(strings.Lines(record.Stderr))
			output := ""
			for _, line := range lines[max(0, len(lines)-linesShown):] {
				output += "\n    " + term.Truncate(term.Clean(strings.TrimRight(line, "\n")), 200)
			}
			c.Warnf("%s forfeited game %d: %s%s", loser, unit+1, sandbox.OneLine(record.Why), output)
		}
		return stop, err
	}
}

// referee is a job's worker.
type referee struct {
	*tournament.Referee
	release func()
}

func (r referee) Do(ctx context.Context, unit int64) (tournament.Record, error) {
	return r.Play(ctx, int(unit))
}

func (r referee) Close() { r.release() }
