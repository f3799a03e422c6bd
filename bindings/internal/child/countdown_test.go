package child

import (
	"testing"
	"time"
)

func TestWaitingForAProcessorIsHardlyCharged(t *testing.T) {
	var w stopwatch
	for i, c := range []struct {
		ran      time.Duration
		runnable bool
		want     time.Duration
	}{
		{1000, true, 100}, // nothing is known of the time before
		{1100, true, 100}, // thinking
		{1130, true, 30},  // sharing a processor
		{1130, true, 5},   // starved
		{1130, false, 100},
		{1500, true, 100},
	} {
		if got := w.charge(100, c.ran, c.runnable); got != c.want {
			t.Errorf("tick %d: charged %d, want %d", i, got, c.want)
		}
	}
}
