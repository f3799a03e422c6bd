package child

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
			ran, runnable := processorTime(pid)
			if left -= watch.charge(step, ran, runnable); left > 0 {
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

// A stopwatch says how much of each tick to hold against a process. One that is
// ready to run pays only for the processor time that it was given, so that a
// burst of other work on the machine costs no bot a game.
type stopwatch struct {
	started bool
	ran     time.Duration // the processor time used by the last tick
}

// mostStretch keeps a process that never gets to run from holding up a game for ever.
const mostStretch = 20

func (w *stopwatch) charge(step, ran time.Duration, runnable bool) time.Duration {
	charged := step
	if runnable && w.started {
		charged = min(step, max(ran-w.ran, step/mostStretch))
	}
	w.started, w.ran = true, ran
	return charged
}
