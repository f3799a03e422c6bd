package tournament

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/duel"
)

func TestRepeatsAreCountedInBoundedMemory(t *testing.T) {
	for _, c := range []struct {
		games, distinct int
		tolerance       float64
	}{{1000, 30, 0}, {3 * mostSampled, mostSampled, 0}, {200_000, 200_000, 0}, {200_000, 120_000, 0.05}} {
		var forwards, backwards repeats
		for n := range c.games {
			forwards.add([2]int{0, 1}, 0, strconv.Itoa(n%c.distinct))
			backwards.add([2]int{0, 1}, 0, strconv.Itoa((c.games-1-n)%c.distinct))
		}
		got, want := forwards.count(), float64(c.games-c.distinct)
		if math.Abs(float64(got)-want) > c.tolerance*want || got != backwards.count() || len(forwards.copies) > mostSampled {
			t.Errorf("%+v: counted %d, and %d backwards, keeping %d", c, got, backwards.count(), len(forwards.copies))
		}
	}
}

func TestReportTellsOfRepeatsButNotOfRepeatedForfeits(t *testing.T) {
	small := duel.Options{Width: 4, Height: 4, Variant: duel.Trails}
	r := newReferee(t, small, 20, "perfect", "perfect")
	r.plan.Opening = 0
	if got := playAll(t, r).String(); !strings.Contains(got, "18 of the 20 games repeat an earlier one") {
		t.Errorf("got\n%s", got)
	}
	for _, names := range [][]string{{"north", "north"}, {"safe", "voronoi"}} {
		if got := playAll(t, newReferee(t, trails, 100, names...)).String(); strings.Contains(got, "repeat") {
			t.Errorf("got\n%s", got)
		}
	}
}
