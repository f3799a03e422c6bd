// Package rating turns wins, losses and draws into Elo ratings with error
// bars, and into the verdict of a sequential test.
//
// A clean sweep has no finite rating, and a run of draws no variance. In both
// cases half a win and half a loss are added before the usual formulas apply.
//
// Figures are rounded to six decimals, which hides the last-bit differences
// between processors, so that one seed gives one report everywhere.
package rating

import (
	"math"
	"slices"
)

// A Score counts one side's results.
type Score struct{ Wins, Losses, Draws int }

// Games returns the number of games played.
func (s Score) Games() int { return s.Wins + s.Losses + s.Draws }

// Points counts a win as 1 and a draw as a half.
func (s Score) Points() float64 { return float64(s.Wins) + float64(s.Draws)/2 }

// Plus returns the sum of two scores.
func (s Score) Plus(t Score) Score {
	return Score{s.Wins + t.Wins, s.Losses + t.Losses, s.Draws + t.Draws}
}

// A Rating is a strength in Elo points, and half the width of its 95%
// confidence interval.
type Rating struct{ Elo, Error float64 }

const (
	z95          = 1.959964        // standard deviations on each side of a 95% interval
	eloPerLogOdd = 400 / math.Ln10 // Elo points in one unit of natural log odds
)

func eloOf(score float64) float64 { return eloPerLogOdd * math.Log(score/(1-score)) }

func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// round keeps six decimals, and never gives a negative zero.
func round(x float64) float64 { return math.Round(x*1e6)/1e6 + 0 }

// outcomes counts trials, each a game or a pair of games, by their scores. Those
// are spaced evenly from 0 to 1.
type outcomes struct {
	games  float64 // in a trial
	counts []float64
}

func (s Score) outcomes() outcomes {
	return outcomes{games: 1, counts: []float64{float64(s.Losses), float64(s.Draws), float64(s.Wins)}}
}

func (o outcomes) score(i int) float64 { return float64(i) / float64(len(o.counts)-1) }

func (o outcomes) trials() (n float64) {
	for _, count := range o.counts {
		n += count
	}
	return n
}

// mean returns the mean score of a game, and that mean's standard error.
func (o outcomes) mean() (mean, deviation float64) {
	if o.trials() == slices.Max(o.counts) {
		o.counts = slices.Clone(o.counts)
		o.counts[0] += 0.5 / o.games
		o.counts[len(o.counts)-1] += 0.5 / o.games
	}
	n, variance := o.trials(), 0.0
	for i, count := range o.counts {
		mean += count * o.score(i)
	}
	mean /= n
	for i, count := range o.counts {
		variance += count * (o.score(i) - mean) * (o.score(i) - mean)
	}
	return mean, math.Sqrt(variance / n / n)
}

// Rating returns how much stronger the side is than its opponent. An end of
// the interval that would be infinite is put at the rating of a clean sweep,
// but the error then still reaches the other end: or a sweep of two games would
// seem to rule out equal strength.
func (s Score) Rating() Rating { return s.outcomes().rating() }

func (o outcomes) rating() Rating {
	mean, deviation := o.mean()
	sweep := 0.5 / (o.trials()*o.games + 1)
	low, high := mean-z95*deviation, mean+z95*deviation
	least := 0.0
	switch {
	case low <= 0 && high >= 1:
		low, high = sweep, 1-sweep
	case low <= 0:
		low, least = sweep, eloOf(high)-eloOf(mean)
	case high >= 1:
		high, least = 1-sweep, eloOf(mean)-eloOf(low)
	}
	return Rating{round(eloOf(mean)), round(max(least, (eloOf(high)-eloOf(low))/2))}
}

// Superiority returns the likelihood, from 0 to 1, that the side is stronger
// than its opponent.
func (s Score) Superiority() float64 { return s.outcomes().superiority() }

func (o outcomes) superiority() float64 {
	mean, deviation := o.mean()
	return round(math.Erfc((0.5-mean)/deviation/math.Sqrt2) / 2)
}
