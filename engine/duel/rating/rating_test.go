package rating

import (
	"math"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// The figures are those that fastchess publishes for the same results.
func TestPublishedFigures(t *testing.T) {
	s := Score{136, 96, 111}
	near(t, "Elo", s.Rating().Elo, 40.70, 0.005)
	near(t, "error", s.Rating().Error, 30.43, 0.005)
	near(t, "LOS", s.Superiority(), 0.9960, 0.00005)
	near(t, "LOS", Score{76, 89, 123}.Superiority(), 0.1553, 0.00005)
	e := Test{0.5, 2.5, 0.05, 0.05}.Weigh(Score{21404, 21184, 40708})
	near(t, "LLR", e.LLR, -1.57, 0.005)
	near(t, "lower", e.Lower, -2.944, 0.0005)
	near(t, "upper", e.Upper, 2.944, 0.0005)
	near(t, "LLR", Test{0, 2, 0.05, 0.05}.Weigh(Score{57433, 57030, 106593}).LLR, -2.59, 0.005)
}

func TestEverySmallScoreIsFiniteAndOrdered(t *testing.T) {
	test := Test{0, 10, 0.05, 0.05}
	for i := range 12 * 12 * 12 {
		s := Score{i % 12, i / 12 % 12, i / 144}
		r := s.Rating()
		near(t, "Elo against the opponent's", r.Elo, -s.reversed().Rating().Elo, 1e-5)
		near(t, "LOS with the opponent's", s.Superiority()+s.reversed().Superiority(), 1, 1e-5)
		near(t, "LLR", test.Weigh(s).LLR, 0, 2)
		if s.Games() > 0 && !(r.Error > 0 && r.Error < 2000) || r.Elo == 0 && math.Signbit(r.Elo) {
			t.Errorf("%+v is rated %+v", s, r)
		}
		if better := (Score{s.Wins + 1, s.Losses, s.Draws - 1}); s.Draws > 0 && better.Rating().Elo <= r.Elo {
			t.Errorf("%+v is rated no higher than %+v", better, s)
		}
	}
}

func TestOneSidedScoresEndATest(t *testing.T) {
	for s, want := range map[Score]Verdict{{300, 0, 0}: H1, {0, 300, 0}: H0, {0, 0, 300}: H0, {5, 0, 0}: Continue} {
		if got := (Test{0, 10, 0.05, 0.05}).Weigh(s); got.Verdict != want {
			t.Errorf("%+v: got %+v, want %s", s, got, want)
		}
	}
}

func TestCheck(t *testing.T) {
	for _, test := range []Test{{5, 5, 0.05, 0.05}, {0, math.NaN(), 0.05, 0.05}, {0, 1e9, 0.05, 0.05}, {0, 5, 0, 0.05}} {
		if test.Check() == nil {
			t.Errorf("%+v was accepted", test)
		}
	}
}

func TestFitOfTwoAgreesWithAMatch(t *testing.T) {
	for _, s := range []Score{{136, 96, 111}, {1000, 0, 0}, {0, 0, 50}, {1, 9, 0}} {
		r := Fit([][]Score{{{}, s}, {s.reversed(), {}}})
		near(t, "gap", r[0].Elo-r[1].Elo, s.Rating().Elo, 1e-5)
		near(t, "sum", r[0].Elo+r[1].Elo, 0, 1e-5)
		if s.Wins > 0 && s.Draws > 0 {
			near(t, "error", 2*r[0].Error, s.Rating().Error, 0.1)
		}
	}
}

func TestFitErrorBarsCoverTheTruth(t *testing.T) {
	truth := []float64{-200, -60, 0, 90, 170}
	rng := testseed.Source(t)
	const trials = 400
	covered := 0
	for range trials {
		scores := make([][]Score, len(truth))
		for i := range truth {
			scores[i] = make([]Score, len(truth))
			for j := range i {
				p := logistic((truth[i] - truth[j]) / eloPerLogOdd)
				for range 60 {
					switch x := rng.Float64(); {
					case x < p-0.1:
						scores[i][j].Wins++
					case x < p+0.1:
						scores[i][j].Draws++
					default:
						scores[i][j].Losses++
					}
				}
				scores[j][i] = scores[i][j].reversed()
			}
		}
		for i, r := range Fit(scores) {
			if math.Abs(r.Elo-truth[i]) <= r.Error {
				covered++
			}
		}
	}
	near(t, "coverage", float64(covered)/trials/float64(len(truth)), 0.95, 0.015)
}

func TestFitOfAStrictLadder(t *testing.T) {
	scores := make([][]Score, 30)
	for i := range scores {
		scores[i] = make([]Score, len(scores))
		for j := range i {
			scores[i][j].Wins, scores[j][i].Losses = 1000, 1000
		}
	}
	ratings, sum := Fit(scores), 0.0
	for i, r := range ratings {
		if sum += r.Elo; i > 0 && !(r.Elo > ratings[i-1].Elo) || !(r.Error > 0) {
			t.Errorf("player %d is rated %+v", i, r)
		}
	}
	near(t, "sum", sum, 0, 1e-3)
}

func (s Score) reversed() Score { return Score{s.Losses, s.Wins, s.Draws} }

func TestASweepsErrorReachesTheFiniteEndOfItsInterval(t *testing.T) {
	two := Score{Wins: 2}.Rating()
	near(t, "the least advantage after 2-0", two.Elo-two.Error, -62.07, 0.01)
	ten := Score{Losses: 10}.Rating()
	near(t, "the least deficit after 0-10", ten.Elo+ten.Error, -277.24, 0.01)
}
