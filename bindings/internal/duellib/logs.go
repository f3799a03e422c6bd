package duellib

import (
	"context"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
)

func (l *library) declareLogs(r *api.Registry) {
	joblib.BeforeMerge(r, alignFingerprints)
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
	l.declarePage()
}

func (l *library) merge(c *api.Call, shards *job.Shards) (lua.LValue, error) {
	t, err := readTerms(shards.Header)
	if err != nil {
		return nil, err
	}
	games := t.newCount(shards.Shard)
	if err := job.Merge(c.Context(), shards, games.fold); err != nil {
		return nil, err
	}
	return l.report(shards.Header, t, games, nil), nil
}

// A gameLog is the log of a match or a tournament, open for reading once through.
type gameLog struct {
	*job.Log
	path  string
	terms *terms
	close func()
}

func openGameLog(path string) (*gameLog, error) {
	log, done, err := joblib.Read(path)
	if err != nil {
		return nil, err
	}
	t, err := readTerms(log.Header)
	if err != nil {
		done()
		return nil, api.FileError(path, err)
	}
	return &gameLog{log, path, t, done}, nil
}

// each visits the games in order, until visit says to stop. Workers may have
// logged a few beyond the verdict of a sequential test; those are left out.
func (log *gameLog) each(ctx context.Context, visit func(tournament.Record) (stop bool, err error)) error {
	games := log.terms.newCount(log.Shard)
	return job.Replay(ctx, log.Log, func(unit int64, record tournament.Record) (bool, error) {
		decided, err := games.fold(unit, record)
		if err != nil {
			return true, api.FileError(log.path, err)
		}
		record.Number = int(unit) + 1
		stop, err := visit(record)
		return stop || decided, err
	})
}

// replay returns the finished game of a record.
func (log *gameLog) replay(record tournament.Record) (g *duel.Game, err error) {
	g, err = log.terms.Board(record.Number - 1)
	if err == nil {
		g, err = record.Replay(g)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: game %d: %w", log.path, record.Number, err)
	}
	return g, nil
}

// The list of games is held to 1 GiB, at an estimate of what each takes.
const (
	listBytes  = 1 << 30
	entryBytes = 4 << 10 // besides its board and moves
)

func (l *library) games(c *api.Call) error {
	log, err := openGameLog(c.String("log"))
	if err != nil {
		return err
	}
	defer log.close()
	c.Progress("reading", 0)
	games, bytes := api.Table(), 0
	err = log.each(c.Context(), func(record tournament.Record) (bool, error) {
		if c.Has("last") && record.Number > c.Int("last") {
			return true, nil
		}
		if record.Number < c.Int("first") {
			return false, nil
		}
		g, err := log.replay(record)
		if err != nil {
			return true, err
		}
		entry := l.Game.New(g)
		if c.Has("where") {
			answers, err := c.Invoke(c.Value("where"), entry)
			if err != nil || len(answers) == 0 || lua.LVIsFalse(answers[0]) {
				return false, err
			}
		}
		bytes += entryBytes + g.Squares() + record.Moves
		if bytes > listBytes {
			return true, errors.New("the games are too many for one list; choose some with first, last or where")
		}
		games.Append(entry)
		return false, c.Poll()
	})
	if err != nil {
		return err
	}
	if damage := log.Damage(); damage != nil {
		c.Warnf("%v", damage)
	}
	return c.Return(games)
}
