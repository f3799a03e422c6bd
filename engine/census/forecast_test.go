package census

import (
	"testing"

	"github.com/gridsh/gridsh/engine/life"
)

// The oracle is the same search with forecasts turned off.
func TestForecastsChangeNoResult(t *testing.T) {
	rule := must(life.ParseRule("HighLife"))
	cases := []struct {
		soup     uint64
		want     string
		foreseen bool
	}{
		{1840, Growing, true},     // a lone replicator
		{721, Growing, true},      // one that leaves debris
		{10242, Explosive, false}, // counted just when its population is at its highest
		{3233, Growing, true},     // never counted then, though it passes the limit too
		{0, "", false},
	}
	if testing.Short() {
		cases = cases[:1]
	}
	for _, c := range cases {
		for _, at := range []int64{forecastAt, 0} {
			s := must(NewSearcher(rule, "gridsh"))
			s.forecastAt = at
			got, err := s.run(t.Context(), must(s.soup(t.Context(), c.soup)))
			if foreseen := s.lab.generation == forecastAt; got != c.want || err != nil || foreseen != (c.foreseen && at != 0) {
				t.Errorf("soup %d, forecast at %d: %q, %v at generation %d; want %q", c.soup, at, got, err, s.lab.generation, c.want)
			}
		}
	}
}
