package rating

import (
	"fmt"
	"math"
)

// A Test is a generalised sequential probability ratio test between two
// hypotheses about a side's logistic Elo advantage: that it is Elo0, and that
// it is Elo1. Alpha and Beta are the accepted chances of wrongly choosing the
// second and the first.
type Test struct {
	Elo0  float64 `json:"elo0"`
	Elo1  float64 `json:"elo1"`
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
}

// maxHypothesis keeps both hypotheses' scores well away from 0 and 1.
const maxHypothesis = 2000

// Check reports what is wrong with the test's parameters.
func (t Test) Check() error {
	switch {
	case !(math.Abs(t.Elo0) <= maxHypothesis && math.Abs(t.Elo1) <= maxHypothesis):
		return fmt.Errorf("elo0 and elo1 must be from %d to %d, not %g and %g", -maxHypothesis, maxHypothesis, t.Elo0, t.Elo1)
	case t.Elo0 >= t.Elo1:
		return fmt.Errorf("elo0 (%g) must be less than elo1 (%g)", t.Elo0, t.Elo1)
	case !(t.Alpha > 0 && t.Alpha < 0.5 && t.Beta > 0 && t.Beta < 0.5):
		return fmt.Errorf("alpha and beta must be above 0 and below 0.5, not %g and %g", t.Alpha, t.Beta)
	}
	return nil
}

// A Verdict says which hypothesis a test accepts, if either.
type Verdict string

// The verdicts.
const (
	H0       Verdict = "h0"
	H1       Verdict = "h1"
	Continue Verdict = "continue"
)

// Evidence is the state of a test: the log likelihood ratio, and the bounds
// at which it decides.
type Evidence struct {
	LLR, Lower, Upper float64
	Verdict           Verdict
}

// Weigh applies the test to a score.
func (t Test) Weigh(s Score) Evidence { return t.weigh(s.outcomes()) }

func (t Test) weigh(o outcomes) Evidence {
	e := Evidence{
		Lower:   round(math.Log(t.Beta / (1 - t.Alpha))),
		Upper:   round(math.Log((1 - t.Beta) / t.Alpha)),
		Verdict: Continue,
	}
	if o.trials() > 0 {
		e.LLR = round(o.logLikelihood(t.Elo1) - o.logLikelihood(t.Elo0))
	}
	switch {
	case e.LLR >= e.Upper:
		e.Verdict = H1
	case e.LLR <= e.Lower:
		e.Verdict = H0
	}
	return e
}

// logLikelihood is that of the likeliest chances of each outcome
// whose mean score matches elo, less a term that does not depend on elo.
//
// By Lagrange's method those chances are the observed frequencies, each over
// 1 + θ·(its score − the mean), for the one θ that makes the mean come out. An
// outcome never seen counts as a thousandth of a trial, which keeps θ inside its
// range, so that a sweep or a run of draws gathers evidence like any other score.
func (o outcomes) logLikelihood(elo float64) float64 {
	const unseen = 1e-3
	mean := logistic(elo / eloPerLogOdd)
	counts, gaps := make([]float64, len(o.counts)), make([]float64, len(o.counts))
	for i, n := range o.counts {
		counts[i], gaps[i] = max(n, unseen), o.score(i)-mean
	}
	low, high := -1/(1-mean), 1/mean
	theta := 0.0
	for range 50 {
		theta = (low + high) / 2
		excess := 0.0
		for i, n := range counts {
			excess += n * gaps[i] / (1 + theta*gaps[i])
		}
		if excess > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	sum := 0.0
	for i, n := range counts {
		sum -= n * math.Log1p(theta*gaps[i])
	}
	return sum
}
