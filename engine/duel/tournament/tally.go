package tournament

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/engine/machine"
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
	colors   [3]int           // the games that X won, that O won and that were drawn
	reused   int

	// Between two bots, games are also counted in pairs.
	pairs rating.Pairs
	last  struct{ game, halfPoints int } // counted from 1, and the first bot's
}

// A lapse is a game that a bot forfeited.
type lapse struct {
	game int // counted from 1
	why  string
}

// NewTally returns an empty tally of a plan that passed its Check.
func NewTally(plan *Plan) *Tally {
	n := len(plan.Bots)
	machine.Claim(32 * int64(n) * int64(n))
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
	round, seated := t.plan.seating(n)
	x, o := seated[duel.X], seated[duel.O]
	if r.X != t.plan.Bots[x] || r.O != t.plan.Bots[o] {
		return false, fmt.Errorf("game %d should be between %s and %s", n+1, t.plan.Bots[x], t.plan.Bots[o])
	}
	winner := slices.Index([]string{duel.X.String(), duel.O.String(), duel.Nobody.String()}, r.Winner)
	if winner < 0 {
		return false, fmt.Errorf("game %d has no result", n+1)
	}
	t.games++
	t.addScore(n, seated, duel.Player(winner))
	for p, fault := range r.faults() {
		if fault != nil {
			bot := seated[p]
			t.forfeits[bot][seated[1-p]]++
			t.first[bot] = cmp.Or(t.first[bot], lapse{n + 1, fault.Why})
		}
	}
	if r.Reason != duel.Forfeit {
		t.finished++
		t.repeats.add(seated, beginning(t.plan.arena(round), r.Starts), r.History)
	}
	if r.Reused {
		t.reused++
	}
	return t.plan.SPRT != nil && n%2 == 1 && t.evidence().Verdict != rating.Continue, nil
}

func (t *Tally) addScore(n int, seated [2]int, winner duel.Player) {
	t.colors[winner]++
	halfPoints := 1 // of the first bot, if it played
	if winner == duel.Nobody {
		t.scores[seated[0]][seated[1]].Draws++
		t.scores[seated[1]][seated[0]].Draws++
	} else {
		won, lost := seated[winner], seated[winner.Other()]
		t.scores[won][lost].Wins++
		t.scores[lost][won].Losses++
		halfPoints = 2
		if lost == 0 {
			halfPoints = 0
		}
	}
	// A shard or an unfinished log may hold only one game of a pair.
	if len(t.scores) == 2 && n%2 == 1 && t.last.game == n {
		t.pairs[t.last.halfPoints+halfPoints]++
	}
	t.last.game, t.last.halfPoints = n+1, halfPoints
}

// paired reports whether the figures between two bots come from pairs of games.
func (t *Tally) paired() bool { return t.plan.Game.Variant == duel.Cycles }

// evidence is the state of the plan's sequential test.
func (t *Tally) evidence() rating.Evidence {
	if t.paired() {
		return t.plan.SPRT.WeighPairs(t.pairs)
	}
	return t.plan.SPRT.Weigh(t.scores[0][1])
}

// Colors returns how many games X won, O won and Nobody did, indexed by those.
func (t *Tally) Colors() [3]int { return t.colors }

// Pairs counts the first bot's whole pairs of games, if there are just two bots.
func (t *Tally) Pairs() rating.Pairs { return t.pairs }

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
// Fixed opponents come after the rest, having played a different number of games.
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
	better := func(a, b Standing) int { return cmp.Or(cmp.Compare(b.Points(), a.Points()), cmp.Compare(b.Elo, a.Elo)) }
	slices.SortStableFunc(standings[:t.plan.entries()], better)
	slices.SortStableFunc(standings[t.plan.entries():], better)
	return standings
}
