package duellib

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
)

func (l *library) declareLogs(r *api.Registry) {
	joblib.OnMerge(r, matchKind, l.merge)
	joblib.OnMerge(r, tournamentKind, l.merge)

	l.module.Func("games", "The finished games in the log of a match or a tournament, in order. "+
		"Each tells its number and its players.",
		api.Arg("log", api.Path),
		api.Option("first", api.Positive, "the lowest number wanted").Default(api.Int(1)),
		api.Option("last", api.Positive, "the highest number wanted"),
		api.Option("where", api.Function, "is given each game, and says whether it is wanted"),
		api.Returns(l.Game.Class()+"[]"),
		api.Example("duel.match(\"safe\", \"random\", {games = 4, log = \"match.jsonl\"})\nprint(duel.games(\"match.jsonl\")[3])"),
	).Do(l.games)
}

func (l *library) merge(c *api.Call, shards *job.Shards) (lua.LValue, error) {
	t, _, err := readTerms(shards.Header)
	if err != nil {
		return nil, err
	}
	tally := tournament.NewTally(&t.Plan)
	if err := job.Merge(c.Context(), shards, foldInto(tally, shards.Shard)); err != nil {
		return nil, err
	}
	return l.report(shards.Header, t, tally), nil
}

// The list of games is held to 1 GiB, at an estimate of what each takes.
const (
	listBytes  = 1 << 30
	entryBytes = 4 << 10 // besides its board and moves
)

func (l *library) games(c *api.Call) error {
	path := c.String("log")
	log, done, err := joblib.Read(path)
	if err != nil {
		return err
	}
	defer done()
	t, start, err := readTerms(log.Header)
	if err != nil {
		return api.FileError(path, err)
	}
	c.Progress("reading", 0)
	// Workers may have logged a few games beyond the verdict of a sequential test.
	count := foldInto(tournament.NewTally(&t.Plan), log.Shard)
	games, bytes := api.Table(), 0
	err = job.Replay(c.Context(), log, func(unit int64, record tournament.Record) (bool, error) {
		number := int(unit) + 1
		decided, err := count(unit, record)
		switch {
		case c.Has("last") && number > c.Int("last"):
			return true, nil
		case err != nil || number < c.Int("first"):
			return decided, api.FileError(path, err)
		}
		record.Number = number
		g, err := record.Replay(start)
		if err != nil {
			return true, fmt.Errorf("%s: game %d: %w", path, number, err)
		}
		entry := l.Game.New(g)
		if c.Has("where") {
			if answers, err := c.Invoke(c.Value("where"), entry); err != nil || len(answers) == 0 || lua.LVIsFalse(answers[0]) {
				return decided, err
			}
		}
		if bytes += entryBytes + g.Squares() + record.Moves; bytes > listBytes {
			return true, errors.New("the games are too many for one list; choose some with first, last or where")
		}
		games.Append(entry)
		return decided, nil
	})
	if err != nil {
		return err
	}
	return c.Return(games)
}
