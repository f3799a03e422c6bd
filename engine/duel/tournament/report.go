package tournament

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/textutil"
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
	if r.plan.Against > 0 {
		who = fmt.Sprintf("%d against %s", r.plan.entries(), textutil.Count(r.plan.Against, "bot"))
	}
	if r.Match {
		who = r.plan.Bots[0] + " against " + r.plan.Bots[1]
	}
	games := textutil.Count(r.games, "game")
	if r.games < r.plan.Total() && r.plan.SPRT == nil {
		games = fmt.Sprintf("%d of %d games", r.games, r.plan.Total())
	}
	return fmt.Sprintf("%s, %s of %s, seed %d", who, games, r.plan.rules(), r.Seed)
}

// rules describes the boards and how they are played.
func (p *Plan) rules() string {
	text := p.Game.String()
	if len(p.Arenas) > 0 {
		text = fmt.Sprintf("%s on %d arenas in %d directions", p.Game.Variant, 1+len(p.Arenas), p.Game.Directions)
		if p.Game.Wrap {
			text += ", wrapping"
		}
	}
	// Only what is not the variant's default is worth saying.
	switch {
	case p.Game.Variant != duel.Cycles && p.RandomStarts != nil:
		text += ", from random starts"
	case p.Game.Variant == duel.Cycles && p.RandomStarts == nil && p.Game.Starts == nil:
		text += ", from fixed starts"
	}
	return text
}

// String returns the whole report.
func (r Report) String() string {
	standings := r.Standings()
	var sections []string
	if r.Match {
		sections = []string{r.Caption() + "\n" + r.matchSummary()}
	} else {
		sections = []string{r.Caption(), r.ranking(standings), r.crossTable(standings), r.cyclesSummary()}
	}
	sections = slices.Concat(sections, []string{r.forfeitList(standings)}, r.notes())
	return strings.Join(slices.DeleteFunc(sections, func(s string) bool { return s == "" }), "\n\n")
}

// Remarks returns the paragraphs of the report besides its caption, its tables and its list of forfeits.
func (r Report) Remarks() []string {
	summary := r.cyclesSummary()
	if r.Match {
		summary = r.matchSummary()
	}
	return slices.DeleteFunc(append([]string{summary}, r.notes()...), func(s string) bool { return s == "" })
}

func (r Report) matchSummary() string {
	p := r.Pairing(0, 1)
	lines := []string{fmt.Sprintf("wins %d, losses %d, draws %d", p.Wins, p.Losses, p.Draws)}
	if r.paired() {
		lines = append(append(lines, r.colorLine()), r.pairLines()...)
	} else {
		lines = append(lines, strengthLine(p.Rating(), p.Superiority(), "games", p.Wins, p.Losses, p.Draws))
	}
	if test := r.plan.SPRT; test != nil {
		e := r.evidence()
		verdict := map[rating.Verdict]string{rating.H0: "H0 accepted", rating.H1: "H1 accepted", rating.Continue: "no verdict yet"}[e.Verdict]
		lines = append(lines, fmt.Sprintf("SPRT of Elo %g against %g: LLR %.2f (bounds %.2f, %.2f), %s", test.Elo0, test.Elo1, e.LLR, e.Lower, e.Upper, verdict))
	}
	return strings.Join(lines, "\n")
}

// cyclesSummary follows a ranking of cycles.
func (r Report) cyclesSummary() string {
	if !r.paired() {
		return ""
	}
	lines := []string{r.colorLine()}
	if pairs := r.pairLines(); pairs != nil {
		lines = append(append(lines, r.plan.Bots[0]+" against "+r.plan.Bots[1]+":"), pairs...)
	}
	return strings.Join(lines, "\n")
}

func (r Report) colorLine() string {
	return fmt.Sprintf("by colour: X won %d, O won %d, drawn %d", r.colors[duel.X], r.colors[duel.O], r.colors[duel.Nobody])
}

// pairLines is empty without a whole pair of games.
func (r Report) pairLines() []string {
	p := r.pairs
	if p == (rating.Pairs{}) {
		return nil
	}
	strength, superiority := p.Rating()
	return []string{
		fmt.Sprintf("pairs that scored 0, ½, 1, 1½ and 2: %d, %d, %d, %d, %d", p[0], p[1], p[2], p[3], p[4]),
		strengthLine(strength, superiority, "pairs", p[:]...),
	}
}

// strengthLine gives the figures that come from counts of games or pairs.
func strengthLine(strength rating.Rating, superiority float64, trials string, counts ...int) string {
	line := fmt.Sprintf("Elo %+.1f ± %.1f, likelihood of superiority %.1f%%", strength.Elo, strength.Error, 100*superiority)
	if seen := slices.DeleteFunc(slices.Clone(counts), func(n int) bool { return n == 0 }); len(seen) == 1 {
		line += " (all " + trials + " ended alike, so half a win and half a loss were added)"
	}
	return line
}

// rank is a bot's place in the standings, from 1. A fixed opponent has none.
func (r Report) rank(i int) string {
	if i >= r.plan.entries() {
		return "-"
	}
	return strconv.Itoa(i + 1)
}

func (r Report) ranking(standings []Standing) string {
	rows := [][]string{{"#", "bot", "points", "wins", "losses", "draws", "forfeits", "Elo", "±"}}
	for i, s := range standings {
		rows = append(rows, []string{
			r.rank(i), r.plan.Bots[s.Bot], points(s.Score),
			strconv.Itoa(s.Wins), strconv.Itoa(s.Losses), strconv.Itoa(s.Draws), strconv.Itoa(s.Forfeits),
			fmt.Sprintf("%+.0f", s.Elo), fmt.Sprintf("%.0f", s.Error),
		})
	}
	return textutil.Table(rows, 1, r.Width)
}

// crossColumns is how many opponents the cross table shows side by side
// before it starts another block, so that it fits a terminal.
const crossColumns = 10

func (r Report) crossTable(standings []Standing) string {
	machine.Claim(32 * int64(len(standings)) * int64(len(standings)))
	var blocks []string
	entries, first := standings, 0
	if r.plan.Against > 0 {
		entries, first = standings[:r.plan.entries()], r.plan.entries()
	}
	for from := first; from < len(standings); from += crossColumns {
		opponents := standings[from:min(from+crossColumns, len(standings))]
		rows := [][]string{{"", "points against"}}
		for j, opponent := range opponents {
			heading := strconv.Itoa(from + j + 1)
			if r.plan.Against > 0 {
				heading = r.plan.Bots[opponent.Bot]
			}
			rows[0] = append(rows[0], heading)
		}
		for i, s := range entries {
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
		blocks = append(blocks, textutil.Table(rows, 1, r.Width))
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
