// Package rating turns wins, losses and draws into Elo ratings with error
// bars, and into the verdict of a sequential test.
//
// A clean sweep has no finite rating, and a run of draws no variance. In both
// cases half a win and half a loss are added before the usual formulas apply.
//
// Figures are rounded to six decimals, which hides the last-bit differences
// between processors, so that one seed gives one report everywhere.
package rating

import "math"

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

// mean returns the mean score of a game, and that mean's standard error.
func (s Score) mean() (mean, deviation float64) {
	w, l, d := float64(s.Wins), float64(s.Losses), float64(s.Draws)
	if n := w + l + d; n == max(w, l, d) {
		w, l = w+0.5, l+0.5
	}
	n := w + l + d
	mean = (w + d/2) / n
	variance := (w*(1-mean)*(1-mean) + l*mean*mean + d*(0.5-mean)*(0.5-mean)) / n
	return mean, math.Sqrt(variance / n)
}

// Rating returns how much stronger the side is than its opponent. An end of
// the interval that would be infinite is put at the rating of a clean sweep,
// but the error then still reaches the other end: or a sweep of two games would
// seem to rule out equal strength.
func (s Score) Rating() Rating {
	mean, deviation := s.mean()
	sweep := 0.5 / float64(s.Games()+1)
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
func (s Score) Superiority() float64 {
	mean, deviation := s.mean()
	return round(math.Erfc((0.5-mean)/deviation/math.Sqrt2) / 2)
}
