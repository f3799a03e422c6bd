package duellib

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/duellib/luabot"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

// The Go values behind the two kinds of report.
type (
	matchReport      struct{ tournament.Report }
	tournamentReport struct {
		tournament.Report
		terms   *terms
		reasons map[string]string // why entries were skipped, which a log does not keep
	}
)

const pairingFields = "a: string, b: string, wins: integer, losses: integer, draws: integer, forfeits: integer, elo: number, error: number, los: number"

func (l *library) declareReports(r *api.Registry) {
	l.matches = api.NewType[matchReport](r, "duel match", "The result of a match, from the first bot's side.")
	l.tournaments = api.NewType[tournamentReport](r, "duel tournament", "The result of a tournament: its ranking, and each pairing's score.")
	const shared = "games: integer, repeats: integer, reused: integer, variant: string, options: table, seed: integer, "
	document := func(has func(name, luaType string), fields string) {
		for field := range strings.SplitSeq(fields, ", ") {
			name, luaType, _ := strings.Cut(field, ": ")
			has(name, luaType)
		}
	}
	document(l.matches.Has, shared+pairingFields+", llr: number?, lower: number?, upper: number?, verdict: string?")
	document(l.tournaments.Has, shared+"skipped: string[]?")
	for _, has := range []func(name, luaType string){l.matches.Has, l.tournaments.Has} {
		has("colors", "{X: integer, O: integer, draw: integer}")
	}
	l.matches.Has("paired", "{counts: integer[], elo: number, error: number, los: number}")
	l.tournaments.Has("standings", "{name: string, points: number, wins: integer, losses: integer, draws: integer, forfeits: integer, elo: number, error: number, opponent: boolean?}[]")
	l.tournaments.Has("pairs", "{"+pairingFields+"}[]")

	l.tournaments.Method("marks", "The rows and columns of a CSV of marks: the standings, and then the entries that were left out, with the reason.",
		api.Returns("table[]", "rows"), api.Returns("string[]", "columns"),
		api.Example(`local rows, columns = duel.tournament({"safe", "random", "missing.lua"}, {games = 2, skip_broken = true}):marks()`+"\n"+
			`csv.save("marks.csv", rows, {columns = columns})`),
	).Do(func(c *api.Call, report tournamentReport) error {
		rows := api.List(report.Standings(), report.terms.standing)
		for _, name := range report.Skipped {
			row := api.Table(append([]api.Field{api.F("name", api.Str(name)), api.F("points", api.Int(0))}, scoreFields(rating.Score{}, 0)...)...)
			row.RawSetString("skipped", api.Str(cmp.Or(report.reasons[name], "the log does not say why")))
			rows.Append(row)
		}
		columns := []string{"name", "points", "wins", "losses", "draws", "forfeits", "elo", "error", "skipped"}
		return c.Return(rows, api.List(columns, api.Str))
	})
}

// report makes the table that a match or a tournament returns.
func (l *library) report(header job.Header, t *terms, games *count, skipped []*entrant) lua.LValue {
	text := tournament.Report{Tally: games.Tally, Seed: header.Seed, Match: header.Kind == matchKind, Skipped: t.Skipped, Width: term.Width}
	colors := games.Colors()
	played := []api.Field{
		api.F("games", api.Int(games.Games())), api.F("repeats", api.Int(games.Repeats())), api.F("reused", api.Int(games.reused)),
		api.F("colors", api.Table(api.F("X", api.Int(colors[duel.X])), api.F("O", api.Int(colors[duel.O])), api.F("draw", api.Int(colors[duel.Nobody])))),
		api.F("variant", api.Str(t.Game.Variant)), api.F("options", t.optionsTable()), api.F("seed", api.Int(header.Seed)),
	}
	if text.Match {
		return l.matches.Record(matchReport{text}, api.Table(append(t.matchFields(games.Tally), played...)...))
	}
	fields := append([]api.Field{api.F("standings", api.List(games.Standings(), t.standing)), api.F("pairs", t.pairings(games.Tally))}, played...)
	if t.Skipped != nil {
		fields = append(fields, api.F("skipped", api.List(t.Skipped, api.Str)))
	}
	reasons := map[string]string{}
	for _, e := range skipped {
		reasons[e.name] = e.reason()
	}
	return l.tournaments.Record(tournamentReport{text, t, reasons}, api.Table(fields...))
}

// optionsTable describes the first board, as duel.new takes it.
func (t *terms) optionsTable() *lua.LTable {
	options := luabot.OptionsTable(t.Game)
	if len(t.RandomStarts) > 0 && t.RandomStarts[0] {
		options.RawSetString("starts", api.Str("random"))
	}
	return options
}

func (t *terms) matchFields(tally *tournament.Tally) []api.Field {
	pairing, pairs := tally.Pairing(0, 1), tally.Pairs()
	paired := append([]api.Field{api.F("counts", api.List(pairs[:], api.Int))}, pairedFields(pairs)...)
	fields := append(t.pairing(pairing), api.F("paired", api.Table(paired...)))
	switch {
	case t.SPRT == nil:
		return fields
	case t.Game.Variant == duel.Cycles:
		return append(fields, evidenceFields(t.SPRT.WeighPairs(pairs))...)
	}
	return append(fields, evidenceFields(t.SPRT.Weigh(pairing.Score))...)
}

func (t *terms) isOpponent(bot int) bool { return bot >= len(t.Bots)-t.Against }

// pairings lists every two bots that meet.
func (t *terms) pairings(tally *tournament.Tally) *lua.LTable {
	list := api.Table()
	for a := range t.Bots {
		for b := a + 1; b < len(t.Bots); b++ {
			if t.Against == 0 || t.isOpponent(a) != t.isOpponent(b) {
				list.Append(api.Table(t.pairing(tally.Pairing(a, b))...))
			}
		}
	}
	return list
}

func scoreFields(s rating.Score, forfeits int) []api.Field {
	return []api.Field{
		api.F("wins", api.Int(s.Wins)), api.F("losses", api.Int(s.Losses)), api.F("draws", api.Int(s.Draws)),
		api.F("forfeits", api.Int(forfeits)),
	}
}

func (t *terms) pairing(p tournament.Pairing) []api.Field {
	names := []api.Field{api.F("a", api.Str(t.Bots[p.A])), api.F("b", api.Str(t.Bots[p.B]))}
	return slices.Concat(names, scoreFields(p.Score, p.Forfeits), strengthFields(p.Score))
}

func (t *terms) standing(s tournament.Standing) lua.LValue {
	head := []api.Field{api.F("name", api.Str(t.Bots[s.Bot])), api.F("points", lua.LNumber(s.Points()))}
	standing := api.Table(slices.Concat(head, scoreFields(s.Score, s.Forfeits), ratingFields(s.Rating))...)
	if t.isOpponent(s.Bot) {
		standing.RawSetString("opponent", lua.LTrue)
	}
	return standing
}
