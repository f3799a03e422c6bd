package tournament

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/duel"
)

// notes are what a reader must know before trusting the figures.
func (r Report) notes() []string {
	var notes []string
	if len(r.Skipped) > 0 {
		notes = append(notes, "Left out, since they could not be loaded: "+strings.Join(r.Skipped, ", "))
	}
	if r.reused > 0 {
		notes = append(notes, fmt.Sprintf("Copied %d of the %d games from an earlier log.", r.reused, r.games))
	}
	notes = append(notes, r.repeatNote(), r.colorNote())
	if r.games > 0 && r.colors[duel.Nobody] == r.games && r.plan.Game.Variant == duel.Classic {
		notes = append(notes, "Every game was drawn, as is usual in the classic game. The cycles variant tells bots apart.")
	}
	return notes
}

// colorNote speaks up when one colour takes over three quarters of 40 or more decided games.
func (r Report) colorNote() string {
	decided, favoured := r.colors[duel.X]+r.colors[duel.O], duel.X
	if r.colors[duel.O] > r.colors[duel.X] {
		favoured = duel.O
	}
	if decided < 40 || 4*r.colors[favoured] <= 3*decided {
		return ""
	}
	advice := "The cycles variant is fair to both."
	if r.plan.Game.Variant == duel.Cycles {
		advice = "Cycles is fair to both from random starts."
	}
	return fmt.Sprintf("%s won %d of the %d decided games, so the colour is deciding more than the bots are.\n%s",
		favoured, r.colors[favoured], decided, advice)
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
	advice := fmt.Sprintf("A longer opening (now %d) or a larger board varies the games more.", r.plan.Opening)
	if r.plan.Game.Variant == duel.Cycles && !r.plan.allHaveRandomStarts() {
		advice = "Random starts, or an opening of random moves, vary the games more."
	}
	return fmt.Sprintf("%s of the %d %s %s an earlier one move for move, so the result is less certain than it looks.\n%s",
		count, r.finished, games, verb, advice)
}
