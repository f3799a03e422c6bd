package tournament

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/rating"
)

// A Tally sums up games. Its size is bounded, for a given number of bots.
type Tally struct {
	plan     *Plan
	games    int
	scores   [][]rating.Score // of one bot against another
	forfeits [][]int          // by one bot to another
	first    []lapse          // of each bot
	finished int              // the games that nobody forfeited
	repeats  repeats          // among those
}

// A lapse is a game that a bot forfeited.
type lapse struct {
	game int // counted from 1
	why  string
}

// NewTally returns an empty tally of a plan that passed its Check.
func NewTally(plan *Plan) *Tally {
	n := len(plan.Bots)
	t := &Tally{plan: plan, first: make([]lapse, n)}
	for range n {
		t.scores = append(t.scores, make([]rating.Score, n))
		t.forfeits = append(t.forfeits, make([]int, n))
	}
	return t
}

// Add counts game n, counted from 0. Games must be added in order. Add reports
// whether a sequential test has reached its verdict, which it looks for only
// when both colours of an opening have been played.
func (t *Tally) Add(n int, r Record) (decided bool, err error) {
	_, seated := t.plan.seating(n)
	a, b := seated[duel.X], seated[duel.O]
	if r.X != t.plan.Bots[a] || r.O != t.plan.Bots[b] {
		return false, fmt.Errorf("game %d should be between %s and %s", n+1, t.plan.Bots[a], t.plan.Bots[b])
	}
	switch r.Winner {
	case duel.Nobody.String():
		t.scores[a][b].Draws++
		t.scores[b][a].Draws++
	case duel.O.String():
		a, b = b, a
		fallthrough
	case duel.X.String():
		t.scores[a][b].Wins++
		t.scores[b][a].Losses++
	default:
		return false, fmt.Errorf("game %d has no result", n+1)
	}
	if r.Reason == duel.Forfeit {
		t.forfeits[b][a]++
		t.first[b] = cmp.Or(t.first[b], lapse{n + 1, r.Why})
	} else {
		t.finished++
		t.repeats.add(seated, r.History)
	}
	t.games++
	return t.plan.SPRT != nil && n%2 == 1 && t.plan.SPRT.Weigh(t.scores[0][1]).Verdict != rating.Continue, nil
}

// A Standing is one bot's line in the ranking.
type Standing struct {
	Bot int // its index in the plan
	rating.Score
	rating.Rating
	Forfeits     int // its own
	firstForfeit lapse
}

// A Pairing is the games between two bots, from A's side.
type Pairing struct {
	A, B int // their indexes in the plan
	rating.Score
	Forfeits int // by either
}

// Games returns how many games have been added.
func (t *Tally) Games() int { return t.games }

// Repeats returns how many games copied an earlier one move for move, forfeits
// aside. Past some thousands of distinct games it is an estimate.
func (t *Tally) Repeats() int { return min(t.repeats.count(), t.finished) }

// Pairing returns the games between the bots of two indexes.
func (t *Tally) Pairing(a, b int) Pairing {
	return Pairing{a, b, t.scores[a][b], t.forfeits[a][b] + t.forfeits[b][a]}
}

// Standings ranks the bots by points, then by rating, then as they were entered.
func (t *Tally) Standings() []Standing {
	standings := make([]Standing, len(t.scores))
	for a, r := range rating.Fit(t.scores) {
		s := Standing{Bot: a, Rating: r, firstForfeit: t.first[a]}
		for b, score := range t.scores[a] {
			s.Score = s.Plus(score)
			s.Forfeits += t.forfeits[a][b]
		}
		standings[a] = s
	}
	slices.SortStableFunc(standings, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points(), a.Points()), cmp.Compare(b.Elo, a.Elo))
	})
	return standings
}
