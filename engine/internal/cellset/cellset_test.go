package cellset

import (
	"slices"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func TestSortingByCountingAgreesWithComparing(t *testing.T) {
	source := testseed.Source(t)
	for _, side := range []int{1, 2, 100, 4999, 1 << 40} {
		cells := make([]point, 5000)
		for i := range cells {
			cells[i] = point{X: int64(source.IntN(side) - 70), Y: int64(source.IntN(side) - side/2)}
		}
		want := slices.SortedFunc(slices.Values(cells), point.Compare)
		if !slices.Equal(Sorted(cells), want) {
			t.Errorf("cells in a square of side %d are out of order", side)
		}
	}
}
