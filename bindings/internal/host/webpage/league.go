package webpage

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/textutil"
)

// A league's page keeps the first games, up to either limit, and beyond them each bot's first forfeit. Games are
// numbered round by round, so every pairing has about as many as any other.
const (
	leagueGames = 2000
	leagueBytes = 10_000_000
)

// A League gathers the games of a tournament or a match, for a page.
type League struct {
	plan         *tournament.Plan
	bots         map[string]int
	games        map[[2]int][]leagueGame // by their bots' indexes, the lower first
	firstForfeit map[string]leagueGame   // by the name of the bot at fault
	kept, bytes  int
	first        int // how many games came before the page was full
}

type leagueGame struct {
	Number             int
	X, O, Outcome, Why string
	Forfeit            bool
	Reel               template.HTML // base64 needs no escaping, which would swell it
}

// NewLeague returns a league with no games.
func NewLeague(plan *tournament.Plan) *League {
	l := &League{plan: plan, bots: map[string]int{}, games: map[[2]int][]leagueGame{}, firstForfeit: map[string]leagueGame{}}
	for i, name := range plan.Bots {
		l.bots[name] = i
	}
	return l
}

func pairOf(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

// Add offers the next game of the plan, which is replayed only if the page has room for it.
func (l *League) Add(ctx context.Context, r tournament.Record, replay func(tournament.Record) (*duel.Game, error)) error {
	firstOf := slices.DeleteFunc(atFault(r), func(name string) bool { return l.firstForfeit[name].Forfeit })
	full := l.kept >= leagueGames || l.bytes >= leagueBytes
	if full && len(firstOf) == 0 {
		return nil
	}
	played, err := replay(r)
	if err != nil {
		return err
	}
	game := leagueGame{Number: r.Number, X: r.X, O: r.O, Outcome: outcome(r), Why: r.Why, Forfeit: r.Reason == duel.Forfeit}
	if game.Reel, err = reelOf(ctx, played); err != nil {
		return err
	}
	for _, name := range firstOf {
		l.firstForfeit[name] = game
	}
	pair := pairOf(l.bots[r.X], l.bots[r.O])
	l.games[pair] = append(l.games[pair], game)
	l.kept, l.bytes = l.kept+1, l.bytes+len(game.Reel)
	if !full {
		l.first++
	}
	return nil
}

// atFault returns the names of the bots that forfeited a game.
func atFault(r tournament.Record) (names []string) {
	if r.Reason == duel.Forfeit && r.Winner != duel.X.String() {
		names = append(names, r.X)
	}
	if r.Reason == duel.Forfeit && r.Winner != duel.O.String() {
		names = append(names, r.O)
	}
	return names
}

func outcome(r tournament.Record) string {
	result := "Drawn"
	switch r.Winner {
	case duel.X.String():
		result = r.X + " wins"
	case duel.O.String():
		result = r.O + " wins"
	}
	return fmt.Sprintf("%s after %s (%s)", result, textutil.Count(r.Moves, "move"), r.Reason)
}

// reelOf records a game move by move, unless it is long and its board large.
func reelOf(ctx context.Context, g *duel.Game) (template.HTML, error) {
	const fps, mostFrames, mostCells = 5, 2000, 1 << 24
	pace := picture.Pace{FPS: fps, Frames: min(mostFrames, mostCells/g.Squares())}
	var reel bytes.Buffer
	err := picture.Sheet{Pictures: []picture.Picture{g.Picture()}}.WriteReel(ctx, &reel, &pace, func(float64) {})
	return template.HTML(base64.StdEncoding.EncodeToString(reel.Bytes())), err
}

// What league.html is given.
type (
	leaguePage struct {
		Title, Caption, Choice string
		Remarks                []string
		Standings, Columns     []leagueBot
		Rows                   []crossRow
		Pairings               []leaguePairing
	}
	leagueBot struct {
		tournament.Standing
		Rank, Name   string
		FirstForfeit leagueGame
	}
	crossRow struct {
		leagueBot
		Cells []crossCell
	}
	crossCell struct {
		tournament.Pairing
		Opponent, Link string
	}
	leaguePairing struct {
		tournament.Pairing
		ID, First, Second string
		Kept              []leagueGame
	}
)

func pairingID(pair [2]int) string { return fmt.Sprintf("pair-%d-%d", pair[0]+1, pair[1]+1) }

// Write writes the page, given the report of all the games that were offered.
func (l *League) Write(w io.Writer, title string, report tournament.Report) error {
	page := leaguePage{Title: title, Caption: report.Caption(), Remarks: report.Remarks()}
	if l.kept < report.Games() {
		page.Choice = fmt.Sprintf("The tables count all %d games. This page can play %d of them: the first %d, and each bot's first forfeit.",
			report.Games(), l.kept, l.first)
	}
	entries := len(l.plan.Bots) - l.plan.Against
	for i, s := range report.Standings() {
		name := l.plan.Bots[s.Bot]
		bot := leagueBot{Standing: s, Name: name, FirstForfeit: l.firstForfeit[name]}
		if i < entries {
			bot.Rank = fmt.Sprint(i + 1)
		}
		page.Standings = append(page.Standings, bot)
	}
	page.Columns = page.Standings
	if l.plan.Against > 0 {
		page.Columns = page.Standings[entries:]
	}
	for _, bot := range page.Standings[:entries] {
		page.Rows = append(page.Rows, l.crossRow(bot, page.Columns, report))
	}
	byBots := func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) }
	for _, pair := range slices.SortedFunc(maps.Keys(l.games), byBots) {
		a, b := pair[0], pair[1]
		page.Pairings = append(page.Pairings, leaguePairing{report.Pairing(a, b), pairingID(pair), l.plan.Bots[a], l.plan.Bots[b], l.games[pair]})
	}
	p := start(w, title, "league")
	p.block("league", page)
	return p.Close()
}

func (l *League) crossRow(bot leagueBot, opponents []leagueBot, report tournament.Report) crossRow {
	row := crossRow{leagueBot: bot}
	for _, opponent := range opponents {
		cell, pair := crossCell{Pairing: report.Pairing(bot.Bot, opponent.Bot), Opponent: opponent.Name}, pairOf(bot.Bot, opponent.Bot)
		if l.games[pair] != nil {
			cell.Link = pairingID(pair)
		}
		row.Cells = append(row.Cells, cell)
	}
	return row
}
