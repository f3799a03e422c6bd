package duellib

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/webpage"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

func (l *library) declarePage() {
	l.module.Func("save_page", "Write the log of a match or a tournament as a web page: the standings, and a cross table that leads "+
		"to the games, which play. It keeps the first 2,000 games or 10 MB of them, and each bot's first forfeit.",
		api.Arg("log", api.Path), api.Arg("path", api.Path),
		api.Option("title", api.Text, "the page's heading; by default, the log's name"),
		api.Example("duel.match(\"safe\", \"random\", {games = 4, log = \"match.jsonl\"})\nduel.save_page(\"match.jsonl\", \"match.html\")"),
	).Do(savePage)
}

func savePage(c *api.Call) error {
	logPath, path := c.String("log"), c.String("path")
	if !strings.EqualFold(filepath.Ext(path), ".html") {
		return fmt.Errorf("a whole log is saved as .html, not as %s", api.Quote(path))
	}
	title := strings.TrimSuffix(filepath.Base(logPath), filepath.Ext(logPath))
	if c.Has("title") {
		title = c.String("title")
	}
	log, err := openGameLog(logPath)
	if err != nil {
		return err
	}
	defer log.close()
	var unreadable error // the log's, which must not be blamed on the page's file
	err = c.Save(path, func(w io.Writer) error {
		league := webpage.NewLeague(&log.terms.Plan)
		var report tournament.Report
		if report, unreadable = gather(c, log, league); unreadable != nil {
			return unreadable
		}
		return league.Write(w, title, report)
	})
	if damage := log.Damage(); damage != nil {
		c.Warnf("%v", damage)
	}
	return cmp.Or(unreadable, err)
}

// gather offers each game of a log to the league, and reports on them all.
func gather(c *api.Call, log *gameLog, league *webpage.League) (tournament.Report, error) {
	progress, games := c.Progress("reading", float64(log.Units)), log.terms.newCount(log.Shard)
	err := log.each(c.Context(), func(record tournament.Record) (stop bool, err error) {
		progress.Set(float64(record.Number))
		if _, err := games.fold(int64(record.Number-1), record); err != nil {
			return true, err
		}
		record.Why = sandbox.OneLine(record.Why)
		return false, league.Add(c.Context(), record, log.replay)
	})
	return tournament.Report{
		Tally: games.Tally, Seed: log.Seed, Match: log.Kind == matchKind, Skipped: log.terms.Skipped, Width: term.Width,
	}, err
}
