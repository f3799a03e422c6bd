package supervisor

import (
	"testing"
	"time"
)

func TestWaitingForAProcessorIsHardlyCharged(t *testing.T) {
	var w stopwatch
	for i, c := range []struct {
		now  map[int]usage
		want time.Duration
	}{
		{map[int]usage{1: {1000, true}}, 100}, // nothing is known of the time before
		{map[int]usage{1: {1100, true}}, 100}, // thinking
		{map[int]usage{1: {1130, true}}, 30},  // sharing a processor
		{map[int]usage{1: {1130, true}}, 5},   // starved
		{map[int]usage{1: {1130, false}}, 100},
		{map[int]usage{1: {1500, true}}, 100},                // on several threads
		{map[int]usage{1: {1500, false}, 2: {1, true}}, 100}, // running one short command after another
		{map[int]usage{1: {1500, false}, 2: {21, true}}, 20}, // waiting for a child that shares a processor
		{map[int]usage{1: {1540, true}, 2: {51, true}}, 40},  // beside it
		{map[int]usage{1: {1540, false}, 2: {51, false}}, 100},
	} {
		if got := w.charge(100, c.now); got != c.want {
			t.Errorf("tick %d: charged %d, want %d", i, got, c.want)
		}
	}
}
