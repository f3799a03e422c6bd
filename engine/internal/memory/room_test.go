package memory

import (
	"strings"
	"testing"
)

func TestWhatFits(t *testing.T) {
	const mebibyte = 1 << 20
	for name, c := range map[string]struct {
		held, free, piece, pointers, wanted int64
		fits                                bool
	}{
		"up to the reserve":       {100, 900, 900, 0, 800, true},
		"into the reserve":        {100, 900, 900, 0, 801, false},
		"in pieces":               {100, 900, 400, 0, 500, false},
		"a table could grow":      {400, 600, 600, 400, 0, true},
		"a table could not":       {500, 500, 500, 500, 0, false},
		"no one table is so vast": {14000, 2000, 2000, 14000, 0, true},
	} {
		r := room{c.held * mebibyte, c.free * mebibyte, c.piece * mebibyte, c.pointers * mebibyte}
		if got := r.fits(c.wanted*mebibyte, 1); got != c.fits {
			t.Errorf("%s: fits is %v", name, got)
		}
	}
}

func TestARefusalDoesNotSpoilTheNextClaim(t *testing.T) {
	if err := Check(plenty); err == nil || !strings.HasPrefix(err.Error(), "not enough memory: ") {
		t.Errorf("got %v", err)
	}
	if err := Check(1 << 20); err != nil {
		t.Error(err)
	}
}
