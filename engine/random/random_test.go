package random

import (
	"fmt"
	"testing"
)

// Users' seeds depend on these values, which a separate implementation of the
// published algorithms gave. They may never change.
func TestOutputIsPinned(t *testing.T) {
	s := New(1)
	got := fmt.Sprint(s.Uint64(), s.Uint64(), s.Uint64(), s.Float64(), s.IntN(1000))
	items := []int{0, 1, 2, 3, 4}
	s.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	got += fmt.Sprint(" ", items, Stream(1, 7).Uint64())
	const want = "12966619160104079557 9600361134598540522 10590380919521690900 0.39132860204190445 697 [3 2 1 4 0] 10686212517895831158"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestUint64NHasNoBias(t *testing.T) {
	// Without rejection, half of these draws would be multiples of three.
	const draws = 30_000
	s, multiples := New(2), 0
	for range draws {
		if s.Uint64N(3<<62)%3 == 0 {
			multiples++
		}
	}
	if multiples < 9_600 || multiples > 10_400 {
		t.Errorf("%d of %d draws are multiples of three", multiples, draws)
	}
}
