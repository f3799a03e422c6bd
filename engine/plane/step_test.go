package plane

import "testing"

func TestGun(t *testing.T) {
	for generations, want := range map[int64]int64{0: 36, 30: 41, 1e6: 166_713, 1e9: 166_666_713, 1 << 40: 183_251_938_004} {
		p := conway(NewStore(), gun)
		check(t, p.Step(t.Context(), num(generations)))
		if got := p.Population().Int64(); got != want || p.Generation().Int64() != generations {
			t.Errorf("generation %v has %d cells, want %d at %d", p.Generation(), got, want, generations)
		}
	}
}
