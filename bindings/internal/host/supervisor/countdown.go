package supervisor

import (
	"sync/atomic"
	"time"
)

// countDown calls expire once a process has had its time, unless cancel is
// called first. It counts short ticks rather than reading the clock, so that a
// spell during which gridsh was suspended is not held against the process.
func countDown(pid int, left time.Duration, expire func()) (cancel func()) {
	var cancelled atomic.Bool
	var watch stopwatch
	var schedule func() *time.Timer
	schedule = func() *time.Timer {
		step := min(max(left, time.Millisecond), tick)
		return time.AfterFunc(step, func() {
			if cancelled.Load() {
				return
			}
			left -= watch.charge(step, processorUse(pid))
			if left > 0 {
				schedule()
			} else {
				expire()
			}
		})
	}
	first := schedule()
	return func() {
		cancelled.Store(true)
		first.Stop()
	}
}

// A usage is what one process has had of the processors.
type usage struct {
	ran      time.Duration // by all its threads
	runnable bool          // whether one of them is running, or waiting for a processor
}

// A stopwatch says how much of each tick to hold against a program. One that is
// ready to run pays only for the processor time that its busiest process was
// given, so that a burst of other work on the machine costs no bot a game.
type stopwatch struct {
	last map[int]usage // of each process, at the last tick
}

// mostStretch keeps a program that never gets to run from holding up a game for ever.
const mostStretch = 20

func (w *stopwatch) charge(step time.Duration, now map[int]usage) time.Duration {
	var busiest time.Duration
	runnable := false
	for pid, u := range now {
		before, known := w.last[pid]
		busiest = max(busiest, u.ran-before.ran)
		runnable = runnable || known && u.runnable
	}
	w.last = now
	if !runnable {
		return step
	}
	return min(step, max(busiest, step/mostStretch))
}
