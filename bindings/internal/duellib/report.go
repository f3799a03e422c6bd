package duellib

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/duellib/luabot"
	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

// The Go values behind the two kinds of report.
type (
	matchReport      struct{ tournament.Report }
	tournamentReport struct{ tournament.Report }
)

const pairingFields = "a: string, b: string, wins: integer, losses: integer, draws: integer, forfeits: integer, elo: number, error: number, los: number"

func (l *library) declareReports(r *api.Registry) {
	l.matches = api.NewType[matchReport](r, "duel match", "The result of a match, from the first bot's side.")
	l.tournaments = api.NewType[tournamentReport](r, "duel tournament", "The result of a tournament: its ranking, and each pairing's score.")
	const shared = "games: integer, repeats: integer, variant: string, options: table, seed: integer, "
	document := func(has func(name, luaType string), fields string) {
		for field := range strings.SplitSeq(fields, ", ") {
			name, luaType, _ := strings.Cut(field, ": ")
			has(name, luaType)
		}
	}
	document(l.matches.Has, shared+pairingFields+", llr: number?, lower: number?, upper: number?, verdict: string?")
	document(l.tournaments.Has, shared+"skipped: string[]?")
	l.tournaments.Has("standings", "{name: string, points: number, wins: integer, losses: integer, draws: integer, forfeits: integer, elo: number, error: number}[]")
	l.tournaments.Has("pairs", "{"+pairingFields+"}[]")
}

// report makes the table that a match or a tournament returns.
func (l *library) report(header job.Header, t *terms, tally *tournament.Tally) lua.LValue {
	text := tournament.Report{Tally: tally, Seed: header.Seed, Match: header.Kind == matchKind, Skipped: t.Skipped, Width: term.Width}
	played := []api.Field{
		api.F("games", api.Int(tally.Games())), api.F("repeats", api.Int(tally.Repeats())), api.F("variant", api.Str(t.Game.Variant)),
		api.F("options", luabot.OptionsTable(t.Game)), api.F("seed", api.Int(header.Seed)),
	}
	if text.Match {
		pairing := tally.Pairing(0, 1)
		fields := t.pairing(pairing)
		if t.SPRT != nil {
			fields = append(fields, evidenceFields(t.SPRT.Weigh(pairing.Score))...)
		}
		return l.matches.Record(matchReport{text}, api.Table(append(fields, played...)...))
	}
	pairs := api.Table()
	for a := range t.Bots {
		for b := a + 1; b < len(t.Bots); b++ {
			pairs.Append(api.Table(t.pairing(tally.Pairing(a, b))...))
		}
	}
	fields := append([]api.Field{api.F("standings", api.List(tally.Standings(), t.standing)), api.F("pairs", pairs)}, played...)
	if t.Skipped != nil {
		fields = append(fields, api.F("skipped", api.List(t.Skipped, api.Str)))
	}
	return l.tournaments.Record(tournamentReport{text}, api.Table(fields...))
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
	return api.Table(slices.Concat(head, scoreFields(s.Score, s.Forfeits), ratingFields(s.Rating))...)
}
