package rating

import (
	"fmt"
	"math"
	"testing"
)

// The figures are those that fastchess's own tests expect.
func TestPairsAgreeWithFastchess(t *testing.T) {
	for want, pairs := range map[string]Pairs{
		"+55.58 27.65 1.0000": {34, 54, 63, 64, 75},
		"-8.64 10.33 0.0505":  {332, 433, 498, 333, 334},
		"-21.04 2.95 0.0000":  {7895, 8757, 5685, 568, 9999},
	} {
		r, los := pairs.Rating()
		if got := fmt.Sprintf("%+.2f %.2f %.4f", r.Elo, r.Error, los); got != want {
			t.Errorf("%v: got %s, want %s", pairs, got, want)
		}
	}
	for _, c := range []struct {
		pairs           Pairs
		elo0, elo1, llr float64
	}{
		{Pairs{223, 9863, 21279, 10037, 246}, 0.5, 2.5, -3.07},
		{Pairs{871, 26175, 55983, 26678, 821}, 0, 2, -4.98},
	} {
		e := Test{c.elo0, c.elo1, 0.05, 0.05}.WeighPairs(c.pairs)
		if math.Abs(e.LLR-c.llr) > 0.005 || e.Verdict != H0 {
			t.Errorf("%v: got %+v, want %g", c.pairs, e, c.llr)
		}
	}
}

func TestPairsThatEndAlikeHaveFiniteFigures(t *testing.T) {
	for i := range 5 {
		var pairs Pairs
		pairs[i] = 10
		r, los := pairs.Rating()
		if !(math.Abs(r.Elo) < 1000 && r.Error > 0 && r.Error < 1000 && los >= 0 && los <= 1) {
			t.Errorf("%v: got %+v, %g", pairs, r, los)
		}
	}
	if sweep, _ := (Pairs{4: 10}).Rating(); sweep.Elo != (Score{Wins: 20}).Rating().Elo {
		t.Errorf("a sweep is %+v", sweep)
	}
}
