package tournament

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/rating"
)

// A Report is a tally put into words.
type Report struct {
	*Tally
	Seed  uint64
	Match bool // told from the first bot's side, rather than as a ranking

	Skipped []string         // bots that were entered but could not play
	Width   func(string) int // measures text in a terminal's columns
}

// Caption says in one line what was played.
func (r Report) Caption() string {
	who := fmt.Sprintf("%d bots", len(r.plan.Bots))
	if r.Match {
		who = r.plan.Bots[0] + " against " + r.plan.Bots[1]
	}
	games := fmt.Sprintf("%d games", r.games)
	if r.games < r.plan.Total() && r.plan.SPRT == nil {
		games = fmt.Sprintf("%d of %d games", r.games, r.plan.Total())
	}
	return fmt.Sprintf("%s, %s of %s, seed %d", who, games, r.plan.Game, r.Seed)
}

// String returns the whole report.
func (r Report) String() string {
	standings := r.Standings()
	sections := []string{r.Caption(), r.ranking(standings), r.crossTable(standings)}
	if r.Match {
		sections = []string{r.Caption() + "\n" + r.matchSummary()}
	}
	if forfeits := r.forfeitList(standings); forfeits != "" {
		sections = append(sections, forfeits)
	}
	if len(r.Skipped) > 0 {
		sections = append(sections, "Left out, since they could not be loaded: "+strings.Join(r.Skipped, ", "))
	}
	if note := r.repeatNote(); note != "" {
		sections = append(sections, note)
	}
	decisive := false
	for _, s := range standings {
		decisive = decisive || s.Wins > 0
	}
	if r.games > 0 && !decisive && r.plan.Game.Variant == duel.Classic {
		sections = append(sections, "Every game was drawn, as is usual in the classic game. The trails variant tells bots apart.")
	}
	return strings.Join(sections, "\n\n")
}

// repeatNote speaks up once a tenth of the games are copies.
func (r Report) repeatNote() string {
	repeats := r.Repeats()
	if repeats == 0 || repeats < r.finished/10 {
		return ""
	}
	count, games := strconv.Itoa(repeats), "games"
	if !r.repeats.exact() {
		count = "About " + count
	}
	if r.finished < r.games {
		games = "games without a forfeit"
	}
	verb := "repeat"
	if repeats == 1 {
		verb = "repeats"
	}
	return fmt.Sprintf("%s of the %d %s %s an earlier one move for move, so the result is less certain than it looks.\n"+
		"A longer opening (now %d) or a larger board varies the games more.", count, r.finished, games, verb, r.plan.Opening)
}

func (r Report) matchSummary() string {
	p := r.Pairing(0, 1)
	strength := p.Rating()
	text := fmt.Sprintf("wins %d, losses %d, draws %d\nElo %+.1f ± %.1f, likelihood of superiority %.1f%%",
		p.Wins, p.Losses, p.Draws, strength.Elo, strength.Error, 100*p.Superiority())
	if p.Games() > 0 && p.Games() == max(p.Wins, p.Losses, p.Draws) {
		text += " (all games ended alike, so half a win and half a loss were added)"
	}
	if test := r.plan.SPRT; test != nil {
		e := test.Weigh(p.Score)
		verdict := map[rating.Verdict]string{rating.H0: "H0 accepted", rating.H1: "H1 accepted", rating.Continue: "no verdict yet"}[e.Verdict]
		text += fmt.Sprintf("\nSPRT of Elo %g against %g: LLR %.2f (bounds %.2f, %.2f), %s", test.Elo0, test.Elo1, e.LLR, e.Lower, e.Upper, verdict)
	}
	return text
}

func (r Report) ranking(standings []Standing) string {
	rows := [][]string{{"#", "bot", "points", "wins", "losses", "draws", "forfeits", "Elo", "±"}}
	for i, s := range standings {
		rows = append(rows, []string{
			strconv.Itoa(i + 1), r.plan.Bots[s.Bot], points(s.Score),
			strconv.Itoa(s.Wins), strconv.Itoa(s.Losses), strconv.Itoa(s.Draws), strconv.Itoa(s.Forfeits),
			fmt.Sprintf("%+.0f", s.Elo), fmt.Sprintf("%.0f", s.Error),
		})
	}
	return r.tabulate(rows)
}

// crossColumns is how many opponents the cross table shows side by side
// before it starts another block, so that it fits a terminal.
const crossColumns = 10

func (r Report) crossTable(standings []Standing) string {
	var blocks []string
	for from := 0; from < len(standings); from += crossColumns {
		opponents := standings[from:min(from+crossColumns, len(standings))]
		rows := [][]string{{"", "points against"}}
		for j := range opponents {
			rows[0] = append(rows[0], strconv.Itoa(from+j+1))
		}
		for i, s := range standings {
			row := []string{strconv.Itoa(i + 1), r.plan.Bots[s.Bot]}
			for _, opponent := range opponents {
				cell := "-"
				if score := r.scores[s.Bot][opponent.Bot]; score.Games() > 0 {
					cell = points(score)
				}
				row = append(row, cell)
			}
			rows = append(rows, row)
		}
		blocks = append(blocks, r.tabulate(rows))
	}
	return strings.Join(blocks, "\n\n")
}

func (r Report) forfeitList(standings []Standing) string {
	var lines []string
	for _, s := range standings {
		name, first := r.plan.Bots[s.Bot], s.firstForfeit
		switch {
		case s.Forfeits == 1:
			lines = append(lines, fmt.Sprintf("%s forfeited game %d: %s", name, first.game, first.why))
		case s.Forfeits > 1:
			lines = append(lines, fmt.Sprintf("%s forfeited %d games, first game %d: %s", name, s.Forfeits, first.game, first.why))
		}
	}
	return strings.Join(lines, "\n")
}

func points(s rating.Score) string { return strconv.FormatFloat(s.Points(), 'f', -1, 64) }

// tabulate lines up columns of numbers, but for the second, which holds names.
func (r Report) tabulate(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], r.Width(cell))
		}
	}
	lines := make([]string, len(rows))
	for y, row := range rows {
		for i, cell := range row {
			if padding := strings.Repeat(" ", widths[i]-r.Width(cell)); i == 1 {
				row[i] = cell + padding
			} else {
				row[i] = padding + cell
			}
		}
		lines[y] = strings.Join(row, "  ")
	}
	return strings.Join(lines, "\n")
}
