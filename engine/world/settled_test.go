package world

import (
	"math/big"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func TestSkippingCyclesChangesNothing(t *testing.T) {
	source := testseed.Source(t)
	for _, rule := range []string{"B3/S23", "B36/S23", "B2/S", "B03/S23", "/2/3", "345/2/4", "WireWorld"} {
		for _, bounds := range []string{"T7,7", "P20,12", "K9*,8"} {
			topology := topologyOf(t, bounds)
			cells := soup(source, ruleOf(t, rule).States(), 0, 0, int64(topology.Width), int64(topology.Height))
			whole := built(t, ruleOf(t, rule), topology, cells).(Grid)
			piecemeal, n := whole.Clone().(Grid), int64(shortestWatched+source.IntN(3*meanStride))
			succeed(t, whole.Step(t.Context(), big.NewInt(n), func(float64) {}))
			step(t, piecemeal, n/2) // which is too few to be watched
			step(t, piecemeal, n-n/2)
			if !whole.Equal(piecemeal) || whole.Statistics() != piecemeal.Statistics() {
				t.Errorf("%s: got %+v, want %+v", whole.Caption(), whole.Statistics(), piecemeal.Statistics())
			}
		}
	}
}

// These would take centuries if they did not skip.
func TestACycleIsFoundWhateverItsPeriodAndStart(t *testing.T) {
	glider := naive.Cells{{X: 1, Y: 0}: 1, {X: 2, Y: 1}: 1, {X: 0, Y: 2}: 1, {X: 1, Y: 2}: 1, {X: 2, Y: 2}: 1}
	for _, c := range []struct {
		rule, bounds string
		period       int64
	}{{"B3/S23", "T13,11", 4 * 13 * 11}, {"LifeHistory", "T7,7", 4 * 7}, {"B3/S23", "P700,700", 1}} {
		far := built(t, ruleOf(t, c.rule), topologyOf(t, c.bounds), glider).(Grid)
		near := far.Clone().(Grid)
		const n = 3001
		step(t, far, n+c.period<<50)
		step(t, near, n)
		want := near.Statistics()
		want.Generation += uint64(c.period) << 50
		if !far.Equal(near) || far.Statistics() != want {
			t.Errorf("%s: got %+v, want %+v", far.Caption(), far.Statistics(), want)
		}
	}
}
