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
		r := room{held: c.held * mebibyte, free: c.free * mebibyte, piece: c.piece * mebibyte, pointers: c.pointers * mebibyte}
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

func TestIdlePagesThatAGrowingHeapPassesOverAreNoRoom(t *testing.T) {
	var h holes
	for _, step := range []struct {
		what   string
		heap   heap
		usable int64
	}{
		{"it fills", heap{used: 800}, 0},
		{"a collection frees some", heap{used: 500, idle: 300}, 300},
		{"part of that is used", heap{used: 600, idle: 200}, 200},
		{"it grows past the rest", heap{used: 620, idle: 200}, 0},
		{"a collection frees more", heap{used: 570, idle: 250}, 50},
		{"nearly all is freed", heap{used: 6, idle: 814}, 812},
	} {
		got := h.usable(heap{step.heap.used << 20, step.heap.idle << 20}) >> 20
		if got != step.usable {
			t.Errorf("when %s, %d is usable, want %d", step.what, got, step.usable)
		}
	}
}
